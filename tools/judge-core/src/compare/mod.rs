//! Compares an output with the answer.

pub mod hint;

use crate::excerpt::{around, around_with_column, lines};
use crate::settings::{Compare, Settings};
use std::{borrow::Cow, fmt};

/// What a copied web page leaves at the ends of lines.
const WEB_SPACES: [&str; 3] = ["\u{A0}", "\u{200B}", "\u{3000}"];

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub compare: Compare,
    pub ignore_case: bool,
    pub tolerance: Option<f64>,
}

/// The first lines that differ, in the answer and in the output.
#[derive(Debug)]
pub struct Mismatch {
    pub lines: [usize; 2],
    shown: [String; 2],
    /// How far into the output's line to point, if it is long enough to need that.
    caret: Option<usize>,
}

/// A line's number and text, and a column in it. The text is `None` past the end.
type Spot<'a> = (usize, Option<&'a [u8]>, usize);

impl Comparison {
    pub fn of(&Settings { compare, ignore_case, tolerance, .. }: &Settings) -> Self {
        Self { compare, ignore_case, tolerance }
    }

    fn is_same(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
    }

    fn matches(self, expected: &[u8], actual: &[u8]) -> bool {
        self.is_same(expected, actual)
            || self.tolerance.is_some_and(|error| error > 0.0 && is_close(expected, actual, error))
    }
}

impl Mismatch {
    fn at(spots: [Spot; 2]) -> Self {
        const PLAIN_TO_SEE: usize = 8;
        let show = |(_, line, column): Spot| match line {
            None => "(the end of output)".to_owned(),
            Some([]) => "(an empty line)".to_owned(),
            Some(line) => around(line, column),
        };
        let (_, line, column) = spots[1];
        let line = line.filter(|line| line.len() > PLAIN_TO_SEE && spots[0].1.is_some());
        let caret = line.map(|line| around_with_column(line, column).1);
        Self { lines: spots.map(|spot| spot.0), shown: spots.map(show), caret }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [expected, actual] = &self.shown;
        write!(f, "line {} differs\nexpected: {expected}\nactual:   {actual}", self.lines[1])?;
        self.caret.map_or(Ok(()), |column| write!(f, "\n          {:column$}^", ""))
    }
}

/// Always ignores trailing spaces, final blank lines, the kind of line end and a BOM.
pub fn first_mismatch(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Mismatch> {
    if expected == actual {
        return None;
    }
    let spots = match comparison.compare {
        Compare::Lines => differing_lines(expected, actual, comparison),
        Compare::Tokens => {
            differing_tokens(significant_lines(expected), significant_lines(actual), comparison)
        }
    }?;
    match &without_web_spaces(expected) {
        Cow::Borrowed(_) => Some(Mismatch::at(spots)),
        Cow::Owned(cleaned) => first_mismatch(cleaned, actual, comparison),
    }
}

pub fn without_web_spaces(text: &[u8]) -> Cow<'_, [u8]> {
    fn trimmed(mut line: &[u8]) -> &[u8] {
        while let Some(rest) =
            WEB_SPACES.iter().find_map(|space| line.trim_ascii_end().strip_suffix(space.as_bytes()))
        {
            line = rest;
        }
        line
    }
    if text.is_ascii() || lines(text).all(|line| trimmed(line) == line) {
        return text.into();
    }
    lines(text).flat_map(|line| [trimmed(line), b"\n"]).flatten().copied().collect()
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

fn differing_lines<'a>(
    expected: &'a [u8],
    actual: &'a [u8],
    how: Comparison,
) -> Option<[Spot<'a>; 2]> {
    let (mut expected, mut actual) = (significant_lines(expected), significant_lines(actual));
    for number in 1.. {
        let (expected, actual) = (expected.next(), actual.next());
        let columns = match (expected, actual) {
            (None, None) => break,
            (Some(a), Some(b)) if how.is_same(a, b) => continue,
            (Some(a), Some(b)) if how.tolerance > Some(0.0) => {
                let Some(spots) = differing_tokens([a].into_iter(), [b].into_iter(), how) else {
                    continue;
                };
                [
                    spots[0].1.map_or(a.len(), |_| spots[0].2),
                    spots[1].1.map_or(b.len(), |_| spots[1].2),
                ]
            }
            (Some(a), Some(b)) => {
                [a.chunks(1).zip(b.chunks(1)).take_while(|(a, b)| how.is_same(a, b)).count(); 2]
            }
            _ => [0, 0],
        };
        return Some([(number, expected, columns[0]), (number, actual, columns[1])]);
    }
    None
}

/// Where the first pair of tokens that do not match starts, on each side.
fn differing_tokens<'a, Lines: Iterator<Item = &'a [u8]>>(
    expected: Lines,
    actual: Lines,
    how: Comparison,
) -> Option<[Spot<'a>; 2]> {
    let mut sides = [expected, actual].map(|lines| {
        lines.zip(1..).flat_map(|(line, number)| {
            tokens(line).map(move |(column, token)| (token, (number, Some(line), column)))
        })
    });
    let mut spots: [Spot; 2] = [(0, None, 0); 2];
    loop {
        let next = sides.each_mut().map(Iterator::next);
        spots = [0, 1].map(|side| next[side].map_or((spots[side].0 + 1, None, 0), |token| token.1));
        match next {
            [None, None] => return None,
            [Some((a, _)), Some((b, _))] if how.matches(a, b) => {}
            _ => return Some(spots),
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
        first_mismatch(
            expected.as_bytes(),
            actual.as_bytes(),
            Comparison { tolerance, ..Comparison::default() },
        )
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
            assert_eq!(mismatch("1 2\n3\n", actual, None).unwrap().lines[1], line, "{actual:?}");
        }
    }

    #[test]
    fn shows_a_difference_late_in_a_long_line() {
        for tolerance in [None, Some(1e-6)] {
            let line = |middle| format!("{0}{middle} {0}", "1 ".repeat(9000));
            let shown = mismatch(&line(777), &line(888), tolerance).unwrap().to_string();
            assert!(shown.contains(" 777 ") && shown.contains(" 888 "), "{shown}");
            let (quoted, caret) = shown.rsplit_once('\n').unwrap();
            assert!(quoted.len() < 300 && caret.trim() == "^" && caret.len() < 100, "{shown}");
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
    fn tokens_and_case_are_ignored_only_when_asked() {
        let passes = |actual: &str, compare, ignore_case| {
            let comparison = Comparison { compare, ignore_case, tolerance: None };
            first_mismatch(b"YES\n1 2\n", actual.as_bytes(), comparison).is_none()
        };
        assert!(passes(" YES 1\r\n\n\t2", Compare::Tokens, false));
        assert!(
            passes("yes\n1 2", Compare::Lines, true) && passes("Yes 1 2", Compare::Tokens, true)
        );
        assert!(
            !passes("Yes 1 2", Compare::Tokens, false) && !passes("Yes 1 2", Compare::Lines, true)
        );
        assert!(["YES 12", "YES 1", "YES 1 2 3", ""].iter().all(|it| !passes(
            it,
            Compare::Tokens,
            true
        )));
    }

    #[test]
    fn only_the_answer_may_end_its_lines_with_web_spaces() {
        let copied = "1 2\u{A0} \u{200B}\r\n3\n\u{A0}\n";
        assert!(
            mismatch(copied, "1 2\n3", None).is_none() && mismatch(copied, copied, None).is_none()
        );
        assert!(mismatch("1 2\n3", copied, None).is_some());
    }

    #[test]
    fn a_caret_points_at_the_difference_in_a_longer_line() {
        let shown = mismatch("10 20 30 40", "10 20 31 40", None).unwrap().to_string();
        assert!(shown.ends_with("actual:   10 20 31 40\n                 ^"), "{shown}");
    }

    #[test]
    fn a_refusal_is_matched_by_part() {
        assert!(mentions(b"line 2: d must be\n", "\u{FEFF}d must\r\n\r\n".as_bytes()));
        assert!(!mentions(b"line 2: d must be\n", b"line 3"));
    }
}
