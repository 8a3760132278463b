//! Finds the golden files in a folder and pairs them up.

mod case;
mod layouts;
mod listing;

pub use case::{Case, Expected};

use crate::files::path_text;
use anyhow::{Result, ensure};
use itertools::Itertools;
use layouts::{LAYOUTS, Layout, Place};
use listing::ListedFile;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// Folders of a Kattis package whose files test its validators, and not a solver.
const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

pub fn folder(workspace: &Path, problem: &str) -> PathBuf {
    workspace.join("testdata").join(problem)
}

/// The cases in and below `folder`, with `2` before `10`. Having none is an error.
/// An interactive problem's cases need no answers.
pub fn find(folder: &Path, is_interactive: bool) -> Result<Vec<Case>> {
    let mut files = listing::list(folder)?;
    if is_interactive || files.iter().any(|file| file.extension() == "ans") {
        skip_validator_tests(&mut files);
    }
    let mut pairing = Pairing { files, cases: Vec::new() };
    pairing.take_by_extension(Case::is_whole);
    let paired: HashSet<_> = pairing.cases.iter().map(|case| case.folder().to_owned()).collect();
    for layout in &LAYOUTS {
        pairing.take_paired_folders(layout);
    }
    // An interactive problem's lone inputs are cases, wherever they are.
    if !is_interactive {
        pairing.files.retain(|file| !is_generator_source(folder, file));
    }
    // Beside `in/a.in` and `in/a.out`, the answer to `in/b.in` is not `out/b.out`.
    pairing.take_by_extension(|case| paired.contains(case.folder()));
    for layout in &LAYOUTS {
        pairing.take_lone_inputs(layout);
    }
    pairing.take_by_extension(|_| true);
    ensure!(!pairing.cases.is_empty(), no_cases(folder, &pairing.files));

    let mut cases = pairing.cases;
    let mut names = HashSet::new();
    for case in &mut cases {
        case.is_interactive = is_interactive;
        // `a.in` and `in/a.in` would have one name.
        if !names.insert(case.name.clone()) {
            case.name = case.usual_input.clone();
        }
    }
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    Ok(cases)
}

/// Moves files into cases, one layout after another.
struct Pairing {
    /// Those that no case has yet.
    files: Vec<ListedFile>,
    cases: Vec<Case>,
}

impl Pairing {
    fn take_by_extension(&mut self, is_wanted: impl Fn(&Case) -> bool) {
        let mut cases = by_extension(&self.files);
        cases.retain(is_wanted);
        for case in cases.iter_mut().filter(|case| case.lacks_answer()) {
            let extension = if self.wants_ans(case.folder()) { "ans" } else { "out" };
            case.usual_answer = format!("{0}.{extension} or {0}.err", case.name);
            case.new_answer = Some(case.inputs[0].with_extension(extension));
        }
        self.take(cases);
    }

    /// Takes the layout's files in each folder where it has a whole case.
    fn take_paired_folders(&mut self, layout: &Layout) {
        let mut found = by_layout(layout, &self.files);
        let whole = found.iter().filter(|(_, case)| case.is_whole());
        let paired: HashSet<&str> = whole.map(|(place, _)| place.folder).collect();
        found.retain(|place, _| paired.contains(place.folder));
        self.take(found.into_values().collect());
    }

    fn take_lone_inputs(&mut self, layout: &Layout) {
        let mut found = by_layout(layout, &self.files);
        // A bare number, as in `notes/2024`, may be anything.
        let needs_folder = layout.input == "%" && !self.cases.is_empty();
        found.retain(|place, _| !needs_folder || place.folder.ends_with("tests/"));
        found.retain(|_, case| case.lacks_answer());
        self.take(found.into_values().collect());
    }

    /// A folder that has no answers yet follows the others.
    fn wants_ans(&self, folder: &str) -> bool {
        let mut whole = self.cases.iter().filter(|case| case.is_whole());
        match whole.clone().find(|case| case.folder() == folder) {
            Some(neighbour) => neighbour.expects_only_ans(),
            None => whole.any(Case::expects_only_ans),
        }
    }

    fn take(&mut self, cases: Vec<Case>) {
        let taken: HashSet<_> =
            cases.iter().flat_map(Case::files).map(|it| it.as_os_str()).collect();
        self.files.retain(|file| !taken.contains(file.path.as_os_str()));
        self.cases.extend(cases);
    }
}

fn no_cases(folder: &Path, passed_over: &[ListedFile]) -> String {
    const MOST_NAMED: usize = 4;
    let [input, answer] = ["sample-1.in", "sample-1.out"].map(|it| path_text(&folder.join(it)));
    let mut text = format!("no cases: add {input} with an input, and {answer} with its answer");
    if !passed_over.is_empty() {
        let names = passed_over.iter().take(MOST_NAMED).map(|file| &file.relative).join(", ");
        let rest = if passed_over.len() > MOST_NAMED { " and more" } else { "" };
        text += &format!(
            "\npassed over: {names}{rest}. NAME.in with NAME.out opens, as does input1.txt with \
             output1.txt"
        );
    }
    text
}

/// A case there that has an `.err` is the user's own, and stays.
fn skip_validator_tests(files: &mut Vec<ListedFile>) {
    let refusals = files.iter().filter(|file| file.extension() == "err");
    let own: HashSet<String> = refusals.map(|file| file.stem().to_owned()).collect();
    files.retain(|file| {
        let is_validator_test = file.relative.split('/').any(|it| VALIDATOR_TESTS.contains(&it));
        !is_validator_test || own.contains(file.stem())
    });
}

/// Library Checker keeps hand-written inputs in `gen/`, and copies them to the `in/` beside it.
fn is_generator_source(folder: &Path, file: &ListedFile) -> bool {
    let mut parents = file.path.ancestors().take_while(|&parent| parent != folder);
    parents.any(|parent| parent.ends_with("gen") && parent.with_file_name("in").is_dir())
}

/// Groups `NAME.in`, `NAME.out`, `NAME.err` and `NAME.ans`.
fn by_extension(files: &[ListedFile]) -> Vec<Case> {
    let mut cases = BTreeMap::<&str, Case>::new();
    for file in files {
        let extension = file.extension();
        if !matches!(extension.as_str(), "in" | "out" | "err" | "ans") {
            continue;
        }
        let name = file.stem();
        let case = cases.entry(name).or_insert_with(|| Case {
            name: name.into(),
            usual_input: format!("{name}.in"),
            ..Case::default()
        });
        let list = match extension.as_str() {
            "in" => &mut case.inputs,
            "err" => &mut case.refusals,
            _ => &mut case.answers,
        };
        list.push(file.path.clone());
    }
    cases.into_values().collect()
}

fn by_layout<'a>(layout: &Layout, files: &'a [ListedFile]) -> BTreeMap<Place<'a>, Case> {
    let new_case = |place: &Place| Case {
        name: place.path(layout.name),
        usual_input: place.path(layout.input),
        usual_answer: place.path(layout.answer),
        ..Case::default()
    };
    let mut cases = BTreeMap::new();
    for file in files {
        if let Some(place) = Place::of(&file.relative, layout.input) {
            let case = cases.entry(place).or_insert_with_key(new_case);
            case.inputs.push(file.path.clone());
            case.new_answer = layout.answer_to(&file.path);
        }
        if let Some(place) = Place::of(&file.relative, layout.answer) {
            cases.entry(place).or_insert_with_key(new_case).answers.push(file.path.clone());
        }
    }
    cases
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
