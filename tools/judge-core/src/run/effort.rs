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
    last_reading: Duration,
}

impl Effort {
    pub fn new() -> Self {
        Self {
            cpu: Duration::ZERO,
            time_at_work: Duration::ZERO,
            last_sample: Instant::now(),
            last_reading: Duration::ZERO,
        }
    }

    /// Once an interval has passed: its length, if the process worked in it. Otherwise zero.
    pub fn sample(&mut self, process: &Process) -> Duration {
        let interval = self.last_sample.elapsed();
        if interval < INTERVAL {
            return Duration::ZERO;
        }
        self.last_sample += interval;
        // A reading falls when a thread or a child takes its share away.
        let reading = process.cpu_time().unwrap_or_default();
        let gain = reading.saturating_sub(self.last_reading);
        self.last_reading = reading;
        self.cpu += gain;
        if gain < LEAST_WORK {
            return Duration::ZERO;
        }
        self.time_at_work += interval;
        interval
    }
}
