//! A file as it was when a submission was made from it.

use judge_core::cache::was_edited_since;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone)]
pub struct Snapshot {
    pub path: PathBuf,
    /// `None` where there was no file.
    pub bytes: Option<Vec<u8>>,
}

impl Snapshot {
    /// Of a file that something else has read since `start`. If it was edited in that time, what
    /// was read is not known, and it counts as changed.
    pub fn since(start: SystemTime, path: &Path) -> Self {
        // Read first, so that an edit between these two lines is noticed.
        let read = fs::read(path).ok();
        let bytes = if was_edited_since(path, start) { None } else { read };
        Self { path: path.into(), bytes }
    }

    pub fn has_changed(&self) -> bool {
        fs::read(&self.path).ok() != self.bytes
    }
}
