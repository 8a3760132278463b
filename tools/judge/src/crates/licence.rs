//! The comment that credits a crate from a registry or Git.

use super::licence_files::{self, LicenceFile};
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::excerpt::{lines, printable};

/// These ask for no notice.
const PUBLIC_DOMAIN: [&str; 4] = ["0BSD", "CC0-1.0", "MIT-0", "Unlicense"];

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
        let mut files = licence_files::find(package);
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
