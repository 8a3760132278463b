//! The wording of a refusal.

use std::io::{Error, ErrorKind};

const LONGEST_QUOTE: usize = 40;

/// `field` is `None` for a read without a name, and `found` is `None` at the end of input.
pub fn invalid_input(line: u64, field: Option<&str>, wanted: &str, found: Option<&[u8]>) -> Error {
    let rule = field.map_or("expected".into(), |name| format!("{name} must be"));
    let found = found.map_or("the end of input".into(), quote);
    Error::new(ErrorKind::InvalidData, format!("line {line}: {rule} {wanted}, found {found}"))
}

fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    let dots = if shown.len() < text.len() { "..." } else { "" };
    let is_utf16 = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) || bytes.contains(&0);
    let not_utf8 = if bytes.starts_with(shown.as_bytes()) { "" } else { ", which is not UTF-8" };
    let hint = if is_utf16 { ", which looks like UTF-16: save it as UTF-8" } else { not_utf8 };
    format!("{shown:?}{dots}{hint}")
}
