//! The ways in which contests name their cases' files.

use itertools::Itertools;
use std::path::{MAIN_SEPARATOR, MAIN_SEPARATOR_STR, Path, PathBuf};

/// Each is a pattern for the end of a path. `*` is any text, and `#` is text within one name that
/// has a digit at its start, or after a `_` or `-` there. `%` is digits only.
pub struct Layout {
    pub input: &'static str,
    pub answer: &'static str,
    /// What the case is called.
    pub name: &'static str,
}

/// After `NAME.in` with `NAME.out`, `NAME.err` or `NAME.ans`. An earlier row claims a file first.
pub const LAYOUTS: [Layout; 6] = [
    Layout { input: "in/*.in", answer: "out/*.out", name: "*" },
    Layout { input: "in/*.txt", answer: "out/*.txt", name: "*" },
    Layout { input: "input/input#.txt", answer: "output/output#.txt", name: "input#" },
    Layout { input: "input#.txt", answer: "output#.txt", name: "input#" },
    Layout { input: "*.in.#", answer: "*.out.#", name: "*.#" },
    Layout { input: "%", answer: "%.a", name: "%" },
];

const WILDCARDS: [char; 3] = ['*', '#', '%'];

/// Where a file is in a layout. The two files of a case have the same place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place<'a> {
    /// Empty, or with a slash at its end.
    pub folder: &'a str,
    /// What each wildcard stands for.
    parts: Vec<&'a str>,
}

impl Layout {
    /// Where the answer to `input` belongs. `None` if its path is not UTF-8.
    pub fn answer_to(&self, input: &Path) -> Option<PathBuf> {
        let input = input.to_str()?.replace(MAIN_SEPARATOR, "/");
        let answer = Place::of(&input, self.input)?.path(self.answer);
        Some(answer.replace('/', MAIN_SEPARATOR_STR).into())
    }
}

impl<'a> Place<'a> {
    /// Fits `pattern` to the shortest end of `path` that starts after a slash.
    pub fn of(path: &'a str, pattern: &str) -> Option<Self> {
        let after_slashes = path.rmatch_indices('/').map(|(slash, _)| slash + 1);
        for start in after_slashes.chain([0]) {
            if let Some(parts) = fit(pattern, &path[start..]) {
                return Some(Self { folder: &path[..start], parts });
            }
        }
        None
    }

    /// The path that another of the layout's patterns gives here.
    pub fn path(&self, pattern: &str) -> String {
        let pieces = pattern.split(WILDCARDS).interleave(self.parts.iter().copied());
        format!("{}{}", self.folder, pieces.format(""))
    }
}

/// What each wildcard stands for, if `text` fits `pattern` in any case of letters.
fn fit<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let Some(at) = pattern.find(WILDCARDS) else {
        return pattern.eq_ignore_ascii_case(text).then(Vec::new);
    };
    let (prefix, text) = text.split_at_checked(at)?;
    if !prefix.eq_ignore_ascii_case(&pattern[..at]) {
        return None;
    }
    for end in 1..=text.len() {
        if let Some((part, rest)) = text.split_at_checked(end)
            && stands_for(&pattern[at..=at], part)
            && let Some(mut parts) = fit(&pattern[at + 1..], rest)
        {
            parts.insert(0, part);
            return Some(parts);
        }
    }
    None
}

fn stands_for(wildcard: &str, part: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    match wildcard {
        "#" => {
            let is_numbered = part.trim_start_matches(['_', '-']).starts_with(is_digit);
            is_numbered && !part.contains(['/', '.', '~'])
        }
        "%" => part.chars().all(is_digit),
        _ => true,
    }
}
