//! Finds the text of a crate's licence, within the crate's own package or repository.

use crate::cargo;
use cargo_metadata::Package;
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// The name of a licence file, or of a folder of them, has a word that starts with one of these.
const NAMES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE"];
/// Files that have such a name and are no licence.
const CODE: [&str; 8] = ["JSON", "PY", "RS", "SH", "TOML", "TPL", "YAML", "YML"];
/// Ends a circle of links.
const MOST_LINKS: usize = 8;

pub struct LicenceFile {
    /// In capitals.
    pub name: String,
    pub text: Vec<u8>,
}

/// Those in the nearest folder that has any.
pub fn find(package: &Package) -> Vec<LicenceFile> {
    let Some(Ok(home)) = package.manifest_path.parent().map(fs::canonicalize) else {
        return Vec::new();
    };
    let top = if cargo::is_git(package.source.as_ref()) { top_of_checkout(&home) } else { &home };
    if let Some(file) = package.license_file().and_then(|path| read(path.as_std_path(), top)) {
        return vec![file];
    }
    for folder in home.ancestors().take_while(|folder| folder.starts_with(top)) {
        let files = candidates(folder).iter().filter_map(|path| read(path, top)).collect_vec();
        if !files.is_empty() {
            return files.into_iter().unique_by(|file| file.text.clone()).collect();
        }
    }
    Vec::new()
}

/// Cargo marks the top of each repository that it checks out. A vendored crate stands alone.
fn top_of_checkout(home: &Path) -> &Path {
    if home.join(".cargo-checksum.json").exists() {
        return home;
    }
    home.ancestors().find(|folder| folder.join(".cargo-ok").exists()).unwrap_or(home)
}

fn candidates(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in entries(folder) {
        let name = upper_case_name(&path);
        let words = name.split(|it: char| !it.is_ascii_alphabetic()).collect_vec();
        if !words.iter().any(|word| NAMES.iter().any(|start| word.starts_with(start))) {
            continue;
        }
        if path.is_file() && !words.last().is_some_and(|last| CODE.contains(last)) {
            found.push(path);
        } else if words.len() == 1 && !path.join("Cargo.toml").exists() {
            found.extend(entries(&path));
        }
    }
    found
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).sorted().collect()
}

/// On Windows, Git leaves a link as a file that holds only its target. No link may leave `top`.
fn read(path: &Path, top: &Path) -> Option<LicenceFile> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        path = path.canonicalize().ok().filter(|path| path.starts_with(top))?;
        let text = fs::read(&path).ok()?.trim_ascii().to_vec();
        if text.iter().any(u8::is_ascii_whitespace) {
            return Some(LicenceFile { name: upper_case_name(&path), text });
        }
        path.pop();
        path.extend(str::from_utf8(&text).ok()?.split('/'));
    }
    None
}

fn upper_case_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}
