//! File operations that leave nothing half done.

use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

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
