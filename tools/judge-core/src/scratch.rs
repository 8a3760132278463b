//! Files in a temporary folder. A failure there is the judge's, and never the solver's.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Debug, thiserror::Error)]
#[error("cannot write in the folder {0}")]
pub struct CannotWrite(pub PathBuf);

/// A new file, even if one has that name: to empty the old one would make ext4 wait for the disk.
pub fn create(folder: &Path, name: &str) -> Result<File> {
    let _ = fs::remove_file(folder.join(name));
    File::create(folder.join(name)).with_context(|| CannotWrite(folder.into()))
}

pub fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    create(folder, name)?.write_all(bytes).with_context(|| CannotWrite(folder.into()))?;
    Ok(folder.join(name))
}

/// Fails if the disk is full, which any program that writes there will have suffered from.
pub fn check_room(folder: &Path) -> Result<()> {
    let probe = write(folder, "probe", &[1; 1 << 16])?;
    Ok(fs::remove_file(probe)?)
}

/// For a program to run in, where it meets neither the judge's files nor an earlier run's.
pub fn empty_folder(parent: &Path, name: &str) -> Result<PathBuf> {
    let folder = parent.join(name);
    // Few programs leave a file, and a new folder for each run would slow a tiny case by a fifth.
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(folder);
    }
    let renew = || {
        if folder.exists() {
            // It is moved away first, since what a program leaves may be impossible to remove.
            let bin = TempDir::new_in(parent)?;
            fs::rename(&folder, bin.path().join(name))?;
        }
        fs::create_dir(&folder)
    };
    renew().with_context(|| CannotWrite(parent.into()))?;
    Ok(folder)
}
