//! An input on which the solver fails, and how it becomes a golden case.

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
    pub answer: Vec<u8>,
    pub output: Vec<u8>,
}

impl Counterexample {
    /// Takes the first free name, unless the very same case is there already.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let cases = cases::find(folder, false).unwrap_or_default();
        for (input, expected) in cases.iter().flat_map(|case| case.open()) {
            if matches!(expected, Expected::Answer(answer) if answer == self.answer)
                && fs::read(input)? == self.input
            {
                return Ok(input.into());
            }
        }
        let is_free =
            |name: &String| !cases.iter().any(|case| case.name.eq_ignore_ascii_case(name));
        let name = (1..)
            .map(|number| format!("stress-{number}"))
            .find(is_free)
            .expect("names never run out");
        let path = folder.join(name).with_extension("in");
        File::create_new(&path)?.write_all(&self.input)?;
        File::create_new(path.with_extension("out"))?.write_all(&self.answer)?;
        Ok(path)
    }
}
