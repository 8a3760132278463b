//! Gives each input its answers.

use super::Case;
use super::listing::ListedFile;
use super::sides::{Sides, has_same_stem};
use super::words;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// Two files that the words in their paths make a case.
#[derive(Clone)]
pub struct Pair<'a> {
    pub input: &'a ListedFile,
    pub answer: &'a ListedFile,
    likeness: Likeness,
    name: String,
}

/// Where a file may be in several pairs, the first of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// They are like `NAME.in` and `NAME.out`.
    SameStem,
    /// They have one name, in a folder and its usual twin, as `in/a.txt` and `out/a.txt` have.
    UsualTwin,
    /// They have one name, in a folder and another of its twins, such as `ans/` beside `out/`.
    OtherTwin,
    /// They are named as contests do, as in `input1.txt` and `output1.txt`.
    Usual,
    /// They differ in that many words.
    Other(usize),
}

/// No answer is in two of these. An input is in several only if its answers differ from it alike,
/// as `a.out` and `a.ans` do.
pub fn pairs<'a>(files: &'a [ListedFile], sides: &Sides) -> Vec<Pair<'a>> {
    let mut candidates = Vec::new();
    for group in files.iter().into_group_map_by(|file| words::key(&file.relative)).into_values() {
        let both_ways = group.iter().cartesian_product(&group);
        candidates.extend(both_ways.filter_map(|(input, answer)| Pair::of(input, answer, sides)));
    }
    candidates.sort_by_key(|pair| (pair.likeness, &pair.input.relative, &pair.answer.relative));

    let mut pairs = Vec::new();
    let mut answers = HashSet::new();
    let mut first_pairs = HashMap::new();
    for pair in &candidates {
        let input = &pair.input.path;
        let answer = &pair.answer.path;
        if answers.contains(input) || answers.contains(answer) || first_pairs.contains_key(answer) {
            continue;
        }
        let first = first_pairs.entry(input).or_insert(pair);
        if pair.likeness == first.likeness && pair.name == first.name {
            answers.insert(answer);
            pairs.push(pair.clone());
        }
    }
    pairs
}

/// One for each input, in the order of the `pairs`.
pub fn cases(pairs: &[Pair]) -> Vec<Case> {
    let mut cases = Vec::new();
    for same_input in pairs.chunk_by(|a, b| a.input.path == b.input.path) {
        let Pair { input, name, .. } = &same_input[0];
        let mut case = Case::new(name, &input.relative);
        case.input = Some(input.path.clone());
        for pair in same_input {
            case.add_answer(pair.answer);
        }
        cases.push(case);
    }
    cases
}

impl<'a> Pair<'a> {
    fn of(input: &'a ListedFile, answer: &'a ListedFile, sides: &Sides) -> Option<Self> {
        if !sides.is_case(&input.relative, &answer.relative) {
            return None;
        }
        let is_answer = |path: String| path.eq_ignore_ascii_case(&answer.relative);
        let likeness = if has_same_stem(&input.relative, &answer.relative) {
            Likeness::SameStem
        } else if sides.has_same_name(&input.relative, &answer.relative) {
            let is_usual = sides.counterpart(&input.relative).is_some_and(is_answer);
            if is_usual { Likeness::UsualTwin } else { Likeness::OtherTwin }
        } else if words::usual_answer(&input.relative).is_some_and(is_answer) {
            Likeness::Usual
        } else {
            Likeness::Other(words::differences(&input.relative, &answer.relative).len())
        };
        let name = words::case_name(&input.relative, &answer.relative);
        Some(Self { input, answer, likeness, name })
    }
}
