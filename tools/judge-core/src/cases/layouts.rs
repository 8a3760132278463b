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

impl Layout {
    /// The folder and the name of the case that `path` is part of, if it fits `pattern`.
    /// The folder is empty, or ends with a slash.
    pub fn place<'a>(&self, pattern: &str, path: &'a str) -> Option<(&'a str, String)> {
        let mut starts = path.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let (start, parts) =
            starts.find_map(|start| Some((start, fit(pattern, &path[start..])?)))?;
        let (mut parts, mut name) = (parts.into_iter(), String::new());
        for character in self.name.chars() {
            match WILDCARDS.contains(&character) {
                true => name += parts.next_back()?,
                false => name.push(character),
            }
        }
        Some((&path[..start], name))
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
