//! Tells inputs from answers. Where a folder of inputs has a twin of answers, as `in/` has `out/`,
//! the folders decide. Elsewhere a file's own ending does, if it has one.

use super::words::{self, ANSWER_WORDS, INPUT_WORDS, Side};
use std::collections::HashMap;

/// The extensions with which `NAME` is the answer to the `NAME.in` beside it, in any folder.
const ANSWER_EXTENSIONS: [&str; 6] = ["ans", "err", "expected", "ok", "out", "sol"];

pub struct Sides {
    /// By the path of each folder that has a twin.
    twins: HashMap<String, Twin>,
}

struct Twin {
    /// That of the files in the folder itself.
    side: Side,
    other_folder: String,
}

impl Sides {
    pub fn of(folders: &[String]) -> Self {
        let by_lower_case: HashMap<_, _> =
            folders.iter().map(|folder| (folder.to_ascii_lowercase(), folder)).collect();
        let mut twins = HashMap::new();
        for (lower_case, &folder) in &by_lower_case {
            let (parent, name) = words::folder_and_name(lower_case);
            let (side, other_names) = if INPUT_WORDS.contains(&name) {
                (Side::Input, &ANSWER_WORDS[..])
            } else if ANSWER_WORDS.contains(&name) {
                (Side::Answer, &INPUT_WORDS[..])
            } else {
                continue;
            };
            let sibling = |name| by_lower_case.get(&format!("{parent}{name}"));
            if let Some(other) = other_names.iter().find_map(sibling) {
                twins.insert(folder.clone(), Twin { side, other_folder: other.to_string() });
            }
        }
        Self { twins }
    }

    /// For two paths of one `key`.
    pub fn is_case(&self, input: &str, answer: &str) -> bool {
        let differences = words::differences(input, answer);
        let words_fit = differences.iter().all(|(a, b)| a.is_for_input() && !b.is_for_input());
        let sides_fit =
            self.side(input) != Some(Side::Answer) && self.side(answer) != Some(Side::Input);
        !differences.is_empty() && words_fit && (sides_fit || has_same_stem(input, answer))
    }

    /// `None` unless a folder that has a twin holds this path.
    pub fn by_folder(&self, path: &str) -> Option<Side> {
        self.split_at_twin(path).map(|(twin, _)| twin.side)
    }

    /// The same path, in the twin of its folder.
    pub fn counterpart(&self, path: &str) -> Option<String> {
        self.split_at_twin(path).map(|(twin, rest)| format!("{}{rest}", twin.other_folder))
    }

    /// Whether the two have one path within twin folders.
    pub fn has_same_name(&self, input: &str, answer: &str) -> bool {
        let within = |path| self.split_at_twin(path).map(|(_, rest)| rest);
        within(input).is_some() && within(input) == within(answer)
    }

    fn side(&self, path: &str) -> Option<Side> {
        self.by_folder(path).or_else(|| words::side_by_ending(path))
    }

    /// The outermost twin, and the rest of the path from its `/` on.
    fn split_at_twin<'a>(&self, path: &'a str) -> Option<(&Twin, &'a str)> {
        let mut splits = path.match_indices('/').map(|(slash, _)| path.split_at(slash));
        splits.find_map(|(folder, rest)| Some((self.twins.get(folder)?, rest)))
    }
}

/// Whether they are `NAME.in`, and `NAME` with one of the `ANSWER_EXTENSIONS`.
pub fn has_same_stem(input: &str, answer: &str) -> bool {
    words::stem(input) == words::stem(answer)
        && words::extension(input) == "in"
        && ANSWER_EXTENSIONS.contains(&words::extension(answer).as_str())
}
