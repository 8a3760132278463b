//! Compares an output with the answer.

mod difference;
pub mod hint;

pub use difference::Difference;

use crate::excerpt::lines;
use crate::settings::{Compare, Settings};
use difference::{Mismatch, Position};
use itertools::Itertools;
use std::borrow::Cow;

const BOM: &str = "\u{FEFF}";
/// What a copied web page leaves at the ends of lines.
const WEB_SPACES: [&str; 3] = ["\u{A0}", "\u{200B}", "\u{3000}"];

/// Every comparison ignores trailing spaces, final blank lines, the kind of line end and a BOM.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub compare: Compare,
    pub ignore_case: bool,
    pub tolerance: Option<f64>,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a [u8],
    position: Position<'a>,
}

impl Comparison {
    pub fn of(settings: &Settings) -> Self {
        Self {
            compare: settings.compare.unwrap_or_default(),
            ignore_case: settings.ignore_case.unwrap_or_default(),
            tolerance: settings.tolerance,
        }
    }

    pub fn matches(self, answer: &[u8], output: &[u8]) -> bool {
        answer == output
            || self.mismatches(answer, output).next().is_none()
            || self.mismatches(&trim_answer(answer), output).next().is_none()
    }

    /// `None` if the output matches.
    pub fn difference(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        if self.matches(answer, output) {
            return None;
        }
        let answer = trim_answer(answer);
        let answer_lines = significant_lines(&answer).count();
        let output_lines = significant_lines(output).count();
        Some(Difference::new(self.mismatches(&answer, output), answer_lines.max(output_lines)))
    }

    /// One for each line that differs.
    fn mismatches<'a>(
        self,
        answer: &'a [u8],
        output: &'a [u8],
    ) -> Box<dyn Iterator<Item = Mismatch<'a>> + 'a> {
        match self.compare {
            Compare::Lines => Box::new(self.line_mismatches(answer, output)),
            Compare::Tokens => Box::new(self.token_mismatches(answer, output)),
        }
    }

    fn line_mismatches<'a>(
        self,
        answer: &'a [u8],
        output: &'a [u8],
    ) -> impl Iterator<Item = Mismatch<'a>> {
        let pairs = significant_lines(answer).zip_longest(significant_lines(output));
        pairs.zip(1..).filter_map(move |(pair, line)| match pair.left_and_right() {
            (Some(expected), Some(actual)) => self.compare_line(line, expected, actual),
            (expected, actual) => Some(Mismatch {
                expected: Position { line, text: expected, column: 0 },
                actual: Position { line, text: actual, column: 0 },
            }),
        })
    }

    fn compare_line<'a>(
        self,
        line: usize,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Option<Mismatch<'a>> {
        if self.is_same_text(expected, actual) {
            return None;
        }
        let at = |text, column| Position { line, text: Some(text), column };
        if self.allowed_error().is_none() {
            let bytes = expected.chunks(1).zip(actual.chunks(1));
            let column = bytes.take_while(|(a, b)| self.is_same_text(a, b)).count();
            return Some(Mismatch { expected: at(expected, column), actual: at(actual, column) });
        }
        for pair in tokens(line, expected).zip_longest(tokens(line, actual)) {
            let (wanted, found) = pair.left_and_right();
            if !self.is_same_token(wanted, found) {
                return Some(Mismatch {
                    expected: wanted.map_or(at(expected, expected.len()), |token| token.position),
                    actual: found.map_or(at(actual, actual.len()), |token| token.position),
                });
            }
        }
        None
    }

    fn token_mismatches<'a>(
        self,
        answer: &'a [u8],
        output: &'a [u8],
    ) -> impl Iterator<Item = Mismatch<'a>> {
        let answer_end = Position::end_after(significant_lines(answer).count());
        let output_end = Position::end_after(significant_lines(output).count());
        let pairs = all_tokens(answer).zip_longest(all_tokens(output));
        let mismatches = pairs.filter_map(move |pair| {
            let (expected, actual) = pair.left_and_right();
            if self.is_same_token(expected, actual) {
                return None;
            }
            Some(Mismatch {
                expected: expected.map_or(answer_end, |token| token.position),
                actual: actual.map_or(output_end, |token| token.position),
            })
        });
        mismatches.dedup_by(Mismatch::is_on_same_line)
    }

    /// `None` stands for a token that is missing.
    fn is_same_token(self, expected: Option<Token>, actual: Option<Token>) -> bool {
        let (Some(expected), Some(actual)) = (expected, actual) else { return false };
        self.is_same_text(expected.text, actual.text)
            || self.allowed_error().is_some_and(|error| is_close(expected.text, actual.text, error))
    }

    fn is_same_text(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
    }

    /// A tolerance of 0 compares text, since large integers would be rounded to one float.
    fn allowed_error(self) -> Option<f64> {
        self.tolerance.filter(|&tolerance| tolerance > 0.0)
    }
}

/// An answer without what editors and web pages add: a BOM, and odd spaces at its lines' ends.
pub fn trim_answer(answer: &[u8]) -> Cow<'_, [u8]> {
    let answer = without_bom(answer);
    if answer.is_ascii() || lines(answer).all(|line| trim_web_spaces(line) == line) {
        return answer.into();
    }
    let mut trimmed = Vec::new();
    for line in lines(answer) {
        trimmed.extend(trim_web_spaces(line));
        trimmed.push(b'\n');
    }
    trimmed.into()
}

/// Whether `stderr` contains `text`, whatever their line ends.
pub fn mentions(stderr: &[u8], text: &[u8]) -> bool {
    let stderr = significant_lines(stderr).collect_vec().join(&b'\n');
    let text = significant_lines(text).collect_vec().join(&b'\n');
    let text = text.trim_ascii_start();
    text.is_empty() || stderr.windows(text.len()).any(|window| window == text)
}

fn trim_web_spaces(mut line: &[u8]) -> &[u8] {
    loop {
        let text = line.trim_ascii_end();
        match WEB_SPACES.iter().find_map(|space| text.strip_suffix(space.as_bytes())) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(BOM.as_bytes()).unwrap_or(text)
}

fn significant_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(without_bom(text).trim_ascii_end()).map(<[u8]>::trim_ascii_end)
}

fn all_tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    significant_lines(text).zip(1..).flat_map(|(text, line)| tokens(line, text))
}

fn tokens(line: usize, line_text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut column = 0;
    let pieces = line_text.split(u8::is_ascii_whitespace).map(move |text| {
        let position = Position { line, text: Some(line_text), column };
        column += text.len() + 1;
        Token { text, position }
    });
    pieces.filter(|token| !token.text.is_empty())
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let (Some(expected), Some(actual)) = (finite_number(expected), finite_number(actual)) else {
        return false;
    };
    // The epsilon lets an error of exactly the tolerance survive the rounding to binary.
    (expected - actual).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
}

fn finite_number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests;
