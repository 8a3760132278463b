//! The wording of a refusal.

use std::io::{Error, ErrorKind};

const LONGEST_QUOTE: usize = 40;

/// `field` is `None` for a read without a name, and `found` is `None` at the end of input.
#[cold]
pub fn invalid_input(line: u64, field: Option<&str>, wanted: &str, found: Option<&[u8]>) -> Error {
    let rule = field.map_or("expected".into(), |name| format!("{name} must be"));
    let found = found.map_or("the end of input".into(), quote);
    let message = format!("line {}: {rule} {wanted}, found {found}", line.max(1));
    Error::new(ErrorKind::InvalidData, message)
}

fn quote(raw: &[u8]) -> String {
    let text = String::from_utf8_lossy(raw);
    let shown = &text[..text.char_indices().nth(LONGEST_QUOTE).map_or(text.len(), |(end, _)| end)];
    let dots = if shown.len() < text.len() { "..." } else { "" };
    let is_utf16 = matches!(raw, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) || raw.contains(&0);
    let not_utf8 = if raw.starts_with(shown.as_bytes()) { "" } else { ", which is not UTF-8" };
    let hint = if is_utf16 { ", which looks like UTF-16: save it as UTF-8" } else { not_utf8 };
    format!("{shown:?}{dots}{hint}")
}
