//! Keeps two processes from using one folder at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

/// Makes `folder`, and waits until no other process holds it. On a file system that has no locks
/// it goes on without one, as Cargo does.
pub fn hold(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    let _ = file.lock();
    Ok(file)
}

/// Whether the file system of `folder` has locks.
pub fn is_supported(folder: &Path) -> bool {
    hold(folder).is_ok_and(|_held| {
        let second = File::open(folder.join("lock"));
        second.is_ok_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)))
    })
}
