//! A case's name never decides whether it runs.

use super::listing::{DOCUMENT_EXTENSIONS, PROGRAM_EXTENSIONS, VALIDATOR_TESTS};
use super::tests::folder_with;
use super::words::{ANSWER_WORDS, INPUT_WORDS, REFUSAL};
use super::{Expected, contents};
use crate::settings::Settings;
use itertools::Itertools;
use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeSet;
use std::fs;

/// The paths of an input and of its answer.
type Layout = [&'static str; 2];

/// A `NAME` may hold anything here, even a dot.
const LAYOUTS: [Layout; 6] = [
    ["NAME.in", "NAME.out"],
    ["data/secret/NAME.in", "data/secret/NAME.ans"],
    ["in/NAME.in", "out/NAME.out"],
    ["in/NAME.in", "out/NAME.in"],
    ["in/NAME.txt", "out/NAME.txt"],
    ["input/NAME.txt", "output/NAME.txt"],
];
/// Here the part after a dot would be the file's own extension.
const DOTLESS_LAYOUTS: [Layout; 2] = [["in/NAME", "out/NAME"], ["NAME.in.1a", "NAME.out.1a"]];

fn letters() -> impl Iterator<Item = String> {
    ('a'..='z').map(String::from)
}

/// Every text that means something to the search for cases.
fn known_texts() -> Vec<String> {
    let words = INPUT_WORDS.into_iter().chain(ANSWER_WORDS).chain([REFUSAL, "gen", "txt", "01"]);
    let extensions = PROGRAM_EXTENSIONS.split(' ').chain(DOCUMENT_EXTENSIONS.split(' '));
    let texts = words.chain(extensions).chain(VALIDATOR_TESTS).map(String::from);
    texts.chain(letters()).unique().collect()
}

/// The names in one set are often alike but for a word, as `point_in` and `point_out` are.
fn names(separators: &'static [&str]) -> impl Strategy<Value = BTreeSet<String>> {
    let word = || select([&INPUT_WORDS[..], &ANSWER_WORDS].concat());
    let name = prop_oneof![
        select(known_texts()),
        word().prop_map(|word| format!("{word}01")),
        (select(separators), word()).prop_map(|(between, word)| format!("point{between}{word}")),
        (word(), select(separators), select(known_texts()))
            .prop_map(|(word, between, text)| format!("{word}{between}{text}")),
    ];
    btree_set(name, 1..12)
}

/// Both files of a case hold its name.
fn assert_runs_whole(layout: Layout, names: &BTreeSet<String>) {
    let paths = |name: &str| layout.map(|path| path.replace("NAME", name));
    let files = names.iter().flat_map(|name| paths(name).map(|path| (path, name))).collect_vec();
    let files = files.iter().map(|(path, name)| (path.as_str(), name.as_bytes())).collect_vec();
    let folder = folder_with(&files);
    let found = contents(folder.path(), &Settings::default()).unwrap();
    assert_eq!(found.others, [""; 0]);
    assert_eq!(found.cases.len(), names.len());
    assert!(found.cases.iter().map(|case| &case.name).all_unique());
    for case in &found.cases {
        let (input, Expected::Answer(answer)) = case.open().unwrap() else {
            panic!("{} expects a refusal", case.name)
        };
        let name = fs::read_to_string(input).unwrap();
        assert_eq!(input, folder.path().join(&paths(&name)[0]));
        assert_eq!(answer, name.as_bytes());
    }
}

#[test]
fn every_known_text_may_be_a_name() {
    for layout in LAYOUTS.into_iter().chain(DOTLESS_LAYOUTS) {
        assert_runs_whole(layout, &known_texts().into_iter().collect());
    }
}

#[test]
fn a_name_after_the_ending_may_be_any_letter_or_a_programs_extension() {
    let names = letters().chain(PROGRAM_EXTENSIONS.split(' ').map(String::from));
    assert_runs_whole(["task.in.NAME", "task.out.NAME"], &names.collect());
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_set_of_names_runs_whole(layout in select(&LAYOUTS), names in names(&["_", "-", "."])) {
        assert_runs_whole(layout, &names);
    }

    #[test]
    fn so_it_does_with_no_extension(layout in select(&DOTLESS_LAYOUTS), names in names(&["_", "-"])) {
        assert_runs_whole(layout, &names);
    }
}
