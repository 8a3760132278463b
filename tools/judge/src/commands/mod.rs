//! One module for each command: its arguments, and the steps that it strings together.

pub mod bundle;
pub mod listen;
pub mod new;
pub mod record;
pub mod run;
pub mod stress;
pub mod test;

use crate::compile::{self, Built, Options};
use crate::finding::is_rejection;
use crate::report;
use crate::workspace::Problem;
use anyhow::Result;
use itertools::Itertools;
use std::path::Path;

/// For a command that is about something else, and so goes on whatever becomes of the file.
fn build(problem: Problem, debug: bool, folder: &Path) -> Result<Built> {
    report::progress("compiling");
    let built = compile::build(problem, &Options { debug, ..Options::default() }, folder);
    let built = built.inspect_err(|_| report::not_saved(problem))?;
    report::notes(&built.notes);
    let mut reasons = built.faults.iter().map(ToString::to_string).collect_vec();
    reasons.extend(built.save_error.as_ref().map(|error| format!("{error:#}")));
    if !reasons.is_empty() {
        report::warning(&reasons.join("\n"));
        report::not_saved(problem);
    }
    Ok(built)
}

/// `None` once a fault in the problem's code has been reported as CE.
fn report_if_rejected<T>(build: Result<T>) -> Result<Option<T>> {
    match build {
        Err(error) if is_rejection(&error) => {
            report::cases::compile_error(&format!("{error:#}"));
            Ok(None)
        }
        other => other.map(Some),
    }
}
