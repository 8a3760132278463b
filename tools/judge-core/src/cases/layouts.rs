//! The ways in which contests name their cases' files.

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

/// Folders of a Kattis package whose files test its validators, and not a solver.
pub const NOT_CASES: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

const WILDCARDS: [char; 3] = ['*', '#', '%'];

/// Where a file is in a layout. The two files of a case have the same place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place<'a> {
    /// Empty, or with a slash at its end.
    pub folder: &'a str,
    parts: Vec<&'a str>,
}

impl<'a> Place<'a> {
    pub fn of(path: &'a str, pattern: &str) -> Option<Self> {
        let mut starts = path.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        starts.find_map(|start| {
            Some(Self { folder: &path[..start], parts: fit(pattern, &path[start..])? })
        })
    }

    /// The path that another of the layout's patterns gives here.
    pub fn path(&self, pattern: &str) -> String {
        let parts = self.parts.iter().rev().chain(&[""]);
        let pieces = pattern.split(WILDCARDS).zip(parts);
        pieces.fold(self.folder.into(), |path, (text, part)| path + text + part)
    }
}

/// What each wildcard stands for, last first.
fn fit<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let Some(at) = pattern.find(WILDCARDS) else {
        return pattern.eq_ignore_ascii_case(text).then(Vec::new);
    };
    let text = text.get(at..).filter(|_| text[..at].eq_ignore_ascii_case(&pattern[..at]))?;
    let is_digit = |character: char| character.is_ascii_digit();
    let fits = |part: &str| match &pattern[at..=at] {
        "#" => {
            part.trim_start_matches(['_', '-']).starts_with(is_digit)
                && !part.contains(['/', '.', '~'])
        }
        "%" => part.chars().all(is_digit),
        _ => true,
    };
    (1..=text.len()).find_map(|end| {
        let (part, rest) = text.split_at_checked(end)?;
        let mut parts = fit(&pattern[at + 1..], rest).filter(|_| fits(part))?;
        parts.push(part);
        Some(parts)
    })
}
