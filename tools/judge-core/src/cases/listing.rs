//! The files in and below a folder of cases.

use super::sides::Sides;
use super::words::{self, REFUSAL};
use crate::excerpt::printable;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const PROGRAM_EXTENSIONS: &str = "bat build c cc class cpp cs ctd cxx exe go h hpp hs jar java \
                                      js kt makefile ml o pas php pl ps1 py pyc rb rs run sh ts viva";
/// Those of documents and of backups.
pub const DOCUMENT_EXTENSIONS: &str = "desc doc docx download hint htm html jpg license md pdf png \
                                       readme rst statement svg tex toml typ yaml yml bak old orig";
/// Whole names, which are those of cases only in twin folders.
const PROJECT_FILES: [&str; 3] = ["license", "makefile", "readme"];
/// How the names of a Kattis package's folders of programs end. Its scripts have no extension.
const PROGRAM_FOLDERS: [&str; 3] = ["_validator/", "_validators/", "_visualizer/"];
/// Folders of a Kattis package whose files test its validators, and not a solver.
pub const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

pub struct ListedFile {
    pub path: PathBuf,
    /// Its path within the folder, as printable text with `/`.
    pub relative: String,
}

/// What is in and below a folder, but for hidden files.
pub struct Listing {
    pub files: Vec<ListedFile>,
    /// By their paths within the folder.
    pub folders: Vec<String>,
}

impl ListedFile {
    pub fn extension(&self) -> String {
        words::extension(&self.relative)
    }

    fn is_data(&self, sides: &Sides) -> bool {
        let (folder, name) = words::folder_and_name(&self.relative);
        if name.ends_with('~') {
            return false;
        }
        let extension = self.extension();
        if extension.is_empty() {
            let is_project_file = PROJECT_FILES.iter().any(|it| it.eq_ignore_ascii_case(name));
            let is_script = PROGRAM_FOLDERS.iter().any(|ending| folder.contains(ending));
            return sides.by_folder(&self.relative).is_some() || !(is_project_file || is_script);
        }
        let is_among = |list: &str| list.split(' ').contains(extension.as_str());
        // The `c` of `task.in.c` is the name of a case.
        let is_case_name = matches!(words::extension(words::stem(name)).as_str(), "in" | "out");
        let is_program = is_among(PROGRAM_EXTENSIONS) && !is_case_name;
        !is_program && !is_among(DOCUMENT_EXTENSIONS)
    }
}

/// A folder that does not exist is empty.
pub fn list(folder: &Path) -> Result<Listing> {
    let mut folders = Vec::new();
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
        if is_folder {
            folders.push(relative.clone());
        }
        let file = ListedFile { path: entry.into_path(), relative };
        // A folder named like a case's file is a mistake, which `Case::open` reports.
        if !is_folder || matches!(file.extension().as_str(), "in" | "out" | "err") {
            files.push(file);
        }
    }
    Ok(Listing { files, folders })
}

/// Takes out the files that are in no case, whatever the words in their paths.
pub fn set_aside(
    files: &mut Vec<ListedFile>,
    sides: &Sides,
    is_interactive: bool,
) -> Vec<ListedFile> {
    let is_package = is_interactive || files.iter().any(|file| file.extension() == "ans");
    // A case that has an `.err` is the user's own.
    let refusals = files.iter().filter(|file| file.extension() == REFUSAL);
    let own: HashSet<String> =
        refusals.map(|file| words::stem(&file.relative).to_owned()).collect();
    let tests_validator = |file: &ListedFile| {
        let (folder, _) = words::folder_and_name(&file.relative);
        let is_below = folder.split('/').any(|part| VALIDATOR_TESTS.contains(&part));
        is_package && is_below && !own.contains(words::stem(&file.relative))
    };
    files.extract_if(.., |file| !file.is_data(sides) || tests_validator(file)).collect()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
