//! Finds the cases in a folder, in four steps:
//!
//! 1. Programs, documents and backups are set aside, by their extensions. So are the files that test
//!    a Kattis package's validators.
//! 2. The rest are paired by the words in their paths, the closest pairs first. Twin folders,
//!    such as `in/` and `out/`, decide which file is the input.
//! 3. A file that is left over is half of a case, if it is named like one. That is an error.
//! 4. Any other file is unknown, and is not run.

mod case;
mod listing;
mod lone;
mod namesakes;
mod pairing;
mod sides;
mod words;

pub use case::{Case, Expected, is_recordable_answer};

use crate::files::path_text;
use crate::settings::Settings;
use anyhow::{Result, ensure};
use itertools::Itertools;
use listing::{ListedFile, Listing};
use lone::Naming;
use namesakes::Namesakes;
use sides::Sides;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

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
    let Listing { mut files, folders } = listing::list(folder)?;
    let sides = Sides::of(&folders);
    let set_aside = listing::set_aside(&mut files, &sides, is_interactive);
    let mut skipped = set_aside.iter().collect_vec();

    let pairs = pairing::pairs(&files, &sides);
    let mut cases = pairing::cases(&pairs);
    let paired: HashSet<_> =
        pairs.iter().flat_map(|it| [&it.input.path, &it.answer.path]).collect();

    let naming = Naming::of(folder, &sides, &pairs);
    let mut halves = Vec::new();
    let mut unknown = Vec::new();
    for file in files.iter().filter(|file| !paired.contains(&file.path)) {
        // An interactive problem's lone inputs are cases, wherever they are.
        if !is_interactive && is_generator_source(folder, file) {
            skipped.push(file);
        } else if let Some(case) = naming.half_case(file) {
            halves.push((file, case));
        } else {
            unknown.push(file);
        }
    }
    cases.extend(with_possible_partners(halves, &unknown));

    let others = unknown.iter().chain(&skipped).map(|file| file.relative.clone()).collect_vec();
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

/// The line that names the files which are in no case, if there are any.
pub fn not_run(files: &[String]) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let names = files.iter().take(MOST_NAMED).join(", ");
    match files.len() {
        0 => None,
        1..=MOST_NAMED => Some(format!("not run   {names}")),
        count => Some(format!("not run   {names} and {} more", count - MOST_NAMED)),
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
    if let Some(line) = not_run(others) {
        text += &format!("\n{line}\nTo make two files a case, name them NAME.in and NAME.out.");
    }
    text
}

/// Gives each case that has only one file the stray file that may be its other half.
fn with_possible_partners(halves: Vec<(&ListedFile, Case)>, unknown: &[&ListedFile]) -> Vec<Case> {
    let unknown = unknown.iter().map(|file| file.relative.as_str());
    let lone_answers = halves.iter().filter(|(_, case)| case.lacks_input());
    let lone_answers = lone_answers.map(|&(file, _)| file.relative.as_str());
    let possible_inputs = Namesakes::among(unknown.clone());
    let possible_answers = Namesakes::among(unknown.chain(lone_answers));

    let mut cases = Vec::new();
    for (file, mut case) in halves {
        let candidates = if case.lacks_input() { &possible_inputs } else { &possible_answers };
        case.possible_partner = candidates.of(&file.relative).map(String::from);
        cases.push(case);
    }
    cases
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
mod properties;
#[cfg(test)]
mod tests;
