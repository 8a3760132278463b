//! The pauses and the last lines of what a solver and an interactor say.

use super::log::Log;
use crate::excerpt::{around, lines};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

const LINES_SHOWN: usize = 10;
/// Of each turn.
const BYTES_KEPT: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solver,
    Interactor,
}

#[derive(Clone)]
pub struct Exchange(Arc<Mutex<Transcript>>);

pub struct Transcript {
    last_progress: Instant,
    /// The longest that the exchange stood still until the solver moved it on.
    pub longest_solver_pause: Duration,
    pub solver_bytes: u64,
    pub interactor_bytes: u64,
    /// The newest is first.
    turns: VecDeque<Turn>,
    pub log: Log,
}

/// The end of what one side said before the other spoke.
struct Turn {
    speaker: Side,
    text: Vec<u8>,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Solver => Self::Interactor,
            Self::Interactor => Self::Solver,
        }
    }

    /// Both have one width.
    pub fn label(self) -> &'static str {
        match self {
            Self::Solver => "solver:     ",
            Self::Interactor => "interactor: ",
        }
    }
}

impl Exchange {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Transcript {
            last_progress: Instant::now(),
            longest_solver_pause: Duration::ZERO,
            solver_bytes: 0,
            interactor_bytes: 0,
            turns: VecDeque::new(),
            log: Log::default(),
        })))
    }

    pub fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.0.lock().expect("no relay panics")
    }
}

impl Transcript {
    /// `side` wrote, read or ended.
    pub fn progress(&mut self, side: Side, at: Instant) {
        if side == Side::Solver {
            let pause = at.saturating_duration_since(self.last_progress);
            self.longest_solver_pause = self.longest_solver_pause.max(pause);
        }
        self.last_progress = self.last_progress.max(at);
    }

    /// Takes that long off the present pause.
    pub fn excuse(&mut self, time: Duration) {
        self.last_progress = (self.last_progress + time).min(Instant::now());
    }

    pub fn add(&mut self, speaker: Side, said: &[u8]) {
        self.progress(speaker, Instant::now());
        match speaker {
            Side::Solver => self.solver_bytes += said.len() as u64,
            Side::Interactor => self.interactor_bytes += said.len() as u64,
        }
        self.log.add(speaker, said);
        if self.last_speaker() != Some(speaker) {
            self.turns.truncate(LINES_SHOWN);
            self.turns.push_front(Turn { speaker, text: Vec::new() });
        }
        let text = &mut self.turns[0].text;
        text.extend(&said[said.len().saturating_sub(BYTES_KEPT)..]);
        text.drain(..text.len().saturating_sub(BYTES_KEPT));
    }

    pub fn last_speaker(&self) -> Option<Side> {
        self.turns.front().map(|turn| turn.speaker)
    }

    pub fn silence(&self) -> Duration {
        self.last_progress.elapsed()
    }

    pub fn last_lines(&self) -> String {
        let mut all = Vec::new();
        for turn in self.turns.iter().rev() {
            for line in lines(&turn.text) {
                all.push(format!("{}{}", turn.speaker.label(), around(line, 0)));
            }
        }
        all[all.len().saturating_sub(LINES_SHOWN)..].join("\n")
    }
}
