//! Where a name may be given to a macro other than by a `macro_rules!` among a module's items.
//!
//! A call of such a name may mean a macro that its name does not lead to.

use crate::tokens::{follows, is, name_of};
use crate::tree::{Id, Kind, Tree};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashMap;

/// Each such name, with the nodes that may give it.
pub fn find_all(tree: &Tree) -> HashMap<String, Vec<Id>> {
    let mut aliases: HashMap<_, Vec<_>> = HashMap::new();
    for id in tree.ids() {
        let mut names = Vec::new();
        if is_renamed_or_outside(tree, id) {
            names.extend(tree[id].name.clone());
        } else if let Kind::Macro(_) | Kind::Opaque = tree[id].kind {
            let is_call = matches!(tree[id].kind, Kind::Opaque);
            find_given(tree.own_text(id).parse().unwrap_or_default(), is_call, &mut names);
        }
        for name in names {
            aliases.entry(name).or_default().push(id);
        }
    }
    aliases
}

/// Whether it is an import under another name, or from a crate that has not been read.
fn is_renamed_or_outside(tree: &Tree, id: Id) -> bool {
    let Some(import) = tree.import(id) else { return false };
    let owner = &tree.crates[tree[id].owner];
    let is_outside = import.path.segments.first().is_some_and(|head| {
        let library = owner.libraries.get(head);
        owner.site_crates.contains(head) || library.is_some_and(|&it| !tree.roots[it].is_loaded)
    });
    is_outside || import.path.segments.last() != tree[id].name.as_ref()
}

/// The words after `macro_rules!`, `use` or `as`, and the arguments, which a macro may put there.
fn find_given(tokens: TokenStream, in_arguments: bool, names: &mut Vec<String>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        match token {
            TokenTree::Group(group) => {
                find_given(group.stream(), in_arguments || follows(before, "!"), names);
            }
            TokenTree::Ident(word) => {
                let is_declared = follows(before, "as")
                    || follows(before, "use")
                    || matches!(before, [.., keyword, _] if is(keyword, "macro_rules"));
                let is_other_use = ["$", ".", "fn"].iter().any(|it| follows(before, it))
                    || tokens.get(index + 1).is_some_and(|next| is(next, "!") || is(next, "."));
                if is_declared || (in_arguments && !is_other_use) {
                    names.push(name_of(word));
                }
            }
            _ => {}
        }
    }
}
