//! Adds a statement's samples to a problem's cases, and overwrites nothing.

use anyhow::{Context, Result};
use judge_core::cases;
use judge_core::compare::Comparison;
use serde::Deserialize;
use std::fs::{self, File};
use std::{io::Write, path::Path};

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
    let write = |path: &Path, text: &str| {
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))
    };
    fs::create_dir_all(folder)?;
    for &(sample, number) in &lacking {
        let files = |number: usize| {
            ["in", "out", "err", "ans"].map(|end| folder.join(format!("sample-{number}.{end}")))
        };
        // An input that has lost its answer gets it back.
        let is_free = |[input, others @ ..]: &[std::path::PathBuf; 4]| {
            others.iter().all(|file| file.symlink_metadata().is_err())
                && (input.symlink_metadata().is_err()
                    || fs::read(input).is_ok_and(|it| is_same(&it, sample)))
        };
        let [input, answer, ..] =
            (number..).map(files).find(is_free).expect("numbers never run out");
        if !input.exists() {
            write(&input, &sample.input)?;
        }
        write(&answer, &sample.output)?;
    }
    Ok(lacking.len())
}

fn is_same(input: &[u8], sample: &Sample) -> bool {
    Comparison::default().matches(input, sample.input.as_bytes())
}
