//! Passes on what one side of an exchange says, and lets it run ahead of its listener.

use super::backlog::Backlog;
use super::exchange::{Exchange, Side};
use crate::platform;
use std::io::{Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

pub struct Relay {
    backlog: Arc<Backlog>,
    /// It is disconnected once the speaker's pipe has ended.
    all_read: Receiver<()>,
}

/// What its two threads share. The listener sees EOF when both have let go of it.
struct Shared {
    exchange: Exchange,
    speaker: Side,
    backlog: Arc<Backlog>,
    to: ChildStdin,
}

impl Relay {
    /// The listener sees EOF only once `delay_eof` is disconnected.
    pub fn start(
        exchange: &Exchange,
        speaker: Side,
        from: ChildStdout,
        to: ChildStdin,
        delay_eof: Option<Receiver<()>>,
    ) -> Self {
        let backlog = Arc::new(Backlog::default());
        let shared =
            Arc::new(Shared { exchange: exchange.clone(), speaker, backlog: backlog.clone(), to });
        let (reading, all_read) = channel();
        let reader = shared.clone();
        thread::spawn(move || {
            reader.take_in(from);
            drop(reading);
        });
        thread::spawn(move || {
            shared.backlog.drain(|piece| shared.deliver(piece));
            if let Some(delay_eof) = delay_eof {
                let _ = delay_eof.recv();
            }
        });
        Self { backlog, all_read }
    }

    /// Whether the speaker must wait for the listener to read.
    pub fn is_full(&self) -> bool {
        self.backlog.is_full()
    }

    /// Waits until the transcript has all that the speaker said.
    pub fn finish(&self, patience: Duration) {
        let _ = self.all_read.recv_timeout(patience);
    }
}

impl Shared {
    fn take_in(&self, mut from: ChildStdout) {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let piece = &buffer[..count];
            self.exchange.transcript().add(self.speaker, piece);
            // To wake the other thread would add half to the time of a query and its reply.
            if self.backlog.is_empty() && platform::has_room(&self.to, count) {
                self.deliver(piece);
            } else {
                self.backlog.push(piece);
            }
        }
        self.exchange.transcript().progress(self.speaker, Instant::now());
        self.backlog.close();
    }

    fn deliver(&self, piece: &[u8]) {
        // A listener that has gone must not break the speaker's pipe.
        let _ = (&self.to).write_all(piece);
        // If the pipe was full, it was the listener that was waited for.
        self.exchange.transcript().progress(self.speaker.other(), Instant::now());
    }
}
