//! Two files are a case if their paths differ only in a word for input against a word for its
//! answer. A word is set off by anything but letters.

use itertools::Itertools;
use std::ops::Range;

/// Each word for input, with the usual word for its answer.
const USUAL: [Swap; 2] = [("in", "out"), ("input", "output")];
const ANSWER_WORDS: [&str; 4] = ["out", "output", "ans", "answer"];

/// A word of one path, and the word that its partner has there.
pub type Swap = (&'static str, &'static str);

/// One of those words, in a path.
#[derive(Clone, PartialEq)]
pub struct Word {
    /// In lower case.
    pub text: &'static str,
    range: Range<usize>,
}

/// Where a word stands. Files that are named alike have one of these in common.
#[derive(PartialEq, Eq, Hash)]
pub struct Position {
    word: &'static str,
    folder: String,
    is_folder: bool,
    is_numbered: bool,
    /// `None` for one such as the `1a` of `task.in.1a`.
    extension: Option<String>,
}

/// What the paths of a case's files have in common.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    /// The path, with its words blanked and no `.txt`.
    pattern: String,
    is_txt: bool,
}

/// The answer of an input that is named as contests do.
pub struct UsualAnswer {
    pub path: String,
    /// Where two cases would have one name, the one with the lower rank keeps it.
    pub rank: usize,
}

pub fn words(path: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let is_no_letter = |character: char| !character.is_alphabetic();
    let mut start = 0;
    for piece in path.split_inclusive(is_no_letter) {
        let letters = piece.trim_end_matches(is_no_letter);
        let mut known = USUAL.iter().map(|&(input, _)| input).chain(ANSWER_WORDS);
        if let Some(text) = known.find(|word| word.eq_ignore_ascii_case(letters)) {
            words.push(Word { text, range: start..start + text.len() });
        }
        start += piece.len();
    }
    words
}

pub fn key(path: &str) -> Key {
    let stem = without_txt(path);
    Key { pattern: replace(stem, |_| "\0"), is_txt: stem.len() < path.len() }
}

/// For two paths of one `key`: the words in which they differ. Empty unless they are a case.
pub fn differences(input: &str, answer: &str) -> Vec<(Word, Word)> {
    let mut pairs = words(input).into_iter().zip(words(answer)).collect_vec();
    pairs.retain(|(a, b)| a.text != b.text);
    if pairs.iter().all(|(a, b)| a.is_for_input() && !b.is_for_input()) {
        pairs
    } else {
        Vec::new()
    }
}

/// The path of the partner of `path`.
pub fn swap(path: &str, swaps: &[Swap]) -> String {
    replace(path, |word| {
        let swap = swaps.iter().find(|&&(from, _)| from == word.text);
        swap.map_or(&path[word.range.clone()], |&(_, to)| to)
    })
}

/// What the case of `input` is called: `a` for `in/a.txt` or `a.in.txt`, and `in1` for `in1.txt`.
/// Its answer differs in `words`.
pub fn case_name(input: &str, words: &[Word]) -> String {
    let mut name = without_txt(input).to_owned();
    for word in words.iter().rev() {
        let Range { start, end } = word.range;
        let is_extension = input[..start].ends_with('.')
            && matches!(input[end..].chars().next(), None | Some('.'));
        if word.is_folder(input) {
            name.replace_range(start..=end, "");
        } else if is_extension {
            name.replace_range(start - 1..end, "");
        } else {
            name.replace_range(start..end, word.text);
        }
    }
    name
}

/// `None` unless `path` has a form that contests use only for inputs.
pub fn usual_answer(path: &str) -> Option<UsualAnswer> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let parents = format!("/{}", folder.to_ascii_lowercase());
    let lower_name = name.to_ascii_lowercase();
    let (stem, extension) = lower_name.rsplit_once('.')?;
    let is_number = |text: &str| starts_with_number(text) && !text.contains('.');
    let is_numbered = extension == "txt" && stem.strip_prefix("input").is_some_and(is_number);
    let other_folder = &*swap(folder, &USUAL);
    let other_name = &*swap(name, &USUAL);
    let forms = [
        (parents.contains("/in/") && extension == "in", [other_folder, other_name]),
        (parents.contains("/in/") && extension == "txt", [other_folder, name]),
        (parents.ends_with("/input/") && is_numbered, [other_folder, other_name]),
        (is_numbered, [folder, other_name]),
        (stem.ends_with(".in") && is_number(extension), [folder, other_name]),
    ];
    let (rank, (_, answer)) = forms.iter().find_position(|(fits, _)| *fits)?;
    Some(UsualAnswer { path: answer.concat(), rank })
}

impl Word {
    fn is_for_input(&self) -> bool {
        !ANSWER_WORDS.contains(&self.text)
    }

    fn is_folder(&self, path: &str) -> bool {
        let before = &path[..self.range.start];
        (before.is_empty() || before.ends_with('/')) && path[self.range.end..].starts_with('/')
    }

    pub fn position(&self, path: &str) -> Position {
        let (folder, _) = path[..self.range.start].rsplit_once('/').unwrap_or_default();
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        Position {
            word: self.text,
            folder: folder.to_ascii_lowercase(),
            is_folder: self.is_folder(path),
            is_numbered: starts_with_number(&path[self.range.end..]),
            extension: (!starts_with_number(extension)).then(|| extension.to_ascii_lowercase()),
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
    match path.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => stem,
        _ => path,
    }
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(['_', '-']).starts_with(|it: char| it.is_ascii_digit())
}
