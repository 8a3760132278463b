//! What one side of an exchange has said, and the other has yet to read.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};

/// As much as a pipe holds on Kattis.
const CAPACITY: usize = 1 << 20;

#[derive(Default)]
pub struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    pieces: VecDeque<Vec<u8>>,
    bytes: usize,
    is_closed: bool,
}

impl Backlog {
    /// Returns once there is room for more.
    pub fn push(&self, piece: &[u8]) {
        let mut state = self.state();
        state.bytes += piece.len();
        state.pieces.push_back(piece.to_vec());
        drop(state);
        self.changed.notify_one();
        drop(self.wait_while(|state| state.bytes >= CAPACITY));
    }

    pub fn close(&self) {
        self.state().is_closed = true;
        self.changed.notify_one();
    }

    /// Gives each piece to `deliver`, until it is closed. A piece counts until that returns.
    pub fn drain(&self, mut deliver: impl FnMut(&[u8])) {
        loop {
            let mut state = self.wait_while(|state| state.pieces.is_empty() && !state.is_closed);
            let Some(piece) = state.pieces.pop_front() else { return };
            drop(state);
            deliver(&piece);
            self.state().bytes -= piece.len();
            self.changed.notify_one();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.state().bytes == 0
    }

    pub fn is_full(&self) -> bool {
        self.state().bytes >= CAPACITY
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no relay panics")
    }

    fn wait_while(&self, must_wait: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.state(), must_wait).expect("no relay panics")
    }
}
