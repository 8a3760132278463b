//! Turns a problem into a program, as its judge would. `steps` is the whole of a build.

mod built;
mod bundled_file;
mod checks;
mod compiler;
mod editions;
pub mod locate;
pub mod parallel;
mod recipe;
mod site_crates;
mod site_rust;
mod sources;

pub use built::Built;

use crate::crates::provenance;
use crate::finding::{Finding, Kind, Rejected};
use crate::submission_file::Submission;
use crate::workspace::Problem;
use anyhow::{Context, Result, bail};
use bundled_file::BundledFile;
use bundler::Keep;
use compiler::Messages;
use judge_core::lock;
use judge_core::scratch::CannotWrite;
use recipe::Recipe;
use sources::Sources;
use std::path::{Path, PathBuf};
use std::thread;

/// How the binary may differ from the site's.
#[derive(clap::Args, Clone, Default)]
pub struct Options {
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    pub debug: bool,
    /// The compiler to use [default: the site's version if rustup has it, or else Cargo's]
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,
    /// The edition to compile in [default: the crate's own, or 2015 for a site that has no other]
    #[arg(long, value_parser = ["2015", "2018", "2021", "2024"])]
    pub edition: Option<String>,
    /// The build must not write `submission.rs`, as under `bundle --check` and `--stdout`.
    #[arg(skip)]
    pub is_dry_run: bool,
}

/// How a build ended, by the compiler's word.
enum Compiled {
    Built(Box<Built>),
    Rejected(Rejected),
}

/// Puts the binary in `folder`, and saves the text if it is fit to submit.
pub fn build(problem: Problem, options: &Options, folder: &Path) -> Result<Built> {
    // A command that starts later reads the sources later, and so saves later too.
    let _lock = lock::hold(&problem.cache()).context(CannotWrite(problem.cache()))?;
    let (_, site) = problem.settings()?;
    let compiler = site_rust::choose(options.rustc.as_deref(), site)?;
    let sources = Sources::read(problem, &compiler, folder)?;
    let recipe = Recipe::new(problem, compiler, sources.edition, options, folder)?;
    match steps(&sources, Keep::Reached, &recipe)? {
        Compiled::Built(built) => Ok(*built),
        Compiled::Rejected(rejected) if sources.has_unreached_code() => {
            retry_whole(&sources, &recipe, rejected)
        }
        Compiled::Rejected(rejected) => bail!(rejected),
    }
}

/// Bundles, mends the editions, fits the size, compiles, checks and saves.
fn steps(sources: &Sources, keep: Keep, recipe: &Recipe) -> Result<Compiled> {
    let mut bundle = sources.bundle(keep)?;
    let recipe = recipe.with_site_crates(&bundle, sources.problem.workspace)?;
    let mut findings = editions::mend(&mut bundle, &recipe)?;
    findings.extend(checks::size::fit(&mut bundle, sources.problem, &recipe));

    let submission = Submission::new(sources.problem, &bundle.text(recipe.edition));
    let file = BundledFile { submission: &submission, bundle: &bundle, sources };
    // The checks run compilers of their own, so they work beside this one.
    let (messages, checked) = thread::scope(|scope| {
        let compiling = scope.spawn(|| recipe.compile(&submission.text));
        let checked = checks::run_all(&file, &recipe);
        (compiling.join().expect("no build panics"), checked)
    });
    let messages = messages?;
    findings.extend(checked?);
    if messages.has_errors() {
        return Ok(Compiled::Rejected(rejection(&file, &messages, &recipe)?));
    }
    findings.extend(file.warnings(&messages));

    let mut built = Built::new(submission, findings, recipe, sources);
    if built.faults.is_empty() && !built.recipe.options.is_dry_run {
        built.save_error = built.submission.save().err();
    }
    Ok(Compiled::Built(Box::new(built)))
}

/// The bundler may have dropped something that the `smaller` file needs.
fn retry_whole(sources: &Sources, recipe: &Recipe, mut smaller: Rejected) -> Result<Built> {
    match steps(sources, Keep::Everything, recipe) {
        Ok(Compiled::Built(mut built)) => {
            let cause =
                "the file did not compile with unused code left out, so it has its libraries whole";
            built.notes.push(Finding::new(Kind::Warning, cause));
            return Ok(*built);
        }
        // Each may have errors that are not the user's: of dropped code, or of unused code.
        Ok(Compiled::Rejected(whole))
            if whole.fault.details.len() < smaller.fault.details.len() =>
        {
            smaller.fault = whole.fault;
        }
        Ok(Compiled::Rejected(_)) => {}
        Err(error) => {
            let cause = format!("the solver may need code that could not be bundled: {error:#}");
            smaller.hints.push(Finding::new(Kind::Note, cause));
        }
    }
    bail!(smaller)
}

fn rejection(file: &BundledFile, messages: &Messages, recipe: &Recipe) -> Result<Rejected> {
    let Recipe { site, compiler, .. } = recipe;
    let mut cause = "the bundled file does not compile".to_owned();
    if let Some(version) = site.rust.filter(|&it| Some(it) == compiler.version()) {
        cause += &format!(" with Rust {version}, as on {site}");
    }
    let errors = file.errors(messages);
    let undeclared = &file.bundle.undeclared;
    let mut hints = provenance::crates_to_add(site, undeclared, &file.sources.provenances);
    hints.extend(editions::explain(file.bundle, errors.len(), recipe)?);
    Ok(Rejected { fault: Finding::new(Kind::Fault, cause).with_details(errors), hints })
}
