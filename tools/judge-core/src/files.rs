//! Writes the user's files whole or not at all, and shows their paths.

use crate::excerpt::printable;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

/// Gives `path` its new contents in one step, or leaves it as it was.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let staging = TempDir::new_in(path.parent().unwrap_or(path))?;
        let draft = staging.path().join("draft");
        fs::write(&draft, contents)?;
        fs::rename(draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A path as short as it can be written from the current folder without `..`.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(relative) if !relative.as_os_str().is_empty() => relative.display().to_string(),
        _ => path.display().to_string(),
    }
}

/// `shown`, safe to print on a terminal.
pub fn path_text(path: &Path) -> String {
    printable(shown(path).as_bytes())
}
