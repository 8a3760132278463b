//! Adds a statement's samples to a problem's cases, and overwrites nothing.

use anyhow::{Context, Result};
use judge_core::cases;
use judge_core::compare::Comparison;
use serde::Deserialize;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct Sample {
    input: String,
    output: String,
}

/// Tells how many were not there already, under any name.
pub fn add(folder: &Path, samples: &[Sample]) -> Result<usize> {
    let cases = cases::find(folder, false).unwrap_or_default();
    let mut lacking: Vec<_> = samples.iter().zip(1..).collect();
    for (input, _) in cases.iter().flat_map(|case| case.open()) {
        let input = fs::read(input)?;
        lacking.retain(|(sample, _)| !is_same(&input, sample));
    }
    fs::create_dir_all(folder)?;
    for &(sample, number) in &lacking {
        let mut inputs = (number..).map(|number| folder.join(format!("sample-{number}.in")));
        let input: PathBuf =
            inputs.find(|input| is_free(input, sample)).expect("numbers never run out");
        if !input.exists() {
            write_new(&input, &sample.input)?;
        }
        write_new(&input.with_extension("out"), &sample.output)?;
    }
    Ok(lacking.len())
}

/// Whether `sample` may go here. An input that has lost its answer gets it back.
fn is_free(input: &Path, sample: &Sample) -> bool {
    let is_there = |path: &Path| path.symlink_metadata().is_ok();
    if ["out", "err", "ans"].iter().any(|extension| is_there(&input.with_extension(extension))) {
        return false;
    }
    !is_there(input) || fs::read(input).is_ok_and(|text| is_same(&text, sample))
}

fn write_new(path: &Path, text: &str) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn is_same(input: &[u8], sample: &Sample) -> bool {
    Comparison::default().matches(input, sample.input.as_bytes())
}
