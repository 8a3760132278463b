//! Tells when an interactor is working, as opposed to waiting for the solver.

use crate::platform::Process;
use std::time::{Duration, Instant};

/// Long enough for a busy process to show in a clock that counts hundredths of a second.
const INTERVAL: Duration = Duration::from_millis(100);
/// The least CPU time in an interval that is work, and not a runtime's idle threads.
const LEAST_WORK: Duration = Duration::from_millis(10);

pub struct Effort {
    pub cpu: Duration,
    /// By the clock, which is more than `cpu` on a busy machine.
    pub time_at_work: Duration,
    last_sample: Instant,
}

impl Effort {
    pub fn new() -> Self {
        Self { cpu: Duration::ZERO, time_at_work: Duration::ZERO, last_sample: Instant::now() }
    }

    /// How long it has worked since the last call that said so.
    pub fn sample(&mut self, process: &Process) -> Duration {
        let interval = self.last_sample.elapsed();
        if interval < INTERVAL {
            return Duration::ZERO;
        }
        self.last_sample += interval;
        let before = self.cpu;
        self.cpu = process.cpu_time().unwrap_or_default().max(before);
        if self.cpu - before < LEAST_WORK {
            return Duration::ZERO;
        }
        self.time_at_work += interval;
        interval
    }
}
