//! The files in and below a folder of cases.

use crate::excerpt::printable;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Folders of Kattis's and Polygon's packages, whose programs and texts may pair as cases do.
const NO_DATA: [&str; 2] = ["input_validators", "statement-sections"];
const BACKUP_ENDINGS: [&str; 3] = ["~", ".bak", ".orig"];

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

    pub fn is_below(&self, folders: &[&str]) -> bool {
        self.relative.split('/').any(|part| folders.contains(&part))
    }

    /// Whether the words in its path count.
    pub fn may_be_case(&self) -> bool {
        !self.is_below(&NO_DATA) && !BACKUP_ENDINGS.iter().any(|it| self.relative.ends_with(it))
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
