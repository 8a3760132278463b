//! Compares output as judges do.

use crate::excerpt::{around, lines};
use std::fmt;

/// The exit code with which a solver refuses its input.
pub const REFUSAL_CODE: i32 = 2;

/// The first line that differs. A side is `None` where its text has ended.
#[derive(Debug)]
pub struct Mismatch {
    line: usize,
    expected: Option<String>,
    actual: Option<String>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let show = |side: &Option<String>| match side.as_deref() {
            None => "(the end of output)".to_owned(),
            Some("") => "(an empty line)".to_owned(),
            Some(text) => text.to_owned(),
        };
        let (expected, actual) = (show(&self.expected), show(&self.actual));
        write!(f, "line {} differs\nexpected: {expected}\nactual:   {actual}", self.line)
    }
}

/// Ignores trailing spaces, final blank lines, the kind of line end and a BOM.
pub fn first_mismatch(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<Mismatch> {
    if expected == actual {
        return None;
    }
    let (mut expected, mut actual) = (significant_lines(expected), significant_lines(actual));
    for line in 1.. {
        let (expected, actual) = (expected.next(), actual.next());
        let columns = match (expected, actual) {
            (None, None) => break,
            (Some(expected), Some(actual)) if expected == actual => None,
            (Some(expected), Some(actual)) => match tolerance {
                Some(tolerance) if tolerance > 0.0 => differing_tokens(expected, actual, tolerance),
                _ => Some([expected.iter().zip(actual).take_while(|(a, b)| a == b).count(); 2]),
            },
            _ => Some([0, 0]),
        };
        if let Some([expected_column, actual_column]) = columns {
            let expected = expected.map(|text| around(text, expected_column));
            let actual = actual.map(|text| around(text, actual_column));
            return Some(Mismatch { line, expected, actual });
        }
    }
    None
}

/// Whether `stderr` contains the text of an `.err` file.
pub fn mentions(stderr: &[u8], text: &[u8]) -> bool {
    let join = |bytes| significant_lines(bytes).collect::<Vec<_>>().join(&b'\n');
    let (stderr, text) = (join(stderr), join(text));
    let text = text.trim_ascii_start();
    text.is_empty() || stderr.windows(text.len()).any(|window| window == text)
}

fn significant_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    lines(bytes.trim_ascii_end()).map(<[u8]>::trim_ascii_end)
}

/// Where the first pair of tokens that do not match starts, on each side.
fn differing_tokens(expected: &[u8], actual: &[u8], tolerance: f64) -> Option<[usize; 2]> {
    let (mut wanted, mut given) = (tokens(expected), tokens(actual));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some((_, a)), Some((_, b))) if a == b || is_close(a, b, tolerance) => {}
            (a, b) => {
                return Some([a.map_or(expected.len(), |a| a.0), b.map_or(actual.len(), |b| b.0)]);
            }
        }
    }
}

fn tokens(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let pieces = line.split(u8::is_ascii_whitespace).scan(0, |column, piece| {
        Some((std::mem::replace(column, *column + piece.len() + 1), piece))
    });
    pieces.filter(|(_, piece)| !piece.is_empty())
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let number = |token| str::from_utf8(token).ok()?.parse().ok().filter(|x: &f64| x.is_finite());
    let (Some(expected), Some(actual)) = (number(expected), number(actual)) else { return false };
    // The epsilon lets an error of exactly the tolerance survive the rounding to binary.
    (expected - actual).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mismatch(expected: &str, actual: &str, tolerance: Option<f64>) -> Option<Mismatch> {
        first_mismatch(expected.as_bytes(), actual.as_bytes(), tolerance)
    }

    #[test]
    fn ignores_what_judges_ignore() {
        for same in ["1 2\n3", "1 2 \t\n3  \n\n \n", "1 2\r\n3\r\n", "1 2\r3\r", "\u{FEFF}1 2\n3"] {
            assert!(mismatch("1 2\n3\n", same, None).is_none(), "{same:?}");
            assert!(mismatch(same, "1 2\n3\n", None).is_none(), "{same:?}");
        }
    }

    #[test]
    fn finds_the_first_line_that_differs() {
        for (actual, line) in [
            ("", 1),
            (" 1 2\n3", 1),
            ("1  2\n3", 1),
            ("1 2 3", 1),
            ("1 2", 2),
            ("1 2\n\n3", 2),
            ("1 2\n3.0", 2),
            ("1 2\n3\n4", 3),
        ] {
            assert_eq!(mismatch("1 2\n3\n", actual, None).unwrap().line, line, "{actual:?}");
        }
    }

    #[test]
    fn shows_a_difference_late_in_a_long_line() {
        for tolerance in [None, Some(1e-6)] {
            let line = |middle| format!("{0}{middle} {0}", "1 ".repeat(9000));
            let shown = mismatch(&line(777), &line(888), tolerance).unwrap().to_string();
            assert!(shown.contains(" 777 ") && shown.contains(" 888 "), "{shown}");
            assert!(shown.len() < 300, "{shown}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        for (expected, actual, matches) in [
            ("0", "0.001", true),
            ("1", "1.001", true),
            ("0", "-0.0011", false),
            ("-5000", "-5005", true),
            ("5000", "5005.1", false),
            ("x 1.0", "x 1", true),
            ("x 1.0", "y 1.0", false),
            ("1 2", "1", false),
            ("1", "1 2", false),
            ("1", "NaN", false),
            ("NaN", "1", false),
            ("inf", "1e308", false),
            ("1e999", "2e999", false),
        ] {
            let matched = mismatch(expected, actual, Some(0.001)).is_none();
            assert_eq!(matched, matches, "{expected} against {actual}");
        }
    }

    #[test]
    fn a_tolerance_of_zero_is_exact() {
        assert!(mismatch("9007199254740993", "9007199254740992", Some(0.0)).is_some());
    }

    #[test]
    fn a_refusal_is_matched_by_part() {
        assert!(mentions(b"line 2: d must be\n", "\u{FEFF}d must\r\n\r\n".as_bytes()));
        assert!(!mentions(b"line 2: d must be\n", b"line 3"));
    }
}
