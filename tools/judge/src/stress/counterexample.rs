//! An input on which the solver fails, and how it becomes a golden case.

use crate::report;
use anyhow::Result;
use judge_core::assess::Verdict;
use judge_core::cases::{self, Expected};
use judge_core::files::{self, LeftAlone};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Counterexample {
    pub verdict: Verdict,
    pub reason: String,
    pub input: Vec<u8>,
    /// Empty unless `has_brute_force`.
    pub answer: Vec<u8>,
    pub has_brute_force: bool,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Counterexample {
    pub fn report(&self) {
        report::stress::failure(self.verdict, &self.reason);
        report::stress::section("input", &self.input);
        if self.has_brute_force {
            report::stress::section("brute force", &self.answer);
        }
        report::stress::section("solver", &self.output);
    }

    /// Takes the first free name, unless the very same case is there already.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let cases = cases::find(folder).unwrap_or_default();
        for (input, expected) in cases.iter().flat_map(|case| case.open()) {
            let has_same_answer =
                matches!(expected, Expected::Answer(answer) if answer == self.answer);
            if has_same_answer && fs::read(input)? == self.input {
                return Ok(input.into());
            }
        }
        for name in (1..).map(|number| format!("stress-{number}")) {
            if cases.iter().any(|case| case.name.eq_ignore_ascii_case(&name)) {
                continue;
            }
            let input = folder.join(name).with_extension("in");
            let answer = input.with_extension("out");
            match files::create(&[(&input, &self.input), (&answer, &self.answer)]) {
                // Another `stress` has just taken that name.
                Err(error) if error.is::<LeftAlone>() => {}
                created => return created.map(|()| input),
            }
        }
        unreachable!("names never run out")
    }
}
