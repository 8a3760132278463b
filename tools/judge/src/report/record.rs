//! The answers that were recorded.

use super::{cases, say, warning};
use judge_core::compare::Difference;
use judge_core::files::{LeftAlone, path_text, shown};
use std::path::Path;

#[derive(Default)]
pub struct Tally {
    pub written: usize,
    pub replaced: usize,
    pub unchanged: usize,
    pub left: usize,
    pub failed: usize,
}

pub fn written(path: &Path) {
    say(format_args!("  wrote {}", path_text(path)));
}

pub fn replaced(path: &Path, difference: Option<&Difference>) {
    say(format_args!("  replaced {}", path_text(path)));
    if let Some(difference) = difference {
        cases::reason(&difference.describe("was", "now"));
    }
}

pub fn protected(case: &str) {
    warning(&format!(
        "{case} does not pass, but its answer is not the solver's to give, and stays: \
         to replace it, name it with --case, by a text with `sample`, `example` or `stress` in it"
    ));
}

pub fn unwritten(path: &Path, reason: &LeftAlone) {
    warning(&format!("{} stays as it is: {reason}", shown(path)));
}

pub fn summary(tally: &Tally, may_overwrite: bool) {
    let mut counts = vec![format!("{} written", tally.written)];
    if may_overwrite {
        counts.push(format!("{} replaced", tally.replaced));
        counts.push(format!("{} unchanged", tally.unchanged));
    }
    if tally.left > 0 {
        counts.push(format!("{} left", tally.left));
    }
    if tally.failed > 0 {
        counts.push(format!("{} failed", tally.failed));
    }
    say(format_args!("answers   {}", counts.join(", ")));
    if !may_overwrite && tally.written + tally.left + tally.failed == 0 {
        say("No input lacks an answer. --overwrite replaces those that no longer pass.");
    }
}
