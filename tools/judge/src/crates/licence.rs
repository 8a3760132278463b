//! The comment that credits a crate from a registry or Git.

use crate::cargo;
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::excerpt::{lines, printable};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// These ask for no notice.
const PUBLIC_DOMAIN: [&str; 4] = ["0BSD", "CC0-1.0", "MIT-0", "Unlicense"];
/// The name of a licence file, or of a folder of them, holds one of these.
const NAMES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE"];
/// Files that have such a name and are no licence.
const CODE: [&str; 8] = [".JSON", ".PY", ".RS", ".SH", ".TOML", ".TPL", ".YAML", ".YML"];

struct LicenceFile {
    /// In capitals.
    name: String,
    text: Vec<u8>,
}

#[derive(Default)]
pub struct Notice {
    pub comment: String,
    /// Why the comment may not be what the crate's authors ask for.
    pub warning: Option<String>,
}

/// Empty for a crate by path, which is the user's own.
pub fn notice(package: &Package) -> Notice {
    if package.source.is_none() {
        return Notice::default();
    }
    let Package { name, version, license: licence, .. } = package;
    let named = licence.as_deref().unwrap_or("not named");
    let mut text = format!("{name} {version}, licence: {named}").into_bytes();
    let mut warning = None;
    let choices = licence.as_deref().map(choices).unwrap_or_default();
    if !choices.iter().any(|choice| PUBLIC_DOMAIN.contains(choice)) {
        let mut files = find_files(package).unwrap_or_default();
        // Given the choice, the MIT licence is by far the shortest.
        if choices.contains(&"MIT") && files.iter().any(is_mit) {
            files.retain(is_mit);
        }
        if files.is_empty() {
            let authors = package.authors.iter().map(|author| format!("\nby {author}")).join("");
            text.extend(format!("\nIts package holds no licence text.{authors}").bytes());
            warning = Some(match licence {
                Some(_) => {
                    format!("{name} has no text of its licence, {named}, so the file lacks it")
                }
                None => format!("{name} has no licence, so you may have no right to submit it"),
            });
        }
        for file in files {
            text.extend(b"\n\n");
            text.extend(file.text);
        }
    }
    Notice { comment: lines(&text).map(comment).collect(), warning }
}

/// The one that the manifest names, or else those in the nearest folder of its repository.
fn find_files(package: &Package) -> Option<Vec<LicenceFile>> {
    let home = &package.manifest_path.parent()?.canonicalize().ok()?;
    // A vendored crate stands alone.
    let is_checked_out =
        cargo::is_git(package.source.as_ref()) && !home.join(".cargo-checksum.json").exists();
    let top = if is_checked_out { top_of_checkout(home) } else { home };
    if let Some(file) = package.license_file().and_then(|path| read(path.as_std_path(), top)) {
        return Some(vec![file]);
    }
    for folder in home.ancestors().take_while(|folder| folder.starts_with(top)) {
        let files = candidates(folder).iter().filter_map(|path| read(path, top)).collect_vec();
        if !files.is_empty() {
            return Some(files.into_iter().unique_by(|file| file.text.clone()).collect());
        }
    }
    None
}

/// Cargo marks the top of each repository that it checks out.
fn top_of_checkout(home: &Path) -> &Path {
    home.ancestors().find(|folder| folder.join(".cargo-ok").exists()).unwrap_or(home)
}

fn candidates(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(2).sort_by_file_name().into_iter();
    let wanted = entries.filter_entry(|entry| {
        let name = upper_case_name(entry.path());
        let is_named = NAMES.iter().any(|word| name.contains(word));
        let is_code = CODE.iter().any(|extension| name.ends_with(extension));
        let is_crate = entry.path().join("Cargo.toml").exists();
        (is_named || entry.depth() == 2) && !is_code && !is_crate
    });
    wanted.flatten().map(|entry| entry.into_path()).collect()
}

/// No link may leave `top`. On Windows, Git leaves a link as a file of one word, its target.
fn read(path: &Path, top: &Path) -> Option<LicenceFile> {
    let path = path.canonicalize().ok().filter(|path| path.starts_with(top))?;
    let text = fs::read(&path).ok()?.trim_ascii().to_vec();
    text.contains(&b' ').then(|| LicenceFile { name: upper_case_name(&path), text })
}

fn upper_case_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

/// The licences of which the user may pick any one.
fn choices(expression: &str) -> Vec<&str> {
    if expression.contains(" AND ") {
        return Vec::new();
    }
    let choices = expression.split(" OR ").flat_map(|part| part.split('/'));
    choices.map(|choice| choice.trim_matches([' ', '(', ')'])).collect()
}

fn is_mit(file: &LicenceFile) -> bool {
    file.name.split(|it: char| !it.is_ascii_alphabetic()).any(|word| word == "MIT")
}

fn comment(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line).replace(['\t', '\x0C'], " ");
    format!("// {}", printable(text.as_bytes())).trim_end().to_owned() + "\n"
}
