//! How `cargo judge stress` talks to a problem's test program.
//!
//! The judge starts it with `FLAG SEED RUNS FOLDER`. For each case the program writes `INPUT` and
//! `ANSWER` in the folder, prints `CASE`, and reads one byte: the `Outcome` of running the solver.

use crate::assess::Verdict;
use std::time::Duration;

/// How long the search for a simpler failure goes on.
pub const SHRINK_TIME: Duration = Duration::from_secs(10);

/// The test target that holds a problem's generator and brute force.
pub const TARGET: &str = "problem";
pub const FLAG: &str = "--serve-stress";

pub const INPUT: &str = "stress.in";
pub const ANSWER: &str = "stress.out";

// Each is a line of its own. Anything else is the brute force's own printing.
pub const CASE: &str = "<stress: case>";
pub const DONE: &str = "<stress: done>";
pub const NO_GENERATOR: &str = "<stress: no generator>";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Pass,
    Fail,
    /// A failure that costs the whole time limit, too much to repeat while shrinking.
    Hang,
}

impl Outcome {
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Pass,
            Verdict::TimeLimit | Verdict::OutputLimit => Self::Hang,
            _ => Self::Fail,
        }
    }

    pub fn from_byte(byte: u8) -> Option<Self> {
        [Self::Pass, Self::Fail, Self::Hang].into_iter().find(|&outcome| outcome as u8 == byte)
    }

    /// Whether this case takes the place of the `earlier` one as the counterexample to report.
    pub fn is_counterexample(self, earlier: Option<Self>) -> bool {
        self == Self::Fail || (self == Self::Hang && earlier != Some(Self::Fail))
    }
}
