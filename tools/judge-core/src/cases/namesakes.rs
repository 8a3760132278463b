//! Finds the stray file that may be the missing half of a case, as `t1_expected.txt` is of `t1.in`.

use super::words::{self, ANSWER_WORDS, INPUT_WORDS};
use itertools::Itertools;

pub struct Namesakes<'a> {
    /// Each path, with the `pieces` of its name.
    files: Vec<(&'a str, Vec<String>)>,
}

impl<'a> Namesakes<'a> {
    pub fn among(paths: impl Iterator<Item = &'a str>) -> Self {
        let with_pieces = |path| {
            let (_, name) = words::folder_and_name(words::stem(path));
            (path, pieces(name))
        };
        Self { files: paths.map(with_pieces).collect() }
    }

    /// The closest file whose name holds that of `path`, up to its first dot.
    pub fn of(&self, path: &str) -> Option<&'a str> {
        let (folder, name) = words::folder_and_name(path);
        let wanted = pieces(name.split('.').next().unwrap_or(name));
        let holds_wanted = |pieces: &[String]| match wanted.len() {
            0 => pieces.is_empty(),
            length => pieces.windows(length).contains(&wanted[..]),
        };
        let namesakes = self.files.iter().filter(|(_, pieces)| holds_wanted(pieces));
        let is_elsewhere = |path| words::folder_and_name(path).0 != folder;
        let (closest, _) =
            namesakes.min_by_key(|(path, pieces)| (is_elsewhere(path), pieces.len()))?;
        Some(closest)
    }
}

/// The runs of letters and the runs of digits in lower case, but for the words for input or answer.
fn pieces(name: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    for part in name.to_lowercase().split(|it: char| !it.is_alphanumeric()) {
        for (_, run) in &part.chars().chunk_by(char::is_ascii_digit) {
            pieces.push(String::from_iter(run));
        }
    }
    pieces.retain(|it| !INPUT_WORDS.contains(&it.as_str()) && !ANSWER_WORDS.contains(&it.as_str()));
    pieces
}
