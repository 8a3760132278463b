//! The wording of a refusal.

use std::io::{Error, ErrorKind};

/// `found` is `None` at the end of input.
pub fn refusal(line: u64, rule: &str, found: Option<&[u8]>) -> Error {
    let found = found.map_or("the end of input".into(), quote);
    Error::new(ErrorKind::InvalidData, format!("line {line}: {rule}, found {found}"))
}

fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let shown: String = text.chars().take(40).collect();
    let dots = if shown.len() < text.len() { "..." } else { "" };
    let hint = match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => ", which is UTF-16: save the input as UTF-8",
        _ if bytes.contains(&0) => ", with a NUL as in UTF-16: save the input as UTF-8",
        _ if !bytes.starts_with(shown.as_bytes()) => ", which is not UTF-8",
        _ => "",
    };
    format!("{shown:?}{dots}{hint}")
}
