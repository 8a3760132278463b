//! Turns a problem into a program, as its judge would.

mod binary;
mod built;
mod compiler;
mod editions;
pub mod locate;
pub mod parallel;
mod remarks;
mod site_crates;
mod site_rust;
pub mod submission;
mod syntax;
mod unit;

pub use built::Built;

use crate::crates::provenance::{self, Provenance};
use crate::rejected::{Rejected, is_rejection};
use crate::snapshot::Snapshot;
use crate::workspace::Problem;
use crate::workspace::sites::{self, Site};
use crate::{crates, freshness};
use anyhow::{Result, bail};
use binary::Compiled;
use bundler::{Keep, Program, SOLVER, Unbundlable};
use compiler::Compiler;
use itertools::Itertools;
use site_rust::{Choice, Fit};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use submission::{FILE, Submission};

#[derive(clap::Args, Default)]
pub struct Toolchain {
    /// The compiler to use [default: the site's version if rustup has it, or else Cargo's]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The edition to compile in [default: the crate's own]
    #[arg(long, value_parser = ["2018", "2021", "2024"])]
    edition: Option<String>,
}

pub struct Builder<'a> {
    problem: Problem<'a>,
    site: Site,
    stack: u64,
    program: Program,
    provenances: Vec<Provenance>,
    sites_file: Snapshot,
    compiler: Compiler,
    fit: Fit,
    toolchain: &'a Toolchain,
    /// A temporary one, where the binaries are put.
    folder: PathBuf,
}

/// `debug` adds overflow checks and debug assertions. The binary is put in `folder`.
pub fn build(problem: Problem, toolchain: &Toolchain, debug: bool, folder: &Path) -> Result<Built> {
    let built = Builder::new(problem, toolchain, folder).and_then(|builder| builder.build(debug));
    let file = problem.folder().join(FILE);
    match &built {
        Ok(built) if built.submission.is_saved() => freshness::settle(&file),
        Ok(_) => freshness::mark_stale(&file),
        Err(error) if is_rejection(error) => freshness::mark_stale(&file),
        Err(_) => {}
    }
    built
}

impl<'a> Builder<'a> {
    pub fn new(problem: Problem<'a>, toolchain: &'a Toolchain, folder: &Path) -> Result<Self> {
        let start = SystemTime::now();
        let (settings, site) = problem.settings()?;
        let sites_file = Snapshot::since(start, &problem.workspace.root().join(sites::FILE));
        let Choice { compiler, fit } = site_rust::choose(toolchain.rustc.as_deref(), &site)?;
        let (crates, provenances) = crates::find(problem, &site)?;
        let edition = crates[SOLVER].edition;
        let program = Program::read(crates)
            .map_err(|error| syntax::explain(error, &compiler, edition, folder))?;
        Ok(Self {
            problem,
            site,
            stack: settings.memory_limit_mb() << 20,
            program,
            provenances,
            sites_file,
            compiler,
            fit,
            toolchain,
            folder: folder.into(),
        })
    }

    /// The file that `build` gives, unless that fails to compile.
    pub fn first_choice(&self) -> Result<Submission> {
        Ok(self.unit(Keep::Reached)?.submission)
    }

    /// `debug` adds overflow checks and debug assertions.
    pub fn build(&self, debug: bool) -> Result<Built> {
        let reached = self.unit(Keep::Reached)?;
        let messages = match reached.compile(debug)? {
            Compiled::Binary { path, messages } => return self.finish(reached, path, &messages),
            Compiled::Rejected(messages) => messages,
        };
        let text = &reached.submission.text;
        let mut errors = locate::errors(&messages, text);
        if let Some(file) = locate::file_lacking_a_name(&messages, text)
            && let Some(left_out) = self.program.left_out_of(file)
        {
            let cause = provenance::explain(left_out.into(), &self.provenances);
            bail!(Rejected(format!(
                "{cause}\nWithout it, the file does not compile:\n{}",
                errors.join("\n").trim_end()
            )));
        }
        // The bundler may have dropped something that is needed.
        match self.unit(Keep::Everything) {
            Ok(whole) if whole.is_same_as(&reached) => {}
            Ok(mut whole) => match whole.compile(debug)? {
                Compiled::Binary { path, messages } => {
                    let note =
                        "the smaller file does not compile, so this one has its libraries whole";
                    whole.notes.push(note.into());
                    return self.finish(whole, path, &messages);
                }
                // Each may have errors that are not the user's: of dropped code, or of unused code.
                Compiled::Rejected(messages) => {
                    let others = locate::errors(&messages, &whole.submission.text);
                    if others.len() < errors.len() {
                        errors = others;
                    }
                }
            },
            Err(error) if is_rejection(&error) || error.is::<Unbundlable>() => {
                errors.push(format!("note: this was left out, and may be needed: {error:#}"))
            }
            Err(error) => return Err(error),
        }
        let report = reached.notes.iter().chain(&errors).chain(&reached.hints).join("\n");
        let compiler = match &self.fit {
            Fit::Sites(name) => format!(" with {name}"),
            Fit::Newer(_) | Fit::Other => String::new(),
        };
        let report = report.trim_end();
        bail!(Rejected(format!("the bundled file does not compile{compiler}:\n{report}")))
    }
}
