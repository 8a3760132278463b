//! Text that knows where each of its lines came from.

use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<Path>,
    pub line: usize,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Text {
    string: String,
    /// One for each line begun. `None` is a line that the bundler wrote.
    origins: Vec<Option<Origin>>,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn push(&mut self, text: &str) {
        self.push_lines(text, |_| None);
    }

    /// Adds a piece of `file` that starts on `line`.
    pub fn copy(&mut self, text: &str, file: &Arc<Path>, line: usize) {
        self.push_lines(text, |offset| Some(Origin { file: file.clone(), line: line + offset }));
    }

    pub fn append(&mut self, other: &Self) {
        self.push_lines(&other.string, |offset| other.origins[offset].clone());
    }

    /// `origin` is given each line's index within `text`.
    fn push_lines(&mut self, text: &str, origin: impl Fn(usize) -> Option<Origin>) {
        for (offset, line) in text.split_inclusive('\n').enumerate() {
            if self.string.is_empty() || self.string.ends_with('\n') {
                self.origins.push(None);
            }
            // A line that is made of pieces takes the origin of the first that has one.
            if let Some(slot @ None) = self.origins.last_mut() {
                *slot = origin(offset);
            }
            self.string += line;
        }
    }

    /// Drops the empty lines at either end, and ends the last line.
    pub fn trimmed(&self) -> Self {
        let skipped = self.string.len() - self.string.trim_start_matches('\n').len();
        let mut text = Self::default();
        text.push_lines(self.string.trim_matches('\n'), |at| self.origins[skipped + at].clone());
        if !text.string.is_empty() {
            text.push("\n");
        }
        text
    }

    /// `part` is given where each line starts, and the line, whose end it must keep.
    pub fn map_lines(&self, part: impl Fn(usize, &str) -> &str) -> Self {
        let mut string = String::new();
        let mut start = 0;
        for line in self.string.split_inclusive('\n') {
            string += part(start, line);
            start += line.len();
        }
        Self { string, origins: self.origins.clone() }
    }

    /// Changes a part of one line.
    pub fn mend(&mut self, range: std::ops::Range<usize>, text: &str) {
        self.string.replace_range(range, text);
    }

    /// Lines count from 1.
    pub fn origin(&self, line: usize) -> Option<&Origin> {
        self.origins.get(line.checked_sub(1)?)?.as_ref()
    }

    /// The bytes that each file adds, largest first.
    pub fn shares(&self) -> Vec<(&Path, usize)> {
        let mut shares = BTreeMap::<&Path, usize>::new();
        for (origin, line) in self.origins.iter().zip(self.string.split_inclusive('\n')) {
            if let Some(origin) = origin {
                *shares.entry(&origin.file).or_default() += line.len();
            }
        }
        shares.into_iter().sorted_by_key(|&(_, bytes)| Reverse(bytes)).collect()
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Self {
        let mut text = Self::default();
        text.push(string);
        text
    }
}
