//! One file has one edition. Where a library has another, the compiler's migration lints find
//! the code whose meaning may change: it is mended if that is trivial, and named otherwise.

use super::compiler::{Compiler, Messages};
use super::locate::{place, primary};
use anyhow::Result;
use bundler::Edition::{self, E2018, E2021, E2024};
use bundler::{Library, module_of};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel};
use itertools::Itertools;
use judge_core::cache::Build;
use std::collections::BTreeMap;
use std::{ops::Range, path::Path};

const STEPS: [(Edition, Edition); 2] = [(E2018, E2021), (E2021, E2024)];
/// These change what compiles quietly, and never what it does. E0133 is an unsafe operation in an
/// `unsafe fn`.
const HARMLESS: [&str; 2] = ["static_mut_refs", "E0133"];

/// Mends the libraries for a file of `edition`, and gives a warning for each place that is left.
pub fn reconcile(
    libraries: &mut [Library],
    edition: Edition,
    compiler: &Compiler,
    flags: &[std::ffi::OsString],
    cache: &Path,
) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for (older, newer) in STEPS {
        let crosses = |library: &Library| (library.edition <= older) != (edition <= older);
        let chosen = with_their_needs(libraries, crosses);
        if chosen.is_empty() {
            continue;
        }
        let (text, starts) =
            module_of(&chosen.iter().map(|&index| &libraries[index]).collect_vec());
        let lints = format!("--force-warn=rust-{newer}-compatibility");
        let own = ["--crate-type=lib", "--emit=metadata", &format!("--edition={older}"), &lints];
        let flags = own.iter().map(Into::into).chain(flags.iter().cloned()).collect_vec();
        let slot = cache.join(format!("edition-{newer}"));
        let build = Build::get(&slot, (text.as_str(), compiler, &flags), |draft| {
            // Only the lints that are forced get past the cap.
            let flags = [&flags[..], &["--cap-lints=allow".into()]].concat();
            let (_, messages) = compiler.run(text.as_str(), &flags, draft)?;
            messages.keep(draft)?;
            Ok(Vec::new())
        })?;

        let mut mends = BTreeMap::new();
        for diagnostic in Messages::of(&build)?.diagnostics() {
            let Some(span) = primary(&diagnostic) else { continue };
            let Some(origin) = text.origin(span.line_start) else { continue };
            let library = &libraries[chosen[containing(&starts, span.byte_start as usize)]];
            let is_harmless =
                diagnostic.code.as_ref().is_some_and(|lint| HARMLESS.contains(&&*lint.code));
            let about = format!(
                "{}: {} is of edition {}, and the file of {edition}",
                place(origin),
                library.name,
                library.edition
            );
            if diagnostic.level == DiagnosticLevel::Error {
                // No lint runs on code that does not compile.
                warnings.push(format!("{about}; this line kept the difference from being checked"));
                break;
            } else if crosses(library) && !is_harmless {
                match mend(&diagnostic).filter(|_| library.edition < edition) {
                    Some(edits) => {
                        mends.extend(edits.into_iter().map(|(r, new)| ((r.start, r.end), new)))
                    }
                    None => warnings.push(format!("{about}: {}", diagnostic.message)),
                }
            }
        }
        let mut limit = usize::MAX;
        for ((start, end), new) in mends.into_iter().rev() {
            if end <= limit {
                let index = containing(&starts, start);
                libraries[chosen[index]]
                    .text
                    .mend(start - starts[index]..end - starts[index], &new);
                limit = start;
            }
        }
    }
    Ok(warnings.into_iter().unique().collect())
}

fn containing(starts: &[usize], offset: usize) -> usize {
    starts.partition_point(|&start| start <= offset).saturating_sub(1)
}

/// The indices of the libraries that are chosen, and of all that they depend on.
fn with_their_needs(libraries: &[Library], is_chosen: impl Fn(&Library) -> bool) -> Vec<usize> {
    let mut chosen = libraries.iter().positions(is_chosen).collect_vec();
    let mut next = 0;
    while let Some(&index) = chosen.get(next) {
        let needs =
            libraries.iter().positions(|other| libraries[index].needs.contains(&other.name));
        chosen.extend(needs.filter(|index| !chosen.contains(index)).collect_vec());
        next += 1;
    }
    chosen
}

/// The compiler's own fix, if it is sure of it and no line moves.
fn mend(diagnostic: &Diagnostic) -> Option<Vec<(Range<usize>, String)>> {
    let is_sure = |child: &&Diagnostic| {
        let sure = Some(Applicability::MachineApplicable);
        !child.spans.is_empty()
            && child.spans.iter().all(|span| span.suggestion_applicability == sure)
    };
    let edits = diagnostic.children.iter().find(is_sure)?.spans.iter().map(|span| {
        let new = span.suggested_replacement.clone()?;
        let is_trivial = span.line_start == span.line_end && !new.contains('\n');
        let is_plain = span.file_name == super::submission::FILE && span.expansion.is_none();
        (is_trivial && is_plain).then_some((span.byte_start as usize..span.byte_end as usize, new))
    });
    edits.collect()
}
