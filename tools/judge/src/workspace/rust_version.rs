//! A release of Rust, such as 1.89.

use serde::Deserialize;
use std::fmt;

/// Its patch releases count as the same, since they take the same programs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct RustVersion {
    pub minor: u32,
}

impl RustVersion {
    /// Of a text such as `1.89.0 (29483883e 2025-08-04)` or `1.89-x86_64-unknown-linux-gnu`.
    pub fn at_start_of(text: &str) -> Option<Self> {
        let minor = text.strip_prefix("1.")?.split(['.', '-', ' ']).next()?;
        Some(Self { minor: minor.parse().ok()? })
    }
}

impl TryFrom<String> for RustVersion {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        Self::at_start_of(&text)
            .filter(|_| is_plain)
            .ok_or("rust must be a version such as \"1.89\"")
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}
