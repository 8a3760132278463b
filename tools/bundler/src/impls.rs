//! When code that no path names must stay: an `impl`, or what may hold one.

use crate::attributes::LINKING;
use crate::names::Names;
use crate::paths::Path;
use crate::tree::{Id, Kind};

/// It holds when at least one of each group is kept.
#[derive(Clone)]
pub struct Condition(Vec<Vec<Id>>);

impl Condition {
    pub fn holds(&self, kept: &[bool]) -> bool {
        self.0.iter().all(|group| group.iter().any(|&id| kept[id]))
    }
}

pub fn conditions(names: &Names, id: Id) -> Vec<Condition> {
    condition(names, id).into_iter().map(Condition).collect()
}

/// `None` for what only a path can reach.
fn condition(names: &Names, id: Id) -> Option<Vec<Vec<Id>>> {
    let node = &names.tree[id];
    let is_linked = |word: &&str| names.guesses.get(&id).is_some_and(|e| e.words.contains(word));
    if node.is_linked || LINKING.iter().any(is_linked) {
        return Some(Vec::new());
    }
    let subjects = node.subjects.iter().map(|path| types(names, node.module, id, path, 0));
    let candidates: Vec<_> = match node.kind {
        Kind::Impl | Kind::InherentImpl => {
            let (sure, unsure): (Vec<_>, Vec<_>) = subjects.partition(|types| types.is_sure);
            let unsure: Vec<_> = unsure.into_iter().flat_map(|types| types.ids).collect();
            // Some subject is the crate's own. If none is sure to be, it is one of the others.
            let needs_unsure = sure.is_empty() && !unsure.is_empty();
            let sure = sure.into_iter().map(|types| types.ids);
            return Some(sure.chain(needs_unsure.then_some(unsure)).collect());
        }
        Kind::Value | Kind::Member => subjects.collect(),
        Kind::Opaque if names.guesses[&id].words.contains("impl") => {
            let parts = names.guesses[&id].parts.iter();
            let paths =
                parts.flat_map(|&id| names.tree.code(id).paths.iter().map(move |p| (id, p)));
            paths.map(|(author, path)| types(names, node.module, author, path, 0)).collect()
        }
        _ => return None,
    };
    // Which of them it implements for which cannot be told, but one must be the crate's own.
    let ids = candidates.into_iter().flat_map(|types| types.ids);
    let own: Vec<_> = ids.filter(|&id| names.tree[id].owner == node.owner).collect();
    (!own.is_empty()).then(|| vec![own])
}

struct Types {
    ids: Vec<Id>,
    /// The path is certain to need one of `ids`.
    is_sure: bool,
}

/// The types and traits that `path` may stand for, and the macro calls that may make them.
fn types(names: &Names, module: Id, author: Id, path: &Path, aliases: usize) -> Types {
    const MOST_ALIASES: usize = 8;
    let crate::names::Resolution { targets: found, trail } = names.resolve(module, author, path);
    // An import from outside the tree may hide these, and one in a block is not in scope here.
    let is_doubtful = |&id: &Id| names.targets(id).is_empty() || names.tree[id].is_local;
    let (mut ids, mut is_sure, mut doubt) = (Vec::new(), false, trail.iter().any(is_doubtful));
    for id in found {
        let node = &names.tree[id];
        match node.kind {
            Kind::Type(_) | Kind::Trait(_) => {
                ids.push(id);
                is_sure = true;
            }
            Kind::Opaque => ids.push(id),
            Kind::Alias if aliases < MOST_ALIASES => {
                let parts = node.subjects.iter();
                let parts: Vec<_> =
                    parts.map(|p| types(names, node.module, id, p, aliases + 1)).collect();
                let has_sure_part = parts.iter().any(|part| part.is_sure);
                (is_sure, doubt) = (is_sure || has_sure_part, doubt || !has_sure_part);
                ids.extend(parts.into_iter().flat_map(|part| part.ids));
            }
            _ => {}
        }
    }
    Types { ids, is_sure: is_sure && !doubt }
}
