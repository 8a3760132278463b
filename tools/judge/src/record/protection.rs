//! Which answers came from somewhere better than the solver, as far as their names tell.

use judge_core::cases::Case;
use std::path::Path;

/// Whether the answer of `case`, in the folder `cases`, must stay. `chosen` is `--case`.
pub fn is_protected(case: &Case, cases: &Path, chosen: Option<&str>) -> bool {
    let is_asked_for =
        chosen.is_some_and(|text| has_true_answer(text) || text.to_lowercase().contains("stress"));
    let linked = case.answer_file().and_then(|file| linked_name(file, cases));
    // A new answer is written through a link.
    let leads_to_true_answer = linked.is_some_and(|name| has_true_answer(&name));
    !is_asked_for && (has_true_answer(&case.name) || leads_to_true_answer)
}

/// A sample's answer is the statement's, and that of `stress-N` is a brute force's.
fn has_true_answer(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_from_stress = name.split(['/', '\\']).any(|part| part.starts_with("stress-"));
    is_from_stress || name.contains("sample") || name.contains("example")
}

/// What a link leads to, less the folders that it shares with `cases`.
fn linked_name(file: &Path, cases: &Path) -> Option<String> {
    if !file.is_symlink() {
        return None;
    }
    let target = file.canonicalize().ok()?;
    let cases = cases.canonicalize().ok()?;
    let name = cases.ancestors().find_map(|shared| target.strip_prefix(shared).ok())?;
    Some(name.to_string_lossy().into())
}
