//! Finds the golden files in a folder and pairs them up.

mod case;
mod layouts;
mod listing;

pub use case::{Case, Expected};

use anyhow::{Result, ensure};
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
    let mut pairing = Pairing::of_whole_cases(folder, is_interactive)?;
    pairing.take_rest_by_extension();
    // With no pair to go by, a lone file of these layouts may be anything. So it is a last resort.
    for layout in &LAYOUTS {
        if pairing.cases.is_empty() {
            pairing.take_rest_in(layout);
        }
    }
    pairing.finish()
}

/// Like `find`, with the inputs of every layout, even where the layout has no answers yet.
pub fn find_to_record(folder: &Path) -> Result<Vec<Case>> {
    let mut pairing = Pairing::of_whole_cases(folder, false)?;
    // Beside `in/a.in` and `in/a.out`, the answer to `in/b.in` is not `out/b.out`.
    let mut beside_pairs = by_extension(&pairing.files);
    beside_pairs.retain(|case| pairing.paired_folders.contains(case.folder()));
    pairing.take_by_extension(beside_pairs);
    for layout in &LAYOUTS {
        pairing.take_rest_in(layout);
    }
    pairing.take_rest_by_extension();
    pairing.finish()
}

/// Moves files into cases, one layout after another.
struct Pairing<'a> {
    folder: &'a Path,
    is_interactive: bool,
    /// Those that no case has yet.
    files: Vec<ListedFile>,
    cases: Vec<Case>,
    /// The folders that have a `NAME.in` with its expected file beside it.
    paired_folders: HashSet<String>,
    /// Those of them in which one such file is an `.ans`.
    ans_folders: HashSet<String>,
}

impl<'a> Pairing<'a> {
    fn of_whole_cases(folder: &'a Path, is_interactive: bool) -> Result<Self> {
        let mut files = listing::list(folder)?;
        if is_interactive || files.iter().any(|file| file.extension() == "ans") {
            skip_validator_tests(&mut files);
        }
        let mut whole = by_extension(&files);
        whole.retain(Case::is_whole);
        let paired_folders = whole.iter().map(|case| case.folder().to_owned()).collect();
        let with_ans = whole.iter().filter(|case| case.expects_only_ans());
        let ans_folders = with_ans.map(|case| case.folder().to_owned()).collect();

        let mut pairing =
            Self { folder, is_interactive, files, cases: Vec::new(), paired_folders, ans_folders };
        pairing.take(whole);
        for layout in &LAYOUTS {
            pairing.take_paired_folders(layout);
        }
        // An interactive problem's lone inputs are cases, wherever they are.
        if !is_interactive {
            pairing.files.retain(|file| !is_generator_source(folder, file));
        }
        Ok(pairing)
    }

    /// Takes the layout's files in each folder where it has a whole case.
    fn take_paired_folders(&mut self, layout: &Layout) {
        let mut found = by_layout(layout, &self.files);
        let whole = found.iter().filter(|(_, case)| case.is_whole());
        let paired: HashSet<&str> = whole.map(|(place, _)| place.folder).collect();
        found.retain(|place, _| paired.contains(place.folder));
        self.take(found.into_values().collect());
    }

    fn take_rest_in(&mut self, layout: &Layout) {
        self.take(by_layout(layout, &self.files).into_values().collect());
    }

    fn take_rest_by_extension(&mut self) {
        self.take_by_extension(by_extension(&self.files));
    }

    /// For cases that lack a file.
    fn take_by_extension(&mut self, mut cases: Vec<Case>) {
        for case in &mut cases {
            let extension = if self.wants_ans(case.folder()) { "ans" } else { "out" };
            case.usual_answer = format!("{0}.{extension} or {0}.err", case.name);
            case.new_answer = case.inputs.first().map(|input| input.with_extension(extension));
        }
        self.take(cases);
    }

    /// A folder that has no answers yet follows the others.
    fn wants_ans(&self, folder: &str) -> bool {
        if self.paired_folders.contains(folder) {
            self.ans_folders.contains(folder)
        } else {
            !self.ans_folders.is_empty()
        }
    }

    fn take(&mut self, cases: Vec<Case>) {
        let taken: HashSet<_> =
            cases.iter().flat_map(Case::files).map(|it| it.as_os_str()).collect();
        self.files.retain(|file| !taken.contains(file.path.as_os_str()));
        self.cases.extend(cases);
    }

    fn finish(mut self) -> Result<Vec<Case>> {
        ensure!(
            !self.cases.is_empty(),
            "no cases: add {} with an input, and {} with its answer",
            self.folder.join("sample-1.in").display(),
            self.folder.join("sample-1.out").display(),
        );
        for case in &mut self.cases {
            case.is_interactive = self.is_interactive;
        }
        self.cases.sort_by_cached_key(|case| natural_order(&case.name));
        Ok(self.cases)
    }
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
