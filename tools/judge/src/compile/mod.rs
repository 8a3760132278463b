//! Turns a problem into a program, as its judge would.

mod binary;
mod built;
mod checks;
mod compiler;
mod editions;
pub mod locate;
pub mod parallel;
mod site_crates;
mod site_rust;
mod syntax;
mod unit;

pub use built::Built;

use crate::crates::{self, provenance::Provenance};
use crate::finding::Rejected;
use crate::workspace::Problem;
use crate::workspace::sites::Site;
use anyhow::{Context, Result, bail};
use binary::{Compiled, Recipe};
use bundler::{Edition, Keep, Program, SOLVER};
use compiler::Compiler;
use editions::Reconciler;
use itertools::Itertools;
use judge_core::lock;
use judge_core::scratch::CannotWrite;
use judge_core::settings::Settings;
use std::path::{Path, PathBuf};

/// How the binary may differ from the site's.
#[derive(clap::Args, Default)]
pub struct Options {
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    pub debug: bool,
    /// The compiler to use [default: the site's version if rustup has it, or else Cargo's]
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,
    /// The edition to compile in [default: the crate's own]
    #[arg(long, value_parser = ["2018", "2021", "2024"])]
    pub edition: Option<String>,
}

struct Builder<'a> {
    problem: Problem<'a>,
    settings: Settings,
    site: Site,
    program: Program,
    edition: Edition,
    provenances: Vec<Provenance>,
    compiler: Compiler,
    options: &'a Options,
    /// A temporary one, where the binaries are put.
    folder: &'a Path,
}

/// Like `build`, and saves the text if it is fit to submit. Every command saves through this.
pub fn build_and_save(problem: Problem, options: &Options, folder: &Path) -> Result<Built> {
    // A command that starts later reads the sources later, and so saves later too.
    let _lock = lock::hold(&problem.cache()).context(CannotWrite(problem.cache()))?;
    let mut built = build(problem, options, folder)?;
    if built.faults.is_empty() {
        built.save_error = built.submission.save().err();
    }
    Ok(built)
}

/// The binary is put in `folder`.
pub fn build(problem: Problem, options: &Options, folder: &Path) -> Result<Built> {
    let (settings, site) = problem.settings()?.clone();
    let compiler = site_rust::choose(options.rustc.as_deref(), &site)?;
    let (crates, provenances) = crates::find(problem, &site)?;
    let edition = crates[SOLVER].edition;
    let program = Program::read(crates)
        .map_err(|error| syntax::explain(error, &compiler, edition, folder))?;
    Builder { problem, settings, site, program, edition, provenances, compiler, options, folder }
        .build()
}

impl Builder<'_> {
    fn build(&self) -> Result<Built> {
        let mut reached = self.unit(Keep::Reached)?;
        let mut errors = match self.compile(&mut reached)? {
            Compiled::Binary { path, messages } => return Ok(self.finish(reached, path, &messages)),
            Compiled::Rejected(errors) => errors,
        };
        let Recipe { edition, compiler, flags, cache, .. } = &reached.recipe;
        let reconciler = Reconciler {
            edition: *edition,
            site: &self.site,
            compiler,
            flags,
            cache: cache.clone(),
        };
        let edition_to_set = reconciler.explain(&reached.bundle, errors.len())?;
        // The bundler may have dropped something that is needed.
        match self.unit(Keep::Everything) {
            Ok(whole) if whole.submission.as_str() == reached.submission.as_str() => {}
            Ok(mut whole) => match self.compile(&mut whole)? {
                Compiled::Binary { path, messages } => {
                    let note = "warning: the smaller file does not compile, so this one has its \
                                libraries whole";
                    whole.notes.push(note.into());
                    return Ok(self.finish(whole, path, &messages));
                }
                // Each may have errors that are not the user's: of dropped code, or of unused code.
                Compiled::Rejected(others) if others.len() < errors.len() => errors = others,
                Compiled::Rejected(_) => {}
            },
            Err(error) => {
                errors.push(format!("note: this was left out, and may be needed: {error:#}"));
            }
        }
        errors.extend(edition_to_set);
        errors.extend(reached.crates_to_add);
        let compiler = match self.site.rust.filter(|&it| Some(it) == self.compiler.version()) {
            Some(version) => format!(" with Rust {version}, as on {}", self.site.name),
            None => String::new(),
        };
        let report = errors.iter().map(|it| locate::respell_help(it, &self.program)).join("\n");
        bail!(Rejected(format!(
            "the bundled file does not compile{compiler}:\n{}",
            report.trim_end()
        )))
    }
}
