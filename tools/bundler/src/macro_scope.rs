//! Which `macro_rules!` a bare name can mean. Unlike an item, a macro is in scope only below its
//! definition, up to the end of its module or of one with `#[macro_use]` around that.
//!
//! Nodes are numbered in the order of the text, but for those that a macro call makes.

use crate::tree::{Id, Kind, Tree};

/// Where a node stands in the text: its own number, or that of the call that makes it.
pub fn position(tree: &Tree, id: Id) -> Id {
    let mut ancestors = tree.ancestors(id).skip(1);
    ancestors.find(|&id| matches!(tree[id].kind, Kind::ExpandedCall)).unwrap_or(id)
}

/// Whether the scope of `definition` takes in any of `module`.
pub fn extends_to(tree: &Tree, definition: Id, module: Id) -> bool {
    let mut extent = tree[definition].module;
    while tree[extent].has_macro_use && tree[extent].parent.is_some() {
        extent = tree[extent].module;
    }
    tree.is_within(module, extent)
}

/// Those of the `named` macros that may be meant in `module`, at the position `at`.
pub fn candidates(tree: &Tree, named: &[Id], module: Id, at: Id) -> Vec<Id> {
    let mut found = named.to_vec();
    found.retain(|&id| position(tree, id) <= at && extends_to(tree, id, module));
    // One that is sure to be in scope hides all that are above it.
    if let Some(hiding) = found.iter().copied().rfind(|&id| is_sure(tree, id, module)) {
        found.retain(|&id| position(tree, id) >= hiding);
    }
    found
}

/// Whether `definition` is in scope in `module` from its position on, whatever the conditions.
pub fn is_sure(tree: &Tree, definition: Id, module: Id) -> bool {
    tree[definition].conditions.is_empty()
        && position(tree, definition) == definition
        && tree.is_within(module, tree[definition].module)
}
