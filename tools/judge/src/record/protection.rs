//! Which answers must come from somewhere better than the solver, as far as their names tell.

use judge_core::cases::{Case, is_recordable_answer};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// `folder` is the problem's folder of cases.
pub fn is_protected(case: &Case, folder: &Path) -> bool {
    // A new answer is written through any link.
    let file = case.answer_file().or(case.input().ok());
    let linked = file.and_then(|file| linked_name(file, folder));
    has_true_answer(&case.name) || linked.is_some_and(|name| has_true_answer(&name))
}

/// Whether the text of `--case` is this case's name, or else names its kind, as `sample` does.
/// So `sample-1` does not ask for `sample-10`.
pub fn asks_for(text: &str, case: &Case, all: &[Case]) -> bool {
    if all.iter().any(|other| other.name == text) {
        return case.name == text;
    }
    let names_kind = has_true_answer(text) || text.to_lowercase().contains("stress");
    names_kind && case.name.contains(text)
}

/// Where the inputs really are.
pub fn real_inputs(all: &[Case]) -> HashSet<PathBuf> {
    all.iter().flat_map(Case::input).flat_map(Path::canonicalize).collect()
}

/// Whether to replace its answer would change, through a link, a file that is no such answer.
pub fn links_to_other_file(case: &Case, real_inputs: &HashSet<PathBuf>) -> bool {
    let mut targets = case.answers.iter().flat_map(|path| path.canonicalize());
    targets.any(|target| !is_recordable_answer(&target) || real_inputs.contains(&target))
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
