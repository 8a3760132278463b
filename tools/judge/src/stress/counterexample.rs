//! An input on which the solver fails, and how it becomes a golden case.

use crate::report;
use anyhow::Result;
use judge_core::assess::Verdict;
use judge_core::cases::{self, Expected};
use std::fs::{self, File};
use std::io::Write;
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
        fs::create_dir_all(folder)?;
        let cases = cases::find(folder, false).unwrap_or_default();
        for (input, expected) in cases.iter().flat_map(|case| case.open()) {
            let has_same_answer =
                matches!(expected, Expected::Answer(answer) if answer == self.answer);
            if has_same_answer && fs::read(input)? == self.input {
                return Ok(input.into());
            }
        }
        let is_free =
            |name: &String| !cases.iter().any(|case| case.name.eq_ignore_ascii_case(name));
        let mut names = (1..).map(|number| format!("stress-{number}"));
        let name = names.find(is_free).expect("names never run out");
        let path = folder.join(name).with_extension("in");
        File::create_new(&path)?.write_all(&self.input)?;
        File::create_new(path.with_extension("out"))?.write_all(&self.answer)?;
        Ok(path)
    }
}
