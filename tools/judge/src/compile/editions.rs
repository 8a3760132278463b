//! One file has one edition. Where a library has another, the compiler's migration lints find
//! the code whose meaning may change: it is mended if that is trivial, and named otherwise.

use super::compiler::Compiler;
use super::locate::{code_of, primary};
use super::submission::FILE;
use anyhow::Result;
use bundler::Edition::{self, E2018, E2021, E2024};
use bundler::{Library, Text, module_of};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;
use std::ops::Range;
use std::path::PathBuf;

const STEPS: [Step; 2] = [Step { older: E2018, newer: E2021 }, Step { older: E2021, newer: E2024 }];
/// These change what compiles quietly, and never what it does. E0133 is an unsafe operation in an
/// `unsafe fn`.
const HARMLESS: [&str; 2] = ["static_mut_refs", "E0133"];

pub struct Reconciler<'a> {
    /// The file's.
    pub edition: Edition,
    pub compiler: &'a Compiler,
    pub flags: &'a [String],
    pub cache: PathBuf,
}

/// From one edition to the next.
#[derive(Clone, Copy)]
struct Step {
    older: Edition,
    newer: Edition,
}

/// Some libraries in one text, for the compiler to check.
struct Checked {
    text: Text,
    /// Their indices among all the libraries.
    indices: Vec<usize>,
    /// Where each starts in `text`.
    starts: Vec<usize>,
}

struct Edit {
    range: Range<usize>,
    text: String,
}

impl Reconciler<'_> {
    /// Mends the libraries, and gives a warning for each place that is left.
    pub fn reconcile(&self, libraries: &mut [Library]) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for step in STEPS {
            warnings.extend(self.take_step(step, libraries)?);
        }
        Ok(warnings.into_iter().unique().collect())
    }

    fn take_step(&self, step: Step, libraries: &mut [Library]) -> Result<Vec<String>> {
        let crossing =
            libraries.iter().positions(|library| self.crosses(step, library)).collect_vec();
        if crossing.is_empty() {
            return Ok(Vec::new());
        }
        let checked = Checked::new(libraries, crossing);
        let mut warnings = Vec::new();
        let mut edits = Vec::new();
        for diagnostic in self.lint(step, checked.text.as_str(), "edition")? {
            let Some(span) = primary(&diagnostic) else { continue };
            let library = &libraries[checked.library_at(span.byte_start as usize)];
            let Some(about) = self.about(library, &checked.text, span) else { continue };
            if diagnostic.level == DiagnosticLevel::Error {
                // No lint runs on code that does not compile.
                warnings.push(format!("{about}; this line kept the difference from being checked"));
                break;
            }
            if !self.crosses(step, library) || HARMLESS.contains(&code_of(&diagnostic)) {
                continue;
            }
            // The compiler's fixes only lead to a newer edition.
            match suggested_edits(&diagnostic).filter(|_| library.edition < self.edition) {
                Some(suggested) => edits.extend(suggested),
                None => warnings.push(format!("{about}: {}", diagnostic.message)),
            }
        }
        if self.edition < E2024 && step.newer == E2024 {
            warnings.extend(self.guards_held_longer(step, &checked, libraries)?);
        }
        checked.apply(edits, libraries);
        Ok(warnings)
    }

    /// Before 2024, `if let Some(x) = cell.borrow().get(…)` holds the borrow through its `else`.
    /// The lint for that misses a guard that is dereferenced, as most are. The lint on tail
    /// expressions does not, so each scrutinee is made the tail of a block with a local to drop.
    fn guards_held_longer(
        &self,
        step: Step,
        checked: &Checked,
        libraries: &[Library],
    ) -> Result<Vec<String>> {
        let source = checked.text.as_str();
        let mut probed = String::new();
        let mut copied = 0;
        // Each scrutinee's place in `probed`, with its library.
        let mut probes = Vec::new();
        for range in bundler::scrutinees(source) {
            let library = &libraries[checked.library_at(range.start)];
            if self.crosses(step, library) {
                probed += &source[copied..range.start];
                probed += "{ let _probe = crate::Probe; ";
                probes.push((probed.len()..probed.len() + range.len(), library));
                probed += &source[range.clone()];
                probed += " }";
                copied = range.end;
            }
        }
        if probes.is_empty() {
            return Ok(Vec::new());
        }
        probed += &source[copied..];
        probed += "struct Probe; impl Drop for Probe { fn drop(&mut self) {} }";

        let mut warnings = Vec::new();
        for diagnostic in self.lint(step, &probed, "if-let")? {
            if code_of(&diagnostic) == "tail_expr_drop_order"
                && let Some(span) = primary(&diagnostic)
                && let Some((_, library)) =
                    probes.iter().find(|(range, _)| range.contains(&(span.byte_start as usize)))
                && let Some(about) = self.about(library, &checked.text, span)
            {
                warnings
                    .push(format!("{about}: this `if let` holds a temporary through its `else`"));
            }
        }
        Ok(warnings)
    }

    /// Whether the library and the file are on different sides of the step.
    fn crosses(&self, step: Step, library: &Library) -> bool {
        (library.edition <= step.older) != (self.edition <= step.older)
    }

    /// How a warning starts. `None` for a line that the bundler wrote.
    fn about(&self, library: &Library, text: &Text, span: &DiagnosticSpan) -> Option<String> {
        let place = text.origin(span.line_start)?;
        let Library { name, edition, .. } = library;
        Some(format!(
            "warning: {place}: {name} is of edition {edition}, and the file of {}",
            self.edition
        ))
    }

    /// `kind` names the result in the cache.
    fn lint(&self, step: Step, source: &str, kind: &str) -> Result<Vec<Diagnostic>> {
        let Step { older, newer } = step;
        let flags = [self.flags, &["--crate-type=lib".into()]].concat();
        let lint = format!("rust-{newer}-compatibility");
        let slot = self.cache.join(format!("{kind}-{newer}"));
        Ok(self.compiler.lint(source, older, &lint, &flags, &slot)?.diagnostics().collect())
    }
}

impl Checked {
    /// With all that those at `indices` depend on.
    fn new(libraries: &[Library], mut indices: Vec<usize>) -> Self {
        let mut next = 0;
        while let Some(&index) = indices.get(next) {
            for (other, library) in libraries.iter().enumerate() {
                if libraries[index].needs.contains(&library.name) && !indices.contains(&other) {
                    indices.push(other);
                }
            }
            next += 1;
        }
        let (text, starts) = module_of(&indices.iter().map(|&it| &libraries[it]).collect_vec());
        Self { text, indices, starts }
    }

    fn library_at(&self, offset: usize) -> usize {
        self.indices[self.position_at(offset)]
    }

    fn position_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// From the last edit to the first, so that none moves another. One that overlaps is left out.
    fn apply(&self, mut edits: Vec<Edit>, libraries: &mut [Library]) {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        edits.dedup_by_key(|edit| edit.range.clone());
        let mut untouched_until = usize::MAX;
        for Edit { range, text } in edits.into_iter().rev() {
            if range.end <= untouched_until {
                let offset = self.starts[self.position_at(range.start)];
                let library = &mut libraries[self.library_at(range.start)];
                library.text.mend(range.start - offset..range.end - offset, &text);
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
