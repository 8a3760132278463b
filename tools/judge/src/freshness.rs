//! Keeps count of the submissions that a command has yet to refresh, so that however it ends, each
//! is current or a line says that it is not.

use crate::report;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

enum Doubt {
    /// The command ended before it could tell.
    Unchecked,
    Stale,
}

static DOUBTED: Mutex<BTreeMap<PathBuf, Doubt>> = Mutex::new(BTreeMap::new());

/// `file` exists, and is in doubt from now on.
pub fn watch(file: PathBuf) {
    doubted().insert(file, Doubt::Unchecked);
}

pub fn mark_stale(file: &Path) {
    if let Some(doubt) = doubted().get_mut(file) {
        *doubt = Doubt::Stale;
    }
}

/// It is current.
pub fn settle(file: &Path) {
    doubted().remove(file);
}

/// Call it as the command ends.
pub fn report_doubts() {
    let mut unchecked = Vec::new();
    for (file, doubt) in std::mem::take(&mut *doubted()) {
        match doubt {
            Doubt::Stale => report::stale(&file),
            Doubt::Unchecked => unchecked.push(file),
        }
    }
    report::not_refreshed(&unchecked);
}

fn doubted() -> MutexGuard<'static, BTreeMap<PathBuf, Doubt>> {
    DOUBTED.lock().unwrap_or_else(PoisonError::into_inner)
}
