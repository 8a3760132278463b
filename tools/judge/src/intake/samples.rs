//! Adds a statement's samples to a problem's cases, and overwrites nothing.

use anyhow::Result;
use judge_core::cases::{self, Expected};
use judge_core::compare::{Comparison, trim_answer};
use judge_core::files;
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct Sample {
    input: String,
    output: String,
}

pub struct Added {
    /// How many were not there already, under any name.
    pub count: usize,
    /// The user's answers that stay, though the page has others for their inputs.
    pub disputed: Vec<PathBuf>,
}

pub fn add(folder: &Path, samples: &[Sample]) -> Result<Added> {
    let cases = cases::find(folder).unwrap_or_default();
    let mut lacking: Vec<_> = samples.iter().zip(1..).collect();
    let mut disputed = Vec::new();
    for case in &cases {
        let Ok((input, expected)) = case.open() else { continue };
        let input = fs::read(input)?;
        if let Expected::Answer(answer) = expected
            && is_disputed(&input, &answer, samples)
        {
            disputed.extend(case.answer_file().map(PathBuf::from));
        }
        lacking.retain(|(sample, _)| !is_same(&input, sample));
    }
    for &(sample, number) in &lacking {
        let mut inputs = (number..).map(|number| folder.join(format!("sample-{number}.in")));
        let input: PathBuf =
            inputs.find(|input| is_free(input, sample)).expect("numbers never run out");
        let answer = input.with_extension("out");
        let mut missing =
            vec![(&*input, sample.input.as_bytes()), (&answer, sample.output.as_bytes())];
        missing.retain(|(path, _)| !path.exists());
        files::create(&missing)?;
    }
    Ok(Added { count: lacking.len(), disputed })
}

/// A page may show one input twice, with two answers.
fn is_disputed(input: &[u8], answer: &[u8], samples: &[Sample]) -> bool {
    let same: Vec<_> = samples.iter().filter(|sample| is_same(input, sample)).collect();
    let agrees = |sample: &Sample| {
        Comparison::default().matches(answer, &trim_answer(sample.output.as_bytes()))
    };
    !same.is_empty() && !same.into_iter().any(agrees)
}

/// Whether `sample` may go here. An input that has lost its answer gets it back.
fn is_free(input: &Path, sample: &Sample) -> bool {
    let is_there = |path: &Path| path.symlink_metadata().is_ok();
    if ["out", "err", "ans"].iter().any(|extension| is_there(&input.with_extension(extension))) {
        return false;
    }
    !is_there(input) || fs::read(input).is_ok_and(|text| is_same(&text, sample))
}

fn is_same(input: &[u8], sample: &Sample) -> bool {
    Comparison::default().matches(input, sample.input.as_bytes())
}
