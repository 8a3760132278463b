//! A running process, and how near it is to its limits.

use super::job::Run;
use crate::limits::{Limit, Limits};
use crate::platform::{self, Exit, Group, Process};
use anyhow::{Context, Result};
use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};

/// How often the limits are checked.
pub const TICK: Duration = Duration::from_millis(4);

/// Executes jobs as children of this process.
#[derive(Clone, Copy)]
pub enum Local {
    /// It runs several jobs at once, so its other children are not this job's. Ctrl-C reaches them.
    Shared,
    /// It owns every process below it, and stops them when the judge's process goes.
    Supervisor { judge: u32 },
}

pub struct Watched {
    pub process: Process,
    pub start: Instant,
    limits: Limits,
    outputs: Vec<File>,
    peak_bytes: Option<u64>,
    stack_bytes: Option<u64>,
}

impl Local {
    pub fn is_abandoned(self) -> bool {
        match self {
            Self::Shared => false,
            Self::Supervisor { judge } => platform::has_lost_parent(judge),
        }
    }

    pub fn group(self) -> Group {
        match self {
            Self::Shared => platform::own_group(),
            Self::Supervisor { .. } => Group::New,
        }
    }

    /// Kills what a program started and left running. `except` is a child that may go on.
    pub fn kill_strays(self, except: Option<u32>) {
        if let Self::Supervisor { .. } = self {
            platform::kill_family(except);
        }
    }
}

impl Watched {
    /// `outputs` are the files that it writes to.
    pub fn spawn(
        mut command: Command,
        group: Group,
        limits: Limits,
        outputs: Vec<File>,
    ) -> Result<Self> {
        let start = Instant::now();
        let process = Process::spawn(&mut command, group)
            .with_context(|| format!("cannot start {:?}", command.get_program()))?;
        Ok(Self { process, start, limits, outputs, peak_bytes: None, stack_bytes: None })
    }

    pub fn sample_memory(&mut self) {
        self.peak_bytes = self.peak_bytes.max(self.process.resident_bytes());
        // A stack as large as the limit takes the process past it just before the stack overflows.
        // So the process may be stopped before it can say that itself.
        if self.is_too_large() {
            self.stack_bytes = platform::stack_bytes(self.process.child.id());
        }
    }

    fn is_too_large(&self) -> bool {
        self.limits.memory.is_some() && self.peak_bytes > self.limits.memory
    }

    /// `piped` is how many bytes it has written other than to its files.
    pub fn exceeded(&self, time: Duration, piped: u64) -> Option<Limit> {
        let most = self.limits.output;
        let is_too_long = |file: &File| file.metadata().is_ok_and(|it| it.len() > most);
        if self.is_too_large() {
            Some(Limit::Memory)
        } else if piped > most || self.outputs.iter().any(is_too_long) {
            Some(Limit::Output(most))
        } else if time > self.limits.time {
            Some(Limit::Time)
        } else {
            None
        }
    }

    pub fn finish(&mut self, exit: Exit, time: Duration, piped: u64) -> Run {
        self.peak_bytes = self.peak_bytes.max(exit.peak_bytes);
        Run {
            exceeded: self.exceeded(time, piped),
            code: exit.status.code(),
            status: exit.status.to_string(),
            time,
            cpu: exit.cpu,
            system_cpu: exit.system_cpu,
            peak_bytes: self.peak_bytes,
            stack_bytes: self.stack_bytes,
            ..Run::default()
        }
    }
}
