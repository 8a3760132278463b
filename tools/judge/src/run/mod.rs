//! Runs a problem's submission on cases.

pub mod passthrough;
pub mod supervisor;

use crate::build::{Builder, Built, Toolchain, locate::relocate};
use crate::workspace::Problem;
use crate::{report, usage_error::UsageError};
use anyhow::Result;
use judge_core::assess::{Assessment, Assessor, Trial, Verdict};
use judge_core::cases::Expected;
use judge_core::{
    excerpt::printable, program::HelperBuilder, scratch::CannotWrite, settings::Settings,
};
use std::path::Path;
use supervisor::Supervisor;

/// How much longer a run with overflow checks may take.
const DEBUG_TIME_FACTOR: u32 = 3;

/// What a command shares between its problems.
pub struct Bench<'a> {
    pub supervisor: Supervisor,
    pub scratch: &'a Path,
}

/// A built submission, and what judges it.
pub struct BuiltSolver<'a> {
    builder: Builder<'a>,
    pub built: Built,
    assessor: Assessor,
    may_hint: bool,
}

impl<'a> BuiltSolver<'a> {
    /// `None` once a CE has been reported.
    pub fn new(
        problem: Problem<'a>,
        settings: &Settings,
        toolchain: &'a Toolchain,
        debug: bool,
        bench: &Bench,
    ) -> Result<Option<Self>> {
        report::progress("compiling");
        let build = || {
            let builder = Builder::new(problem, toolchain)?;
            anyhow::Ok((builder.build(debug, bench.scratch)?, builder))
        };
        let (built, builder) = match build() {
            Err(error) if !error.is::<UsageError>() && !error.is::<CannotWrite>() => {
                report::cases::compile_error(&error);
                return Ok(None);
            }
            built => built?,
        };
        report::warnings(&built);
        let cache = &problem.cache();
        let helpers =
            HelperBuilder { workspace: problem.workspace.root(), cache, folder: bench.scratch };
        let assessor = Assessor::new(settings, settings.limits(), &problem.file(""), &helpers)?;
        Ok(Some(Self { builder, built, assessor, may_hint: !debug }))
    }

    pub fn assess(
        &self,
        bench: &mut Bench,
        input: &Path,
        expected: &Expected,
    ) -> Result<Assessment> {
        let trial = Trial { solver: &self.built.binary, input, expected, folder: bench.scratch };
        self.assessor.assess(&mut bench.supervisor, &trial)
    }

    /// With the user's own files and lines in place of the submission's.
    pub fn relocated(&self, text: &str) -> String {
        String::from_utf8_lossy(&relocate(text.as_bytes(), &self.built.submission.text)).into()
    }

    /// On the first wrong answer, looks for an overflow that `-O` wrapped in silence.
    pub fn overflow_hint(
        &mut self,
        bench: &mut Bench,
        verdict: Verdict,
        input: &Path,
        expected: &Expected,
    ) -> Option<String> {
        if verdict != Verdict::WrongAnswer || !std::mem::take(&mut self.may_hint) {
            return None;
        }
        report::progress("trying it with overflow checks");
        let built = self.builder.build(true, bench.scratch).ok()?;
        let trial = Trial { solver: &built.binary, input, expected, folder: bench.scratch };
        let mut lenient = self.assessor.clone();
        lenient.limits.time *= DEBUG_TIME_FACTOR;
        let stderr = lenient.assess(&mut bench.supervisor, &trial).ok()?.run.stderr;
        let (message, place) = last_panic(&String::from_utf8_lossy(&stderr))?;
        let place = relocate(place.as_bytes(), &built.submission.text);
        Some(format!(
            "with overflow checks: {}, at {}",
            printable(message.as_bytes()),
            printable(&place)
        ))
    }
}

/// Its message's first line, and its file and line.
fn last_panic(stderr: &str) -> Option<(String, String)> {
    let mut lines = stderr.rsplit_once(" panicked at ")?.1.lines();
    let first = lines.next()?;
    // Before Rust 1.73 the message came first, in quotes.
    let old = first.strip_prefix('\'').and_then(|rest| rest.rsplit_once("', "));
    let (message, place) = old.or_else(|| Some((lines.next()?, first.strip_suffix(':')?)))?;
    Some((message.into(), place.rsplit_once(':')?.0.into()))
}

#[test]
fn a_panic_is_found_in_either_wording() {
    for text in ["panicked at a.rs:7:5:\nno good\nnote", "panicked at 'no good', a.rs:7:5\nnote"] {
        let found = last_panic(&format!("noise\nthread 'main' {text}"));
        assert_eq!(found, Some(("no good".into(), "a.rs:7".into())));
    }
}
