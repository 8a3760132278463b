//! Which answers came from somewhere better than the solver, as far as their names tell.

use judge_core::cases::Case;
use std::path::{Path, PathBuf};

/// The answers that `--overwrite` leaves alone.
pub struct Protection<'a> {
    /// The problem's folder of cases.
    folder: PathBuf,
    /// The text of `--case`.
    chosen: Option<&'a str>,
    /// Whether that is a case's whole name, as `sample-1` is though `sample-10` contains it.
    is_whole_name: bool,
}

impl<'a> Protection<'a> {
    pub fn new(folder: PathBuf, cases: &[Case], chosen: Option<&'a str>) -> Self {
        let is_whole_name = cases.iter().any(|case| Some(&*case.name) == chosen);
        Self { folder, chosen, is_whole_name }
    }

    pub fn covers(&self, case: &Case) -> bool {
        // A new answer is written through any link.
        let linked = case.answer_file().and_then(|file| linked_name(file, &self.folder));
        let leads_to_true_answer = linked.is_some_and(|name| has_true_answer(&name));
        (has_true_answer(&case.name) || leads_to_true_answer) && !self.is_asked_for(case)
    }

    fn is_asked_for(&self, case: &Case) -> bool {
        let Some(text) = self.chosen else { return false };
        let has_the_word = has_true_answer(text) || text.to_lowercase().contains("stress");
        has_the_word && (!self.is_whole_name || case.name == text)
    }
}

/// A sample's answer is the statement's, and that of `stress-N` is a brute force's.
fn has_true_answer(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_from_stress = name.split(['/', '\\']).any(|part| part.starts_with("stress-"));
    is_from_stress || name.contains("sample") || name.contains("example")
}

/// Where `file` really is, less the folders that this shares with `cases`.
fn linked_name(file: &Path, cases: &Path) -> Option<String> {
    let target = file.canonicalize().ok()?;
    // The folder of cases may be a link itself.
    let cases = cases.parent()?.canonicalize().ok()?.join(cases.file_name()?);
    let name = cases.ancestors().find_map(|shared| target.strip_prefix(shared).ok())?;
    Some(name.to_string_lossy().into())
}
