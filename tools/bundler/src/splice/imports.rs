//! Trims the `use` declarations that are kept, and adds those that one file needs.

use super::rewriter::as_import;
use super::{EXPORTS, crate_names};
use crate::cfg;
use crate::crates::{CrateId, Edition, SOLVER};
use crate::names::{Names, UsedMacro};
use crate::paths::Start;
use crate::reach::Reach;
use crate::source::Source;
use crate::tree::{Id, Import, Kind, Tree};
use itertools::Itertools;

/// What edition 2021 added to the prelude: each trait's module, name and method.
const PRELUDE_2021: [[&str; 3]; 3] = [
    ["convert", "TryFrom", "try_from"],
    ["convert", "TryInto", "try_into"],
    ["iter", "FromIterator", "from_iter"],
];

/// Edits a `use` declaration, or one of its parts.
pub fn rewrite(reach: &Reach, id: Id, source: &mut Source) {
    let node = &reach.names.tree[id];
    match &node.kind {
        // A macro without `#[macro_export]` can be passed on no further than `pub(crate)`.
        Kind::Use { pub_keyword: Some(keyword) }
            if node.owner != SOLVER || imports_macro(reach.names, id) =>
        {
            source.replace(keyword.clone(), "pub(crate)");
        }
        Kind::UseGroup { .. } => trim_group(reach, id, source),
        Kind::Import(import) => point_into_bundled(reach.names, id, import, source),
        _ => {}
    }
    for &part in node.children.iter().filter(|&&part| reach.is_kept(part)) {
        rewrite(reach, part, source);
    }
}

fn imports_macro(names: &Names, id: Id) -> bool {
    names.is_macro(id) || names.tree[id].children.iter().any(|&part| imports_macro(names, part))
}

/// Turns `{a, b, c}` into `{a, c}`, or into `a` if no more is kept.
fn trim_group(reach: &Reach, group: Id, source: &mut Source) {
    let tree = reach.names.tree;
    let Kind::UseGroup { braces } = &tree[group].kind else { return };
    let kept = tree[group].children.iter().filter(|&&part| reach.is_kept(part));
    let kept = kept.map(|&part| tree[part].range.clone()).collect_vec();
    if kept.len() == tree[group].children.len() {
        return;
    }
    let (Some(first), Some(last)) = (kept.first(), kept.last()) else { return };
    let needs_braces = kept.len() > 1 || source.text()[first.clone()].starts_with("self");
    source.replace(braces.start..first.start, if needs_braces { "{" } else { "" });
    for (left, right) in kept.iter().tuple_windows() {
        source.replace(left.end..right.start, ", ");
    }
    source.replace(last.end..braces.end, if needs_braces { "}" } else { "" });
}

/// An import of a crate itself, or of something with the crate's name, would clash with the line
/// that `to_add` gives. So it gets the whole path.
fn point_into_bundled(names: &Names, id: Id, import: &Import, source: &mut Source) {
    let node = &names.tree[id];
    let (Some(head), Some(start)) = (import.path.segments.first(), import.start) else { return };
    let is_crate_itself = import.path.segments.len() == 1 && !import.is_glob;
    if (is_crate_itself || node.name.as_ref() == Some(head))
        && import.path.start == Start::Scope
        && !names.hides_crate(node.module, head, Some(id))
        && let Some(path) = names.tree.extern_path(node.owner, head)
    {
        let end = start + head.len();
        let new = as_import(path, head, &source.text()[end..]);
        source.replace(start..end, &*new);
    }
}

/// The `use` lines for the crates, macros and prelude traits that Cargo's build had in scope in
/// `module`. Each is named, since a glob could clash with one of the user's own.
pub fn to_add(reach: &Reach, module: Id) -> Vec<String> {
    let names = reach.names;
    let owner = names.tree[module].owner;
    let Some(used) = reach.modules.get(&module) else { return Vec::new() };
    let mut lines = crate_names::imports(reach, module);
    for (&head, sites) in &used.heads {
        let macros = sites.iter().flat_map(|&site| names.macro_used(site, head));
        lines.extend(macros.filter_map(|it| macro_import(names, module, head, &it)).unique());
    }
    if lacks_its_prelude(names.tree, owner) {
        // In edition 2015, `::core` leads nowhere unless the file is `no_std`.
        let std = if names.tree.roots[SOLVER].is_no_std { "core" } else { "std" };
        for [home, name, method] in PRELUDE_2021 {
            let is_used = used.words.all.contains(name) || used.words.all.contains(method);
            if is_used && names.lookup(module, name).is_empty() {
                lines.push(format!("use ::{std}::{home}::{name};"));
            }
        }
    }
    lines
}

/// For a macro that `#[macro_use] extern crate` brought under this name. The module's own imports
/// outrank it.
fn macro_import(names: &Names, module: Id, name: &str, used: &UsedMacro) -> Option<String> {
    let tree = names.tree;
    let mut targets = names.targets(used.binding.id).into_iter();
    let is_foreign = |id: Id| tree[id].owner != tree[module].owner;
    let found = &tree[targets.find(|&id| is_foreign(id) && names.is_macro(id))?];
    let mut conditions = used.conditions.clone();
    for import in names.lookup(module, name).iter().filter(|it| names.is_macro(it.id)) {
        let outermost = import.globs.first().copied().unwrap_or(import.id);
        let import_conditions = tree.conditions(outermost);
        if import_conditions.is_empty() {
            return None;
        }
        conditions.push(cfg::negated(&import_conditions));
    }
    let path = format!("{}::{EXPORTS}::{}", tree.crate_path(found.owner), found.name.as_ref()?);
    Some(format!("{}use {};", cfg::as_attributes(&conditions), as_import(path, name, ";")))
}

/// A newer library is compiled as 2018 under a solver of that edition. So it is when a library of
/// that edition, which needs it, is checked for changes in meaning.
fn lacks_its_prelude(tree: &Tree, library: CrateId) -> bool {
    let is_old = |id: CrateId| tree.crates[id].edition == Edition::E2018;
    let needs_it = |id: CrateId| tree.with_dependencies(id).contains(&library);
    !is_old(library) && (0..tree.crates.len()).any(|id| is_old(id) && needs_it(id))
}
