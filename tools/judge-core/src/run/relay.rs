//! Passes on what one side of an exchange says.

use super::exchange::{Exchange, Side};
use crate::platform;
use std::io::{Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

/// As much as a pipe holds on Kattis.
const CAPACITY: i32 = 1 << 20;

pub struct Relay {
    is_writing: Arc<AtomicBool>,
    /// It is disconnected once the speaker's pipe has ended.
    all_read: Receiver<()>,
}

impl Relay {
    /// The listener sees EOF only once `delay_eof` is disconnected.
    pub fn start(
        exchange: Exchange,
        speaker: Side,
        mut from: ChildStdout,
        mut to: ChildStdin,
        delay_eof: Option<Receiver<()>>,
    ) -> Self {
        platform::widen_pipe(&to, CAPACITY);
        let is_writing = Arc::new(AtomicBool::new(false));
        let (reading, all_read) = channel();
        let relay = Self { is_writing: is_writing.clone(), all_read };
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                exchange.transcript().add(speaker, &buffer[..count]);
                is_writing.store(true, Ordering::Relaxed);
                // A listener that has gone must not break the speaker's pipe.
                let _ = to.write_all(&buffer[..count]);
                is_writing.store(false, Ordering::Relaxed);
                // If the pipe was full, it was the listener that was waited for.
                exchange.transcript().progress(speaker.other(), Instant::now());
            }
            exchange.transcript().progress(speaker, Instant::now());
            drop(reading);
            if let Some(delay_eof) = delay_eof {
                let _ = delay_eof.recv();
            }
        });
        relay
    }

    /// In a stall, whether the speaker must wait for the listener to read.
    pub fn is_full(&self) -> bool {
        self.is_writing.load(Ordering::Relaxed)
    }

    /// Waits until the transcript has all that the speaker said.
    pub fn finish(&self, patience: Duration) {
        let _ = self.all_read.recv_timeout(patience);
    }
}
