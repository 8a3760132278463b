//! One file has one edition. Where a library has another, the compiler's migration lints find
//! the code whose meaning may change: it is mended if that is trivial, and is a fault otherwise.

use super::locate::{code_of, primary};
use super::recipe::Recipe;
use crate::finding::{Finding, Kind};
use crate::submission_file::FILE;
use anyhow::Result;
use bundler::Edition::{self, E2015, E2018, E2021, E2024};
use bundler::{
    Bundle, IfLet, Library, NewerCall, Text, calls_that_need_2024, if_lets, may_change_meaning,
    module_of,
};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;
use std::ops::Range;

const STEPS: [Step; 2] = [Step { older: E2018, newer: E2021 }, Step { older: E2021, newer: E2024 }];
/// Besides those on the order of drops, only these lints find code that compiles in both editions
/// and behaves differently.
const BEHAVIOUR_LINTS: [&str; 6] = [
    "array_into_iter",
    "boxed_slice_into_iter",
    "never_type_fallback_flowing_into_unsafe",
    "rust_2021_incompatible_closure_captures",
    "rust_2021_incompatible_or_patterns",
    "rust_2021_prelude_collisions",
];
/// The file compiles without their fixes. E0133 is an unsafe operation in an `unsafe fn`.
const NOT_MENDED: [&str; 2] = ["static_mut_refs", "E0133"];

const RULES_OF_2015: &str = "where `TryFrom`, `TryInto` and `FromIterator` need an import from \
                             std, the path of a `use` starts at the file's root unless it has \
                             `crate`, `self` or `super`, and a library cannot export a macro";

/// From one edition to the next.
#[derive(Clone, Copy)]
struct Step {
    older: Edition,
    newer: Edition,
}

/// A text whose libraries cross a step, for the compiler to check in the step's older edition.
struct Crossing {
    step: Step,
    text: Text,
    /// It names the result in the cache.
    name: &'static str,
    places: Vec<Place>,
    /// No lint runs on a text that does not compile. That is then a fault of this library, if any.
    library_to_blame: Option<usize>,
}

/// Where in a `Crossing`'s text one library is.
struct Place {
    /// Among all the libraries.
    index: usize,
    range: Range<usize>,
}

struct Edit {
    range: Range<usize>,
    text: String,
}

/// Mends the libraries, and gives a fault for each place that is left.
pub fn mend(bundle: &mut Bundle, recipe: &Recipe) -> Result<Vec<Finding>> {
    let mut faults = Vec::new();
    for step in STEPS {
        let is_older = |edition| edition <= step.older;
        let crosses = |library: &Library| is_older(library.edition) != is_older(recipe.edition);
        let mut indices = bundle.libraries.iter().positions(crosses).collect_vec();
        let Some(&first) = indices.first() else { continue };
        let needed = indices.iter().flat_map(|&it| &bundle.libraries[it].needs).collect_vec();
        let text = module_of(bundle.libraries.iter().filter(|it| needed.contains(&&it.id)));
        let crossing = Crossing::new(step, text, "libraries", bundle, &indices, Some(first));
        faults.extend(mend_crossing(recipe, &crossing, &mut bundle.libraries)?);

        // A macro's body is checked only where it is called.
        indices.retain(|&index| !bundle.libraries[index].called_macros.is_empty());
        if !indices.is_empty() {
            let text = bundle.text(step.older);
            let body = |index: usize| &bundle.libraries[index].called_macros;
            let risky =
                indices.iter().find(|&&it| may_change_meaning(body(it), text.as_str(), step.older));
            let crossing = Crossing::new(step, text, "macros", bundle, &indices, risky.copied());
            faults.extend(mend_crossing(recipe, &crossing, &mut bundle.libraries)?);
        }
    }
    faults.extend(other_rules_taken(recipe, bundle));
    Ok(faults.into_iter().unique().collect())
}

fn mend_crossing(
    recipe: &Recipe,
    crossing: &Crossing,
    libraries: &mut [Library],
) -> Result<Vec<Finding>> {
    let mut faults = Vec::new();
    let mut edits = Vec::new();
    for diagnostic in lint(recipe, crossing.step, crossing.text.as_str(), crossing.name)? {
        let Some(span) = primary(&diagnostic) else { continue };
        let fault_of = |index: usize, cause| {
            fault(recipe, &libraries[index], &crossing.text, span.line_start, cause)
        };
        if diagnostic.level == DiagnosticLevel::Error {
            let cause = "this line does not compile in the older one, so they cannot be compared";
            let Some(index) = crossing.library_to_blame else { return Ok(Vec::new()) };
            return Ok(vec![fault_of(index, cause)]);
        }
        let Some(&Place { index, .. }) = crossing.library_at(span.byte_start as usize) else {
            continue;
        };
        // The compiler's fixes only lead to a newer edition.
        let is_mendable = libraries[index].edition < recipe.edition
            && !NOT_MENDED.contains(&code_of(&diagnostic));
        if let Some(suggested) = suggested_edits(&diagnostic).filter(|_| is_mendable) {
            edits.extend(suggested);
        } else if changes_meaning(&diagnostic) {
            faults.push(fault_of(index, &diagnostic.message));
        }
    }
    if recipe.edition < E2024 && crossing.step.newer == E2024 {
        faults.extend(guards_held_longer(recipe, crossing, libraries)?);
    }
    crossing.apply(edits, libraries);
    Ok(faults)
}

/// Before 2024, `if let Some(x) = cell.borrow().get(…)` holds the borrow through its `else`.
/// The lint for that misses a guard that is dereferenced, as most are. The lint on tail
/// expressions does not, so a copy of each scrutinee is made the tail of a block with a local.
fn guards_held_longer(
    recipe: &Recipe,
    crossing: &Crossing,
    libraries: &[Library],
) -> Result<Vec<Finding>> {
    let source = crossing.text.as_str();
    let mut probed = String::new();
    let mut copied = 0;
    // Each probe's place in `probed`, with what it would show.
    let mut probes = Vec::new();
    for IfLet { start, line, scrutinee } in if_lets(source) {
        let Some(&Place { index, .. }) = crossing.library_at(start) else { continue };
        probed += &source[copied..start];
        copied = start;
        let block = format!("{{ let _probe = crate::Probe; drop(&({})) }}", &source[scrutinee]);
        let probe = format!("if false {{ {block}; loop {{}} }} else ");
        let cause = "this `if let` holds a temporary through its `else`";
        let fault = fault(recipe, &libraries[index], &crossing.text, line, cause);
        probes.push((probed.len()..probed.len() + probe.len(), fault));
        probed += &probe;
    }
    if probes.is_empty() {
        return Ok(Vec::new());
    }
    probed += &source[copied..];
    probed += "struct Probe; impl Drop for Probe { fn drop(&mut self) {} }";

    let mut diagnostics =
        lint(recipe, crossing.step, &probed, &format!("{}-if-let", crossing.name))?;
    diagnostics.retain(|it| code_of(it) == "tail_expr_drop_order" && changes_meaning(it));
    let spans = diagnostics.iter().flat_map(|it| &it.spans).collect_vec();
    probes.retain(|(range, _)| spans.iter().any(|it| range.contains(&(it.byte_start as usize))));
    Ok(probes.into_iter().map(|(_, fault)| fault).collect())
}

/// No lint tells which rule of a macro a call takes.
fn other_rules_taken(recipe: &Recipe, bundle: &Bundle) -> Vec<Finding> {
    let newer = bundle.libraries.iter().positions(|it| it.edition == E2024).collect_vec();
    if recipe.edition == E2024 || newer.is_empty() {
        return Vec::new();
    }
    let crossing = Crossing::new(STEPS[1], bundle.text(recipe.edition), "", bundle, &newer, None);
    let is_2024 = |offset| crossing.library_at(offset).is_some();
    let mut faults = Vec::new();
    for NewerCall { line, definition } in calls_that_need_2024(crossing.text.as_str(), is_2024) {
        let Some(&Place { index, .. }) = crossing.library_at(definition) else { continue };
        let cause = "before 2024, a macro's `expr` does not match `const { … }` or `_`";
        faults.push(fault(recipe, &bundle.libraries[index], &crossing.text, line, cause));
    }
    faults
}

fn fault(recipe: &Recipe, library: &Library, text: &Text, line: usize, cause: &str) -> Finding {
    let place = text.origin(line).map_or(FILE.into(), ToString::to_string);
    difference(recipe, library, cause).at(place)
}

fn difference(recipe: &Recipe, library: &Library, cause: &str) -> Finding {
    let Library { name, edition, .. } = library;
    let own = recipe.edition;
    let mut ways = Vec::new();
    if own != E2015 && recipe.site.edition_for(*edition) == *edition {
        ways.push(format!("`edition = \"{edition}\"` for the solver"));
    }
    if *edition < own || ways.is_empty() {
        // No library may have 2015, and what compiles in both means the same in 2018.
        ways.push(format!("`edition = \"{}\"` for {name}", own.max(E2018)));
    }
    let remedy = format!("set {}, and remove any older `rust-version`", ways.join(", or "));
    let cause = format!("{name} has edition {edition}, but the file has {own}: {cause}");
    Finding::new(Kind::Fault, cause).with_remedy(remedy)
}

/// For a file with that many errors: the advice, if it has fewer in a library's newer edition, or
/// if its site's edition is not the one that Cargo checks.
pub fn explain(bundle: &Bundle, errors: usize, recipe: &Recipe) -> Result<Option<Finding>> {
    if recipe.edition == E2015 {
        let cause = format!("{} builds in edition 2015, {RULES_OF_2015}", recipe.site);
        return Ok(Some(Finding::new(Kind::Hint, cause)));
    }
    let newest = bundle.libraries.iter().max_by_key(|library| library.edition);
    let Some(library) = newest.filter(|it| it.edition > recipe.edition) else { return Ok(None) };
    let text = bundle.text(library.edition);
    let messages = recipe.check(text.as_str(), library.edition, "newer")?;
    let cause = "the library does not compile in the file's edition";
    Ok((messages.errors().count() < errors).then(|| difference(recipe, library, cause)))
}

fn lint(recipe: &Recipe, step: Step, source: &str, name: &str) -> Result<Vec<Diagnostic>> {
    let Step { older, newer } = step;
    let flags = [&recipe.flags[..], &["--crate-type=lib".into()]].concat();
    let lint = format!("rust-{newer}-compatibility");
    let slot = recipe.cache.join(format!("{name}-{newer}"));
    Ok(recipe.compiler.lint(source, older, &lint, &flags, &slot)?.diagnostics().collect())
}

/// The lints on the order of drops also name any value of a generic type. They count only where
/// their notes point at a destructor: for a tail expression, at two that change places.
fn changes_meaning(diagnostic: &Diagnostic) -> bool {
    let notes = diagnostic.children.iter().filter(|it| it.level == DiagnosticLevel::Note);
    let destructors = notes.filter(|it| !it.spans.is_empty()).unique_by(|it| &it.message).count();
    match code_of(diagnostic) {
        "if_let_rescope" => destructors >= 1,
        "tail_expr_drop_order" => destructors >= 2,
        code => BEHAVIOUR_LINTS.contains(&code),
    }
}

impl Crossing {
    fn new(
        step: Step,
        text: Text,
        name: &'static str,
        bundle: &Bundle,
        indices: &[usize],
        library_to_blame: Option<usize>,
    ) -> Self {
        let place_of = |&index: &usize| {
            let library = bundle.libraries[index].text.as_str();
            let start = text.as_str().find(library)?;
            Some(Place { index, range: start..start + library.len() })
        };
        let places = indices.iter().filter_map(place_of).collect();
        Self { step, text, name, places, library_to_blame }
    }

    fn library_at(&self, offset: usize) -> Option<&Place> {
        self.places.iter().find(|place| place.range.contains(&offset))
    }

    /// From the last edit to the first, so that none moves another. One that overlaps is left out.
    fn apply(&self, mut edits: Vec<Edit>, libraries: &mut [Library]) {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        edits.dedup_by_key(|edit| edit.range.clone());
        let mut untouched_until = usize::MAX;
        for Edit { range, text } in edits.into_iter().rev() {
            if range.end <= untouched_until
                && let Some(place) = self.library_at(range.start)
            {
                let start = place.range.start;
                libraries[place.index].text.mend(range.start - start..range.end - start, &text);
                untouched_until = range.start;
            }
        }
    }
}

/// The compiler's own fix, if it is sure of it and no line moves.
fn suggested_edits(diagnostic: &Diagnostic) -> Option<Vec<Edit>> {
    let is_sure = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    let mut suggestions = diagnostic.children.iter().map(|child| &child.spans);
    let spans = suggestions.find(|spans| !spans.is_empty() && spans.iter().all(is_sure))?;
    spans.iter().map(edit_within_a_line).collect()
}

fn edit_within_a_line(span: &DiagnosticSpan) -> Option<Edit> {
    let text = span.suggested_replacement.clone()?;
    let is_within_a_line = span.line_start == span.line_end && !text.contains('\n');
    // `impl Trait` counts as an expansion, though its text stands in the source as it is.
    let is_in_macro =
        span.expansion.as_ref().is_some_and(|it| !it.macro_decl_name.starts_with("desugaring of"));
    if span.file_name != FILE || !is_within_a_line || is_in_macro {
        return None;
    }
    Some(Edit { range: span.byte_start as usize..span.byte_end as usize, text })
}
