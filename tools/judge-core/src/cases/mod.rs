//! Finds the golden files in a folder and pairs them up.

mod case;
mod listing;
mod pairing;
mod words;

pub use case::{Case, Expected};

use crate::files::path_text;
use crate::settings::Settings;
use anyhow::{Result, ensure};
use itertools::Itertools;
use listing::ListedFile;
use pairing::Pairing;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Folders of a Kattis package whose files test its validators, and not a solver.
const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

pub fn folder(workspace: &Path, problem: &str) -> PathBuf {
    workspace.join("testdata").join(problem)
}

/// What a folder holds.
pub struct Contents {
    /// With `2` before `10`.
    pub cases: Vec<Case>,
    /// The files that are in no case, by their paths within the folder.
    pub others: Vec<String>,
}

/// The cases of `contents`, for a problem that is not interactive.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    Ok(contents(folder, &Settings::default())?.cases)
}

/// What is in and below `folder`. Having no cases is an error. An interactor's need no answers.
pub fn contents(folder: &Path, settings: &Settings) -> Result<Contents> {
    let is_interactive = settings.interactor.is_some();
    let mut files = listing::list(folder)?;
    let mut others = Vec::new();
    if is_interactive || files.iter().any(|file| file.extension() == "ans") {
        others = take_validator_tests(&mut files);
    }
    let mut pairing = Pairing::new(folder, files);
    pairing.take_by_extension(Case::is_whole);
    let paired: HashSet<_> = pairing.cases.iter().map(|case| case.folder().to_owned()).collect();
    pairing.take_by_words(|pair| pair.is_usual());
    pairing.take_by_number();
    pairing.take_by_words(|_| true);
    // An interactive problem's lone inputs are cases, wherever they are.
    if !is_interactive {
        others.extend(pairing.files.extract_if(.., |file| is_generator_source(folder, file)));
    }
    // Beside `in/a.in` and `in/a.out`, the answer to `in/b.in` is not `out/b.out`.
    pairing.take_by_extension(|case| paired.contains(case.folder()));
    pairing.take_lone_by_words();
    pairing.take_lone_by_number();
    pairing.take_by_extension(|_| true);

    let Pairing { mut cases, files, .. } = pairing;
    let others = files.into_iter().chain(others).map(|file| file.relative).collect_vec();
    ensure!(!cases.is_empty(), no_cases(folder, settings, &others));
    let mut names = HashSet::new();
    for case in &mut cases {
        case.is_interactive = is_interactive;
        // `a.in` and `in/a.in` would have one name.
        if !names.insert(case.name.clone()) {
            case.name = case.usual_input.clone();
        }
    }
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    Ok(Contents { cases, others })
}

/// Such as `a, b, c and 2 more`.
pub fn some_of(files: &[String]) -> String {
    const MOST_NAMED: usize = 8;
    let names = files.iter().take(MOST_NAMED).join(", ");
    match files.len().saturating_sub(MOST_NAMED) {
        0 => names,
        rest => format!("{names} and {rest} more"),
    }
}

fn no_cases(folder: &Path, settings: &Settings, others: &[String]) -> String {
    let [input, answer] = ["sample-1.in", "sample-1.out"].map(|it| path_text(&folder.join(it)));
    let mut text = if settings.lacks_interactor() {
        format!("no cases: set `interactor` in Cargo.toml, and add {input} with an input for it")
    } else if settings.interactor.is_some() {
        format!("no cases: add {input} with an input for the interactor")
    } else {
        format!("no cases: add {input} with an input, and {answer} with its answer")
    };
    if !others.is_empty() {
        text += &format!(
            "\npassed over: {}. A case's two paths differ only in `in` or `input` against `out`, \
             `output`, `ans` or `answer`",
            some_of(others)
        );
    }
    text
}

/// A case there that has an `.err` is the user's own, and stays.
fn take_validator_tests(files: &mut Vec<ListedFile>) -> Vec<ListedFile> {
    let refusals = files.iter().filter(|file| file.extension() == "err");
    let own: HashSet<String> = refusals.map(|file| file.stem().to_owned()).collect();
    files
        .extract_if(.., |file| file.is_below(&VALIDATOR_TESTS) && !own.contains(file.stem()))
        .collect()
}

/// Library Checker keeps hand-written inputs in `gen/`, and copies them to the `in/` beside it.
fn is_generator_source(folder: &Path, file: &ListedFile) -> bool {
    let mut parents = file.path.ancestors().take_while(|&parent| parent != folder);
    parents.any(|parent| parent.ends_with("gen") && parent.with_file_name("in").is_dir())
}

/// Puts each run of digits behind its length, so that numbers sort by value.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let length = if run[0].is_ascii_digit() { run.len() } else { usize::MAX };
        key.push((length, run.to_vec()));
    }
    key
}

#[cfg(test)]
mod tests;
