//! What code can need without naming it: a trait for its methods, and a glob for its variants.

use crate::names::Names;
use crate::tree::{Id, Kind};

/// What makes code need a declaration or an import that is in its scope.
#[derive(Default)]
pub struct Triggers<'a> {
    /// It may be a trait whose methods are unknown.
    pub always: bool,
    /// A use of one of these as a method or an associated item.
    pub members: Vec<&'a str>,
    /// Any use of one of these.
    pub words: Vec<&'a str>,
}

pub fn triggers<'a>(names: &Names<'a>, id: Id) -> Triggers<'a> {
    let tree = names.tree;
    let is_glob = tree.import(id).is_some_and(|import| import.is_glob);
    let targets = names.targets(id);
    let mut triggers = Triggers::default();
    if targets.is_empty() {
        triggers.always = may_be_unknown_trait(names, id);
    }
    for target in targets {
        match &tree[target].kind {
            Kind::Trait => {
                for &member in &tree[target].children {
                    match &tree[member].name {
                        Some(name) => triggers.members.push(name),
                        None => triggers.always = true,
                    }
                }
            }
            Kind::Type { variants } if is_glob => {
                triggers.words.extend(variants.iter().map(String::as_str));
            }
            Kind::Alias { .. } if is_glob => triggers.always = true,
            Kind::Opaque if is_glob || names.guesses[&target].may_bring_trait() => {
                triggers.words.extend(&names.guesses[&target].words);
            }
            _ => {}
        }
    }
    triggers
}

/// For an import that leads to nothing in the tree.
fn may_be_unknown_trait(names: &Names, id: Id) -> bool {
    let tree = names.tree;
    let Some(import) = tree.import(id) else { return false };
    let name = tree[id].name.as_deref().unwrap_or_default();
    // A module or a function.
    if name.trim_start_matches('_').starts_with(char::is_lowercase) {
        return false;
    }
    let trail = names.resolve(id, &import.path).trail;
    let mut steps = trail.into_iter().flat_map(|step| names.targets(step));
    !steps.any(|step| {
        let is_enum = matches!(&tree[step].kind, Kind::Type { variants } if !variants.is_empty());
        // To keep it on a guess would fail the bundle. If it is needed, the compiler says so.
        let is_unsupported = tree.unsupported(tree[step].owner).is_some();
        is_enum || is_unsupported
    })
}
