//! The files in and below a folder of cases.

use crate::excerpt::printable;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct ListedFile {
    pub path: PathBuf,
    /// Its path within the folder, as printable text with `/`.
    pub relative: String,
}

impl ListedFile {
    /// In lower case, and empty if there is none.
    pub fn extension(&self) -> String {
        match self.relative.rsplit_once('.') {
            Some((_, extension)) => extension.to_ascii_lowercase(),
            None => String::new(),
        }
    }

    /// `relative` without the extension.
    pub fn stem(&self) -> &str {
        match self.relative.rsplit_once('.') {
            Some((stem, _)) => stem,
            None => &self.relative,
        }
    }
}

/// Leaves out hidden files. A folder that does not exist has none.
pub fn list(folder: &Path) -> Result<Vec<ListedFile>> {
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        let entry = match entry {
            Ok(entry) => entry,
            // An editor's lock file is a hidden link that leads nowhere.
            Err(error) if !folder.exists() || error.path().is_some_and(is_hidden) => continue,
            Err(error) => bail!("cannot list the cases: {error}"),
        };
        let parts = entry.path().strip_prefix(folder)?.iter();
        let relative = parts.map(|part| printable(part.as_encoded_bytes())).join("/");
        let is_folder = entry.file_type().is_dir();
        let file = ListedFile { path: entry.into_path(), relative };
        // A folder named like a case's file is a mistake, which `Case::open` reports.
        if !is_folder || matches!(file.extension().as_str(), "in" | "out" | "err") {
            files.push(file);
        }
    }
    Ok(files)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
