//! A problem's submission, built and ready to be judged.

use super::supervisor::Supervisor;
use crate::compile::Built;
use crate::compile::locate::relocate_text;
use crate::report;
use anyhow::Result;
use judge_core::assess::{Assessment, Assessor, Trial, Verdict};
use judge_core::cases::Expected;
use judge_core::excerpt::printable;
use std::path::Path;

/// How much longer a run with overflow checks may take.
const DEBUG_TIME_FACTOR: u32 = 3;

pub struct BuiltSolver {
    pub built: Built,
    pub assessor: Assessor,
    may_hint: bool,
}

impl BuiltSolver {
    /// `is_debug` tells that it was built with overflow checks.
    pub fn new(built: Built, assessor: Assessor, is_debug: bool) -> Self {
        Self { built, assessor, may_hint: !is_debug }
    }

    pub fn assess(
        &self,
        supervisor: &mut Supervisor,
        input: &Path,
        expected: &Expected,
    ) -> Result<Assessment> {
        let folder = &supervisor.folder();
        let trial = Trial { solver: &self.built.binary, input, expected, folder };
        self.assessor.assess(supervisor, &trial)
    }

    /// With the user's own files and lines in place of the submission's.
    pub fn relocated(&self, text: &str) -> String {
        relocate_text(text, &self.built.submission.text)
    }

    /// On the first wrong answer, looks for an overflow that `-O` wrapped in silence.
    pub fn overflow_hint(
        &mut self,
        supervisor: &mut Supervisor,
        verdict: Verdict,
        input: &Path,
        expected: &Expected,
    ) -> Option<String> {
        if verdict != Verdict::WrongAnswer || !self.may_hint {
            return None;
        }
        self.may_hint = false;
        report::progress("trying it with overflow checks");
        let folder = &supervisor.folder();
        let binary = self.built.with_overflow_checks()?;
        let mut lenient = self.assessor.clone();
        lenient.limits.time *= DEBUG_TIME_FACTOR;
        let trial = Trial { solver: &binary, input, expected, folder };
        let stderr = lenient.assess(supervisor, &trial).ok()?.run.stderr;

        let (message, place) = last_panic(&String::from_utf8_lossy(&stderr))?;
        let message = printable(message.as_bytes());
        let place = printable(self.relocated(&place).as_bytes());
        Some(format!("with overflow checks: {message}, at {place}"))
    }
}

/// Its message's first line, and its file and line.
fn last_panic(stderr: &str) -> Option<(String, String)> {
    let (_, rest) = stderr.rsplit_once(" panicked at ")?;
    let mut lines = rest.lines();
    let first = lines.next()?;
    let (message, place) = match first.strip_prefix('\'') {
        // Before Rust 1.73 the message came first, in quotes.
        Some(quoted) => quoted.rsplit_once("', ")?,
        None => (lines.next()?, first.strip_suffix(':')?),
    };
    let (file_and_line, _column) = place.rsplit_once(':')?;
    Some((message.into(), file_and_line.into()))
}

#[test]
fn a_panic_is_found_in_either_wording() {
    for text in ["panicked at a.rs:7:5:\nno good\nnote", "panicked at 'no good', a.rs:7:5\nnote"] {
        let found = last_panic(&format!("noise\nthread 'main' {text}"));
        assert_eq!(found, Some(("no good".into(), "a.rs:7".into())));
    }
}
