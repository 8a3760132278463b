//! Gives each macro call in a library the items that it makes, as children.

use super::{Loader, Place};
use crate::crates::SOLVER;
use crate::expand::Expander;
use crate::source::Source;
use crate::tree::{Id, Kind, Tree};

/// The solver's own calls are always kept, so they need no such look.
pub fn expand_all(tree: &mut Tree) {
    let mut expander = Expander::new(tree);
    let mut expansions = Vec::new();
    for id in tree.ids() {
        if matches!(tree[id].kind, Kind::Opaque)
            && tree[id].owner != SOLVER
            && let Some(text) = expander.expand(id)
        {
            expansions.push((id, text));
        }
    }
    for (call, text) in expansions {
        let node_count = tree.nodes.len();
        if add_children(tree, call, text).is_ok() {
            tree.nodes[call].kind = Kind::ExpandedCall;
        } else {
            tree.nodes.truncate(node_count);
            tree.nodes[call].children.clear();
        }
    }
}

fn add_children(tree: &mut Tree, call: Id, text: String) -> anyhow::Result<()> {
    let source = Source::new(tree.sources[tree[call].source].path(), text);
    let file = source.parse()?;
    let place = Place {
        parent: call,
        module: tree[call].module,
        source: tree.sources.len(),
        is_expanded: true,
        ..Place::default()
    };
    tree.sources.push(source);
    Loader { owner: tree[call].owner, tree }.items(file.items, &place)
}
