//! File operations that leave nothing half done.

use anyhow::{Context, Result};
use std::path::Path;
use std::{fs, io};
use tempfile::TempDir;

/// A folder outside the workspace that goes when dropped, or on Ctrl-C. A command makes one.
pub fn scratch() -> Result<TempDir> {
    let folder = TempDir::with_prefix("judge-").context("cannot make a temporary folder")?;
    let path = folder.path().to_owned();
    ctrlc::set_handler(move || {
        // Holding stderr keeps the rest of the program from reporting its files' loss.
        let _silence = io::stderr().lock();
        // A second try catches a file that was being made during the first.
        let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_dir_all(&path));
        std::process::exit(130);
    })?;
    Ok(folder)
}

/// Gives `path` its new text in one step, or leaves it as it was.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let staging = TempDir::new_in(path.parent().unwrap_or(path))?;
        let draft = staging.path().join("draft");
        fs::write(&draft, text)?;
        fs::rename(draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A path as short as it can be written from the current folder without `..`.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).ok().filter(|path| !path.as_os_str().is_empty());
    relative.unwrap_or(path).display().to_string()
}
