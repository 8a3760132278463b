//! One module for each command: its arguments, and the steps that it strings together.

pub mod bundle;
pub mod listen;
pub mod new;
pub mod record;
pub mod run;
pub mod stress;
pub mod test;

use crate::compile::submission::Submission;
use crate::compile::{self, Toolchain};
use crate::rejected::is_rejection;
use crate::report;
use crate::run::solver::BuiltSolver;
use crate::workspace::Problem;
use anyhow::Result;
use judge_core::settings::Settings;
use std::path::Path;

/// Builds the solver and its checker into `folder`. `None` once a CE has been reported.
fn build_solver(
    problem: Problem,
    settings: &Settings,
    debug: bool,
    folder: &Path,
) -> Result<Option<BuiltSolver>> {
    report::progress("compiling");
    let built = compile::build(problem, &Toolchain::default(), debug, folder);
    let Some(mut built) = report_if_rejected(built)? else { return Ok(None) };
    built.report_warnings();
    save_or_warn(&mut built.submission);
    let assessor = problem.assessor(settings, folder)?;
    Ok(Some(BuiltSolver::new(built, assessor, debug)))
}

/// `None` once a fault in the problem's code has been reported as CE.
fn report_if_rejected<T>(build: Result<T>) -> Result<Option<T>> {
    match build {
        Err(error) if is_rejection(&error) => {
            report::cases::compile_error(&error);
            Ok(None)
        }
        other => other.map(Some),
    }
}

/// For a command that is about something else, and so goes on whatever becomes of the file.
fn save_or_warn(submission: &mut Submission) {
    if let Err(error) = submission.save() {
        report::warning(&format!("{error:#}"));
    }
    if submission.is_too_large() {
        report::warning(&format!("the file is too large to submit: {}", submission.size()));
    }
}
