//! How an output differs from its answer, in words.

use crate::excerpt::{around, column_around};
use std::fmt;

const LINES_QUOTED: usize = 3;
/// In a line no longer than this, the difference is seen without a caret.
const SHORT_LINE: usize = 8;

/// A place in an answer or an output.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    /// Counts from 1.
    pub line: usize,
    /// The whole line, or `None` past the end.
    pub text: Option<&'a [u8]>,
    pub column: usize,
}

/// Where one line starts to differ.
pub struct Mismatch<'a> {
    pub expected: Position<'a>,
    pub actual: Position<'a>,
}

/// How many lines differ, and the first few of them.
pub struct Difference {
    differing_lines: usize,
    total_lines: usize,
    /// Never empty.
    quotes: Vec<Quote>,
}

struct Quote {
    answer_line: usize,
    output_line: usize,
    expected: String,
    actual: String,
    /// How far into `actual` to point.
    caret: Option<usize>,
}

impl Position<'_> {
    pub fn end_after(lines: usize) -> Self {
        Self { line: lines + 1, text: None, column: 0 }
    }

    fn excerpt(self) -> String {
        match self.text {
            None => "(the end of output)".into(),
            Some([]) => "(an empty line)".into(),
            Some(text) => around(text, self.column),
        }
    }
}

impl Mismatch<'_> {
    /// By the output's lines, and by the answer's once the output has ended.
    pub fn is_on_same_line(&self, other: &Self) -> bool {
        self.actual.line == other.actual.line
            && (self.actual.text.is_some() || self.expected.line == other.expected.line)
    }

    fn quote(self) -> Quote {
        let Self { expected, actual } = self;
        let caret = match (expected.text, actual.text) {
            (Some(_), Some(text)) if text.len() > SHORT_LINE => {
                Some(column_around(text, actual.column))
            }
            _ => None,
        };
        Quote {
            answer_line: expected.line,
            output_line: actual.line,
            expected: expected.excerpt(),
            actual: actual.excerpt(),
            caret,
        }
    }
}

impl Difference {
    pub(super) fn new<'a>(
        mut mismatches: impl Iterator<Item = Mismatch<'a>>,
        lines: usize,
    ) -> Self {
        let quotes: Vec<_> = mismatches.by_ref().take(LINES_QUOTED).map(Mismatch::quote).collect();
        let differing_lines = quotes.len() + mismatches.count();
        Self { differing_lines, total_lines: lines.max(differing_lines), quotes }
    }

    pub fn first_answer_line(&self) -> usize {
        self.quotes[0].answer_line
    }

    pub fn first_output_line(&self) -> usize {
        self.quotes[0].output_line
    }

    /// With other words for "expected" and "actual".
    pub fn describe(&self, expected_label: &str, actual_label: &str) -> String {
        let mut lines = Vec::new();
        if self.total_lines > 1 {
            lines.push(self.heading());
        }
        let width = expected_label.len().max(actual_label.len()) + ": ".len();
        let labelled = |label: &str, text: &str| format!("{:width$}{text}", format!("{label}:"));
        for quote in &self.quotes {
            lines.push(format!("line {} differs", quote.output_line));
            lines.push(labelled(expected_label, &quote.expected));
            lines.push(labelled(actual_label, &quote.actual));
            if let Some(column) = quote.caret {
                lines.push(" ".repeat(width + column) + "^");
            }
        }
        lines.join("\n")
    }

    fn heading(&self) -> String {
        let count = format!("{} of {} lines", self.differing_lines, self.total_lines);
        match self.differing_lines {
            1 => format!("{count} differs"),
            ..=LINES_QUOTED => format!("{count} differ"),
            _ => format!("{count} differ; the first {LINES_QUOTED}:"),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe("expected", "actual"))
    }
}
