//! Passes on what a solver and an interactor say, and keeps the time and the last lines.

use crate::excerpt::{around, lines};
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

const LINES_SHOWN: usize = 10;
const BYTES_KEPT: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solver,
    Interactor,
}

#[derive(Clone)]
pub struct Exchange(Arc<Mutex<Record>>);

/// A silence counts against the side that ends it, since the other was waiting for that side.
pub struct Record {
    last_event: Instant,
    spent: [Duration; 2],
    bytes: [u64; 2],
    turns: VecDeque<(Side, Vec<u8>)>,
}

impl Exchange {
    pub fn new() -> Self {
        let (spent, bytes, turns) = Default::default();
        Self(Arc::new(Mutex::new(Record { last_event: Instant::now(), spent, bytes, turns })))
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().expect("no relay panics")
    }

    /// Copies on a thread. The listener sees the end only once `hold` is disconnected, and what is
    /// returned is disconnected when all has been said.
    pub fn relay(
        &self,
        speaker: Side,
        mut from: impl Read + Send + 'static,
        mut to: impl Write + Send + 'static,
        hold: Option<Receiver<()>>,
    ) -> Receiver<()> {
        let (exchange, (speaking, done)) = (self.clone(), channel());
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                exchange.record().add(speaker, &buffer[..count]);
                // A listener that has gone must not break the speaker's pipe.
                let _ = to.write_all(&buffer[..count]);
            }
            drop(speaking);
            hold.map(|hold| hold.recv())
        });
        done
    }
}

impl Record {
    /// `side` spoke or ended.
    pub fn event(&mut self, side: Side, at: Instant) {
        self.spent[side as usize] += at.saturating_duration_since(self.last_event);
        self.last_event = self.last_event.max(at);
    }

    fn add(&mut self, side: Side, said: &[u8]) {
        self.event(side, Instant::now());
        self.bytes[side as usize] += said.len() as u64;
        if self.last_speaker() != Some(side) {
            self.turns.truncate(LINES_SHOWN);
            self.turns.push_front((side, Vec::new()));
        }
        let turn = &mut self.turns[0].1;
        turn.extend(&said[said.len().saturating_sub(BYTES_KEPT)..]);
        turn.drain(..turn.len().saturating_sub(BYTES_KEPT));
    }

    pub fn last_speaker(&self) -> Option<Side> {
        self.turns.front().map(|turn| turn.0)
    }

    pub fn silence(&self) -> Duration {
        self.last_event.elapsed()
    }

    pub fn spent(&self, side: Side) -> Duration {
        self.spent[side as usize]
    }

    pub fn bytes(&self, side: Side) -> u64 {
        self.bytes[side as usize]
    }

    pub fn last_lines(&self) -> String {
        let all = self.turns.iter().rev().flat_map(|(side, said)| {
            let name = ["solver:    ", "interactor:"][*side as usize];
            lines(said).map(move |line| format!("{name} {}", around(line, 0)))
        });
        let all: Vec<_> = all.collect();
        all[all.len().saturating_sub(LINES_SHOWN)..].join("\n")
    }
}
