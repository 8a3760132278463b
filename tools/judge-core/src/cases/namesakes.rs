//! Finds the stray file that may be the missing half of a case, as `t1_expected.txt` is of `t1.in`.

use super::words::{self, ANSWER_WORDS, INPUT_WORDS};
use itertools::Itertools;

pub struct Namesakes<'a> {
    files: Vec<StrayFile<'a>>,
}

struct StrayFile<'a> {
    path: &'a str,
    folder: &'a str,
    /// Those of its name, less the extension.
    pieces: Vec<String>,
}

impl<'a> Namesakes<'a> {
    pub fn among(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut files = Vec::new();
        for path in paths {
            let (folder, name) = words::folder_and_name(words::stem(path));
            files.push(StrayFile { path, folder, pieces: pieces(name) });
        }
        Self { files }
    }

    /// A file whose name holds that of `path`, up to its first dot. One in the same folder comes
    /// first, and then one with a shorter name.
    pub fn of(&self, path: &str) -> Option<&'a str> {
        let (folder, name) = words::folder_and_name(path);
        let wanted = pieces(name.split('.').next().unwrap_or(name));
        let namesakes = self.files.iter().filter(|file| file.holds(&wanted));
        let closest = namesakes.min_by_key(|file| (file.folder != folder, file.pieces.len()))?;
        Some(closest.path)
    }
}

impl StrayFile<'_> {
    fn holds(&self, wanted: &[String]) -> bool {
        // `input.in` has no pieces, and goes with a name such as `expected.txt`, which has none.
        if wanted.is_empty() {
            return self.pieces.is_empty();
        }
        self.pieces.windows(wanted.len()).contains(wanted)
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
