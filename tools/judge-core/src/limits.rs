//! What a program may use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MB: u64 = 1 << 20;
/// For each of stdout and stderr.
pub const OUTPUT_LIMIT_MB: u64 = 64;
pub const OUTPUT_LIMIT: u64 = OUTPUT_LIMIT_MB * MB;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    Memory,
    Output,
}
