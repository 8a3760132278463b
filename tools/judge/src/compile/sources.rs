//! A problem's code, as it is read once for a build.

use super::compiler::Compiler;
use super::locate;
use crate::crates::{self, provenance, provenance::Provenance};
use crate::finding::{Finding, Kind};
use crate::workspace::Problem;
use anyhow::{Error, Result};
use bundler::{Bundle, Edition, Keep, Program, SOLVER, SyntaxError, Text};
use std::path::Path;

pub struct Sources<'a> {
    pub problem: Problem<'a>,
    pub program: Program,
    /// The solver's.
    pub edition: Edition,
    pub provenances: Vec<Provenance>,
}

impl<'a> Sources<'a> {
    /// The compiler explains a syntax error, in `folder`.
    pub fn read(problem: Problem<'a>, compiler: &Compiler, folder: &Path) -> Result<Self> {
        let (_, site) = problem.settings()?;
        let (crates, provenances) = crates::find(problem, site)?;
        let edition = crates[SOLVER].edition;
        let program =
            Program::read(crates).map_err(|it| explain_syntax(it, compiler, edition, folder))?;
        Ok(Self { problem, program, edition, provenances })
    }

    pub fn bundle(&self, keep: Keep) -> Result<Bundle> {
        self.program.bundle(keep).map_err(|error| provenance::explain(error, &self.provenances))
    }

    pub fn has_unreached_code(&self) -> bool {
        let length = |keep| Some(self.bundle(keep).ok()?.text(self.edition).as_str().len());
        length(Keep::Everything) != length(Keep::Reached)
    }
}

/// Any other error is given back as it is.
fn explain_syntax(error: Error, compiler: &Compiler, edition: Edition, folder: &Path) -> Error {
    let Some(SyntaxError { file, .. }) = error.downcast_ref() else { return error };
    // Switched off, the file is parsed and no more. Its names need the rest of its crate.
    let mut text = Text::from("#![cfg(any())]\n");
    text.append(file);
    let flags =
        ["--crate-type=lib", "--emit=metadata", &format!("--edition={edition}")].map(Into::into);
    match compiler.run(text.as_str(), &flags, folder) {
        Ok(messages) if messages.has_errors() => {
            let errors = messages.errors().map(|it| locate::draw(&it, &text)).collect();
            let fault = Finding::new(Kind::Fault, "the file does not parse");
            fault.with_details(errors).rejection().into()
        }
        _ => error,
    }
}
