//! The comment that credits a crate from a registry or Git.

use crate::cargo;
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::excerpt::{lines, printable};
use std::fs;
use std::path::{Path, PathBuf};

/// These ask for no notice.
const PUBLIC_DOMAIN: [&str; 4] = ["0BSD", "CC0-1.0", "MIT-0", "Unlicense"];
/// How the names of licence files start.
const FILE_NAMES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE"];

/// Empty for a crate by path, which is the user's own.
pub fn notice(package: &Package) -> String {
    if package.source.is_none() {
        return String::new();
    }
    let licence = package.license.as_deref();
    let heading = format!(
        "{} {}, licence: {}",
        package.name,
        package.version,
        licence.unwrap_or("not named")
    );
    let mut text = heading.into_bytes();
    let choices = licence.map(choices).unwrap_or_default();
    if !choices.iter().any(|choice| PUBLIC_DOMAIN.contains(choice)) {
        let mut files = licence_files(package);
        // Given the choice, the MIT licence is by far the shortest.
        if choices.contains(&"MIT") && files.iter().any(|file| is_mit(file)) {
            files.retain(|file| is_mit(file));
        }
        if files.is_empty() {
            let authors = package.authors.iter().map(|author| format!("\nby {author}")).join("");
            text.extend(format!("\nIts package holds no licence text.{authors}").bytes());
        }
        for file in files {
            text.extend(b"\n\n");
            text.extend(fs::read(file).unwrap_or_default().trim_ascii());
        }
    }
    lines(&text).map(comment).collect()
}

/// The licences of which the user may pick any one.
fn choices(expression: &str) -> Vec<&str> {
    if expression.contains(" AND ") {
        return Vec::new();
    }
    let choices = expression.split(" OR ").flat_map(|part| part.split('/'));
    choices.map(|choice| choice.trim_matches([' ', '(', ')'])).collect()
}

fn licence_files(package: &Package) -> Vec<PathBuf> {
    if let Some(file) = package.license_file() {
        return vec![file.into()];
    }
    // In a Git repository they may be further up. Cargo marks the top of each copy that it makes.
    for folder in package.manifest_path.as_std_path().ancestors().skip(1) {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_licence = |path: &PathBuf| {
            path.is_file()
                && FILE_NAMES.iter().any(|start| upper_case_name(path).starts_with(start))
        };
        let files = paths.filter(is_licence).sorted().collect_vec();
        let is_git = cargo::is_git(package.source.as_ref());
        if !files.is_empty() || !is_git || folder.join(".cargo-ok").exists() {
            return files;
        }
    }
    Vec::new()
}

fn is_mit(file: &Path) -> bool {
    upper_case_name(file).contains("MIT")
}

fn upper_case_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

fn comment(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line).replace(['\t', '\x0C'], " ");
    format!("// {}", printable(text.as_bytes())).trim_end().to_owned() + "\n"
}
