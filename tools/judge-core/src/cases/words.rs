//! Two files are a case if their paths differ only in a word for input against a word for its
//! answer. A word is set off by anything but letters.

use itertools::Itertools;
use std::ops::Range;

pub const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "stdin"];
pub const ANSWER_WORDS: [&str; 10] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "stdout", "sol", "ok"];
/// It is a word only at the very end of a path.
pub const REFUSAL: &str = "err";

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// One of those words, in a path.
#[derive(Clone, PartialEq)]
pub struct Word {
    /// In lower case.
    pub text: &'static str,
    pub part: Part,
    range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// The whole name of a folder, as in `in/a.txt`.
    Folder,
    /// A piece of a name, as in `input1.txt`.
    Name,
    /// It stands between dots, or after the last, as in `a.in` and `task.in.1a`.
    Ending,
    /// It follows a bare number. Polygon's `01` has an empty word there, and its answer has `.a`.
    AfterNumber,
}

/// A word of one path, and the word that its partner has there.
pub struct Swap {
    pub part: Part,
    pub from: &'static str,
    pub to: &'static str,
}

/// Where a word stands. Files that are named alike have one of these in common.
#[derive(PartialEq, Eq, Hash)]
pub struct Position {
    word: &'static str,
    part: Part,
    folder: String,
    is_numbered: bool,
    /// `None` for one such as the `1a` of `task.in.1a`.
    extension: Option<String>,
}

pub fn words(path: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let is_no_letter = |character: char| !character.is_alphabetic();
    let mut start = 0;
    for piece in path.split_inclusive(is_no_letter) {
        let letters = piece.trim_end_matches(is_no_letter);
        let range = start..start + letters.len();
        let part = part_at(path, &range);
        let refusal = (part == Part::Ending && range.end == path.len()).then_some(REFUSAL);
        let mut known = INPUT_WORDS.into_iter().chain(ANSWER_WORDS).chain(refusal);
        if let Some(text) = known.find(|word| word.eq_ignore_ascii_case(letters)) {
            words.push(Word { text, part, range });
        }
        start += piece.len();
    }
    let (_, name) = folder_and_name(path);
    let rest = name.trim_start_matches(|it: char| it.is_ascii_digit());
    if let Some(text) = ["", ".a"].into_iter().find(|text| text.eq_ignore_ascii_case(rest)) {
        let range = path.len() - text.len()..path.len();
        words.push(Word { text, part: Part::AfterNumber, range });
    }
    words
}

fn part_at(path: &str, word: &Range<usize>) -> Part {
    match (path[..word.start].chars().next_back(), path[word.end..].chars().next()) {
        (None | Some('/'), Some('/')) => Part::Folder,
        (Some('.'), None | Some('.')) => Part::Ending,
        _ => Part::Name,
    }
}

/// What the paths of a case's files have in common.
pub fn key(path: &str) -> String {
    let key = replace(path, |_| "\0");
    let stem = without_txt(&key);
    format!("{stem}{}", key[stem.len()..].to_ascii_lowercase())
}

/// By the last word in a file's own name that is an ending, as in `vip-out.in.txt`.
pub fn side_by_ending(path: &str) -> Option<Side> {
    let (_, name) = folder_and_name(path);
    let ending = words(name).into_iter().rfind(|word| word.part == Part::Ending)?;
    Some(if ending.is_for_input() { Side::Input } else { Side::Answer })
}

/// For two paths of one `key`: the words in which they differ.
pub fn differences(input: &str, answer: &str) -> Vec<(Word, Word)> {
    words(input).into_iter().zip(words(answer)).filter(|(a, b)| a.text != b.text).collect()
}

/// The path of the partner of `path`.
pub fn swap(path: &str, swaps: &[Swap]) -> String {
    replace(path, |word| {
        let swap = swaps.iter().find(|swap| swap.part == word.part && swap.from == word.text);
        swap.map_or(&path[word.range.clone()], |swap| swap.to)
    })
}

/// What a case is called: `a` for `in/a.txt` or `a.in.txt`, and `in1` for `in1.txt`.
pub fn case_name(input: &str, answer: &str) -> String {
    let mut name = without_txt(input).to_owned();
    for (word, _) in differences(input, answer).into_iter().rev() {
        let Range { start, end } = word.range;
        match word.part {
            Part::Folder => name.replace_range(start..=end, ""),
            Part::Ending => name.replace_range(start - 1..end, ""),
            Part::Name | Part::AfterNumber => name.replace_range(start..end, word.text),
        }
    }
    name
}

/// `None` unless `path` has a form that contests use only for inputs.
pub fn usual_answer(path: &str) -> Option<String> {
    let lower = format!("/{}", path.to_ascii_lowercase());
    let (folder, name) = folder_and_name(&lower);
    let (stem, extension) = name.rsplit_once('.')?;
    let is_number = |text: &str| starts_with_number(text) && !text.contains('.');
    let is_numbered = extension == "txt" && stem.strip_prefix("input").is_some_and(is_number);
    let differing: &[Part] = if folder.contains("/in/") && matches!(extension, "in" | "txt") {
        &[Part::Folder, Part::Ending]
    } else if is_numbered && folder.ends_with("/input/") {
        &[Part::Folder, Part::Name]
    } else if is_numbered {
        &[Part::Name]
    } else if stem.ends_with(".in") && is_number(extension) {
        &[Part::Ending]
    } else {
        return None;
    };
    let swaps = differing.iter().cartesian_product([("in", "out"), ("input", "output")]);
    Some(swap(path, &swaps.map(|(&part, (from, to))| Swap { part, from, to }).collect_vec()))
}

/// The folder keeps its `/`.
pub fn folder_and_name(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// In lower case, and empty if there is none.
pub fn extension(path: &str) -> String {
    path[stem(path).len()..].trim_start_matches('.').to_ascii_lowercase()
}

/// The path without its extension.
pub fn stem(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    }
}

impl Word {
    pub fn is_for_input(&self) -> bool {
        self.text.is_empty() || INPUT_WORDS.contains(&self.text)
    }

    pub fn position(&self, path: &str) -> Position {
        let (folder, _) = folder_and_name(&path[..self.range.start]);
        let extension = extension(path);
        Position {
            word: self.text,
            part: self.part,
            folder: folder.to_ascii_lowercase(),
            is_numbered: starts_with_number(&path[self.range.end..]),
            extension: (!starts_with_number(&extension)).then_some(extension),
        }
    }
}

fn replace<'a>(path: &str, new_text: impl Fn(&Word) -> &'a str) -> String {
    let mut replaced = path.to_owned();
    for word in words(path).iter().rev() {
        replaced.replace_range(word.range.clone(), new_text(word));
    }
    replaced
}

fn without_txt(path: &str) -> &str {
    if extension(path) == "txt" { stem(path) } else { path }
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(['_', '-']).starts_with(|it: char| it.is_ascii_digit())
}
