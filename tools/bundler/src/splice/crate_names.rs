//! Cargo puts a crate's name in scope everywhere. In the file, each module that needs it imports it.

use super::rewriter::as_import;
use crate::cfg;
use crate::crates::SOLVER;
use crate::names::Binding;
use crate::paths::Path;
use crate::reach::Reach;
use crate::tree::{Extern, Id};
use std::collections::HashSet;

/// The `use` lines for the crates that `module` needs.
pub fn imports(reach: &Reach, module: Id) -> Vec<String> {
    let tree = reach.names.tree;
    let owner = tree[module].owner;
    let names = tree.roots[owner].externs.keys().filter(|name| needs_crate(reach, module, name));
    names.filter_map(|name| import(reach, module, name)).collect()
}

fn needs_crate(reach: &Reach, module: Id, name: &str) -> bool {
    let tree = reach.names.tree;
    if module != tree.roots[SOLVER].module {
        return named_crate(reach, module, name).is_some();
    }
    // In edition 2015 the path of every `use` starts at the file's root, so the root imports the
    // crate for all the other modules too.
    let Some(&wanted) = tree.roots[SOLVER].externs.get(name) else { return false };
    let is_named = reach.modules.keys().any(|&it| named_crate(reach, it, name) == Some(wanted));
    is_named && !reach.names.hides_crate(module, name, None)
}

/// The crate that the kept code in `module` means by `name`, if any.
fn named_crate(reach: &Reach, module: Id, name: &str) -> Option<Extern> {
    let tree = reach.names.tree;
    let found = *tree.roots[tree[module].owner].externs.get(name)?;
    let starts_a_path = reach.modules.get(&module)?.heads.contains_key(name);
    if !starts_a_path || reach.names.hides_crate(module, name, None) {
        return None;
    }
    Some(found)
}

/// `None` if one of the module's own imports is sure to bring the crate.
fn import(reach: &Reach, module: Id, name: &str) -> Option<String> {
    let tree = reach.names.tree;
    let mut conditions = Vec::new();
    for Binding { id, globs } in reach.names.lookup(module, name) {
        if globs.is_empty() && brings_crate(reach, id, module) {
            let own_conditions = tree.conditions(id);
            if own_conditions.is_empty() {
                return None;
            }
            conditions.push(cfg::negated(&own_conditions));
        }
    }
    let path = tree.extern_path(tree[module].owner, name)?;
    Some(format!("{}use {};", cfg::as_attributes(&conditions), as_import(path, name, ";")))
}

/// Under Cargo, `use super::gcd` may bring only a function. In the file it also brings the crate
/// `gcd` that an outer module has imported, and a second import of that would be an error.
fn brings_crate(reach: &Reach, import: Id, module: Id) -> bool {
    let names = reach.names;
    let tree = names.tree;
    let mut seen = HashSet::new();
    let mut pending = vec![import];
    while let Some(id) = pending.pop() {
        if tree[id].is_local || !seen.insert(id) {
            continue;
        }
        let Some(path) = tree.import(id).map(|import| &import.path) else { continue };
        let Some((name, parent)) = path.segments.split_last() else { continue };
        let parent = Path { segments: parent.into(), ..path.clone() };
        let sources = names.resolve(id, &parent).targets;
        // The line that imports a crate is private, so only the modules within its own see it.
        let has_line =
            |home| home != module && tree.is_within(module, home) && needs_crate(reach, home, name);
        for binding in sources.into_iter().flat_map(|source| names.lookup(source, name)) {
            if binding.nodes().into_iter().any(|node| has_line(tree[node].module)) {
                return true;
            }
            pending.push(binding.id);
        }
    }
    false
}
