//! Short views of untrusted bytes that are safe to print on a terminal.

use std::fmt::Write;

const WIDTH: usize = 100;
const HEIGHT: usize = 12;
/// It follows a panic, and is no use where the judge removes that variable.
const BACKTRACE_ADVICE: &[u8] = b"note: run with `RUST_BACKTRACE=1`";

/// One line of text, with control characters, invisible ones and invalid bytes spelt out.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' | '\\' => text.push(character),
                _ if !character.is_ascii() && is_visible(character) => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        write!(text, "{}", chunk.invalid().escape_ascii()).expect("a String takes any text");
    }
    text
}

/// A combining mark, such as a Thai vowel, is visible. std escapes one only at a string's start.
fn is_visible(character: char) -> bool {
    format!("a{character}").escape_debug().count() == 2
}

/// The part of a line around the byte at `column`.
pub fn around(line: &[u8], column: usize) -> String {
    let start = excerpt_start(line, column);
    let end = next_boundary(line, start + WIDTH);
    format!("{}{}{}", dots(start > 0), printable(&line[start..end]), dots(end < line.len()))
}

/// How many characters of `around(line, column)` come before that byte.
pub fn column_around(line: &[u8], column: usize) -> usize {
    let start = excerpt_start(line, column);
    let end = next_boundary(line, column).max(start);
    dots(start > 0).len() + printable(&line[start..end]).chars().count()
}

fn excerpt_start(line: &[u8], column: usize) -> usize {
    if column < WIDTH * 3 / 4 { 0 } else { next_boundary(line, column - WIDTH / 2) }
}

/// The first place from `at` on that is not inside a UTF-8 character.
fn next_boundary(line: &[u8], at: usize) -> usize {
    let starts_character = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    // A character has at most three bytes after its first.
    let boundary = (at..at + 4).find(starts_character).unwrap_or(at);
    boundary.min(line.len())
}

fn dots(is_cut: bool) -> &'static str {
    if is_cut { "..." } else { "" }
}

/// Whether `head` shows all of it.
pub fn is_short(bytes: &[u8]) -> bool {
    lines(bytes).enumerate().all(|(index, line)| index < HEIGHT && line.len() <= WIDTH)
}

/// The first lines of a text.
pub fn head(bytes: &[u8]) -> String {
    let mut lines = lines(bytes);
    let mut shown: Vec<_> = lines.by_ref().take(HEIGHT).map(|line| around(line, 0)).collect();
    if lines.next().is_some() {
        shown.push("...".into());
    }
    shown.join("\n")
}

/// The last lines of a text, each in full, since an error message ends with its cause.
pub fn tail(bytes: &[u8]) -> String {
    let end = &bytes[bytes.len().saturating_sub(WIDTH * HEIGHT)..];
    let mut lines: Vec<_> = lines(end.trim_ascii()).collect();
    lines.retain(|line| !line.starts_with(BACKTRACE_ADVICE));
    let skipped = lines.len().saturating_sub(HEIGHT);
    let mut shown = Vec::new();
    if skipped > 0 || end.len() < bytes.len() {
        shown.push("...".into());
    }
    shown.extend(lines[skipped..].iter().map(|line| printable(line)));
    shown.join("\n")
}

/// A whole text, line by line.
pub fn whole(bytes: &[u8]) -> String {
    lines(bytes).map(printable).collect::<Vec<_>>().join("\n")
}

/// A text whole, unless it is too long to read.
pub fn whole_if_small(bytes: &[u8]) -> String {
    if bytes.len() <= 4096 { whole(bytes) } else { head(bytes) }
}

/// Splits at LF, CRLF and CR.
pub fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = match after {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => &[],
        };
        Some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_reaches_the_terminal_as_a_command() {
        let text = ["\x1b[2J\u{202e}\n\"한\\".as_bytes(), b"\xFF"].concat();
        assert_eq!(printable(&text), r#"\u{1b}[2J\u{202e}\n"한\\xff"#);
    }

    #[test]
    fn combining_marks_are_text() {
        for title in ["น้ำแข็ง", "সংখ্যা গুণ"] {
            assert_eq!(printable(title.as_bytes()), title);
        }
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let line = format!("{}X{}", "한".repeat(500), "한".repeat(500));
        let expected = format!("...{}X{}...", "한".repeat(16), "한".repeat(17));
        assert_eq!(around(line.as_bytes(), 1500), expected);
    }

    #[test]
    fn head_and_tail_mark_what_they_leave_out() {
        let text: String = (1..=30).map(|line| format!("{line}\n")).collect();
        assert!(head(text.as_bytes()).ends_with("\n11\n12\n..."));
        assert!(tail(text.as_bytes()).starts_with("...\n19\n20\n"));
        assert_eq!((head(b"a\r\nb\r\n"), tail(b"\na\rb")), ("a\nb".into(), "a\nb".into()));
    }
}
