//! One module for each command: its arguments, and the steps that it strings together.

pub mod bundle;
pub mod listen;
pub mod new;
pub mod record;
pub mod run;
mod setting_flags;
pub mod stress;
pub mod test;

use crate::build::submission::Submission;
use crate::report;

/// For a command that is about something else, and so goes on whatever becomes of the file.
fn save_or_warn(submission: &Submission) {
    if let Err(error) = submission.save() {
        report::warning(&format!("{error:#}"));
    }
    if submission.check_size().is_err() {
        report::warning(&format!("the file is too large to submit: {}", submission.size()));
    }
}
