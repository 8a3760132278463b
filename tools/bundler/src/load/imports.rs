//! Reads `use` and `extern crate`. Each part of a `use` is a node, so that it can go alone.

use super::{Loader, Place};
use crate::attributes;
use crate::crates::SOLVER;
use crate::paths::{Path, Start};
use crate::tree::{Extern, Id, Import, Kind, MacroUse};
use syn::punctuated::Punctuated;
use syn::{Ident, Token, UseTree, ext::IdentExt, spanned::Spanned};

impl Loader<'_> {
    pub(super) fn imports(&mut self, declaration: &syn::ItemUse, place: &Place) {
        let is_public = matches!(declaration.vis, syn::Visibility::Public(_));
        let node = &mut self.tree.nodes[place.parent];
        node.kind = Kind::Use(is_public.then(|| declaration.vis.span().byte_range()));
        node.own = 0..0;
        let start = declaration.leading_colon.map_or(Start::Scope, |_| Start::Extern);
        let part = self.part(declaration.tree.span().byte_range(), place);
        self.use_tree(&declaration.tree, Path { start, ..Path::default() }, None, part, place);
    }

    /// Fills in the node `id`. `start` is where `path` starts, once it has a segment.
    fn use_tree(
        &mut self,
        tree: &UseTree,
        mut path: Path,
        start: Option<usize>,
        id: Id,
        place: &Place,
    ) {
        let (word, rename) = match tree {
            UseTree::Path(step) => (Some(&step.ident), None),
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(&leaf.rename)),
            UseTree::Glob(_) | UseTree::Group(_) => (None, None),
        };
        let start = start.or(word.map(|word| word.span().byte_range().start));
        let word = word.filter(|&word| word != "self" || path.segments.is_empty());
        path.segments.extend(word.map(text));
        match tree {
            UseTree::Path(step) => self.use_tree(&step.tree, path, start, id, place),
            UseTree::Group(group) => {
                for pair in group.items.pairs() {
                    let part =
                        self.part(pair.span().byte_range(), &Place { parent: id, ..place.clone() });
                    self.use_tree(pair.value(), path.clone(), start, part, place);
                }
            }
            _ => {
                let is_glob = matches!(tree, UseTree::Glob(_));
                let node = &mut self.tree.nodes[id];
                node.name = rename.map(text).or(path.segments.last().cloned()).filter(|_| !is_glob);
                node.kind = Kind::Import(Import { path, is_glob, start });
            }
        }
    }

    fn part(&mut self, range: std::ops::Range<usize>, place: &Place) -> Id {
        let (id, visibility) = (self.add(place, range, None), self.tree[place.parent].visibility);
        let node = &mut self.tree.nodes[id];
        (node.kind, node.own, node.visibility) = (Kind::Use(None), 0..0, visibility);
        id
    }

    /// For a bundled crate it becomes a `use`. At a root, its name serves the whole crate.
    pub(super) fn extern_crate(&mut self, declaration: &syn::ItemExternCrate, place: &Place) {
        let (id, target) = (place.parent, text(&declaration.ident));
        let alias = declaration.rename.as_ref().map_or(&declaration.ident, |(_, alias)| alias);
        let (library, start, segment) = match &*target {
            "self" => (Some(self.owner), Start::Scope, "crate"),
            name => {
                (self.tree.crates[self.owner].libraries.get(name).copied(), Start::Extern, name)
            }
        };
        let node = &mut self.tree.nodes[id];
        let path = Path { start, segments: vec![segment.into()], ..Path::default() };
        node.kind = Kind::Import(Import { path, is_glob: false, start: None });
        (node.name, node.own) = (Some(text(alias)), 0..0);

        let macro_use = attributes::find(&declaration.attrs, "macro_use");
        let root = &mut self.tree.roots[self.owner];
        if let (Some(library), Some(attribute)) = (library, macro_use) {
            let listed =
                attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated);
            let listed = listed.ok().map(|list| list.iter().map(text).collect());
            root.macro_uses.push(MacroUse { library, listed });
        }
        if place.module == root.module && !place.is_local && !place.is_expanded {
            let is_declared = self.owner != SOLVER && !["core", "std"].contains(&&*text(alias));
            let target =
                library.map(Extern::Library).or(is_declared.then_some(Extern::Declared(id)));
            root.externs.extend(target.map(|target| (text(alias), target)));
        }
        // Only a real crate root may have it, and std's macros are in scope there already.
        if let Some(attribute) = macro_use.filter(|_| library.is_some() || self.owner != SOLVER) {
            self.source(place).remove(attribute.span().byte_range());
        }
        if let Some(library) = library {
            let start = declaration.extern_token.span.byte_range().start;
            let is_private = matches!(declaration.vis, syn::Visibility::Inherited);
            let allow = if is_private { "#[allow(unused_imports)] " } else { "" };
            let line = format!("{allow}use {} as {alias}", self.tree.crate_path(library));
            self.source(place).replace(start..alias.span().byte_range().end, &*line);
        }
    }
}

fn text(word: &Ident) -> String {
    word.unraw().to_string()
}
