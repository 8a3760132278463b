//! What a program may use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MB: u64 = 1 << 20;
/// Where no long answer calls for more.
pub const USUAL_OUTPUT: u64 = 64 * MB;

/// Sizes are in bytes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: Option<u64>,
    /// `None` leaves it as the runner's own process has set it.
    pub stack: Option<u64>,
    /// For each of stdout and stderr.
    pub output: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    Memory,
    /// With that limit.
    Output(u64),
}

impl Limits {
    /// The stack may take all of the memory.
    pub fn new(time: Duration, memory: Option<u64>) -> Self {
        Self { time, memory, stack: memory, output: USUAL_OUTPUT }
    }

    /// A right output may be longer than its answer, by its blanks or its digits.
    pub fn with_room_for(self, answer: &[u8]) -> Self {
        Self { output: self.output.max(2 * answer.len() as u64), ..self }
    }
}

pub fn in_kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / 1024.0)
}
