//! A running process, and how near it is to its limits.

use super::Run;
use crate::limits::{Limit, Limits, MB, OUTPUT_LIMIT_MB};
use crate::platform::{self, Exit, Group, Process};
use anyhow::{Context, Result};
use std::time::{Duration, Instant};
use std::{fs::File, process::Command};

/// How often the limits are checked.
pub const TICK: Duration = Duration::from_millis(4);

pub struct Watched {
    pub process: Process,
    pub start: Instant,
    limits: Limits,
    outputs: Vec<File>,
    last_sample: Option<u64>,
    peak_bytes: Option<u64>,
}

impl Watched {
    pub fn spawn(
        mut command: Command,
        group: Group,
        limits: Limits,
        outputs: Vec<File>,
    ) -> Result<Self> {
        let start = Instant::now();
        let process = Process::spawn(&mut command, group);
        let process =
            process.with_context(|| format!("cannot start {:?}", command.get_program()))?;
        Ok(Self { process, start, limits, outputs, last_sample: None, peak_bytes: None })
    }

    /// Measures its memory now. `except` is another child, which does not count.
    pub fn sample(&mut self, except: Option<u32>) {
        if self.limits.memory.is_some() {
            // One sample may count a page twice, if it falls just as a process starts or ends.
            let sample = platform::resident_bytes(self.process.child.id(), except);
            self.peak_bytes = self.peak_bytes.max(sample.min(self.last_sample));
            self.last_sample = sample;
        }
    }

    /// `piped` is how much it has written other than to its files.
    pub fn exceeded(&self, time: Duration, piped: u64) -> Option<Limit> {
        let sizes = self.outputs.iter().filter_map(|file| Some(file.metadata().ok()?.len()));
        let limits = [
            (Limit::Memory, self.limits.memory.is_some_and(|limit| self.peak_bytes > Some(limit))),
            (Limit::Output, sizes.chain([piped]).any(|size| size > OUTPUT_LIMIT_MB * MB)),
            (Limit::Time, time > self.limits.time),
        ];
        limits.into_iter().find_map(|(limit, is_exceeded)| is_exceeded.then_some(limit))
    }

    pub fn finish(&mut self, exit: Exit, time: Duration, piped: u64) -> Run {
        self.peak_bytes = self.peak_bytes.max(exit.peak_bytes);
        Run {
            exceeded: self.exceeded(time, piped),
            exit: exit.status,
            code: exit.status.code(),
            status: exit.status.to_string(),
            time,
            cpu: exit.cpu,
            peak_bytes: self.peak_bytes,
            ..Run::default()
        }
    }
}
