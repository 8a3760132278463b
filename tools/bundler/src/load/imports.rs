//! Reads `use` and `extern crate`. Each part of a `use` is a node, so that it can go alone.

use super::{Loader, Place};
use crate::attributes::Applied;
use crate::cfg;
use crate::crates::{CrateId, SOLVER};
use crate::paths::{Path, Start};
use crate::tokens::name_of;
use crate::tree::{Extern, Id, Import, Kind, MacroUse};
use anyhow::{Result, bail};
use syn::spanned::Spanned;
use syn::{Ident, ItemExternCrate, UseTree};

/// The part of an import's path that has been read.
#[derive(Clone)]
struct Prefix {
    path: Path,
    /// Where its first segment is.
    start: Option<usize>,
}

impl Prefix {
    fn push(&mut self, word: &Ident) {
        self.start.get_or_insert(word.span().byte_range().start);
        // `a::{self}` is `a`.
        if word != "self" || self.path.segments.is_empty() {
            self.path.segments.push(name_of(word));
        }
    }
}

impl Loader<'_> {
    /// Its node is `place.parent`.
    pub(super) fn imports(&mut self, declaration: &syn::ItemUse, place: &Place) {
        let pub_keyword = match &declaration.vis {
            syn::Visibility::Public(keyword) => Some(keyword.span.byte_range()),
            _ => None,
        };
        self.tree.nodes[place.parent].kind = Kind::Use { pub_keyword };
        let start = if declaration.leading_colon.is_some() { Start::Extern } else { Start::Scope };
        let prefix = Prefix { path: Path { start, ..Path::default() }, start: None };
        self.part(&declaration.tree, prefix, place);
    }

    fn part(&mut self, mut part: &UseTree, mut prefix: Prefix, place: &Place) {
        let id = self.add(place, part.span().byte_range(), None);
        self.tree.nodes[id].visibility = self.tree[place.parent].visibility;
        while let UseTree::Path(step) = part {
            prefix.push(&step.ident);
            part = &step.tree;
        }
        match part {
            UseTree::Group(group) => {
                let braces = group.brace_token.span.join().byte_range();
                self.tree.nodes[id].kind = Kind::UseGroup { braces };
                for inner in &group.items {
                    self.part(inner, prefix.clone(), &place.under(id));
                }
            }
            UseTree::Name(leaf) => {
                prefix.push(&leaf.ident);
                self.leaf(id, prefix.path.segments.last().cloned(), prefix);
            }
            UseTree::Rename(leaf) => {
                prefix.push(&leaf.ident);
                self.leaf(id, Some(name_of(&leaf.rename)), prefix);
            }
            _ => self.leaf(id, None, prefix),
        }
    }

    /// A glob has no name.
    fn leaf(&mut self, id: Id, name: Option<String>, Prefix { path, start }: Prefix) {
        let node = &mut self.tree.nodes[id];
        node.kind = Kind::Import(Import { path, is_glob: name.is_none(), start });
        node.name = name;
    }

    /// For a bundled crate it becomes a `use`. At a root, its name serves the whole crate.
    pub(super) fn extern_crate(
        &mut self,
        declaration: &ItemExternCrate,
        place: &Place,
    ) -> Result<()> {
        let id = place.parent;
        let target = name_of(&declaration.ident);
        let alias = declaration.rename.as_ref().map_or(&declaration.ident, |(_, alias)| alias);
        let library;
        let path;
        if target == "self" {
            library = Some(self.owner);
            path = Path { segments: vec!["crate".into()], ..Path::default() };
        } else {
            library = self.tree.crates[self.owner].libraries.get(&target).copied();
            path = Path { start: Start::Extern, segments: vec![target], ..Path::default() };
        }
        self.leaf(id, Some(name_of(alias)), Prefix { path, start: None });

        for attribute in self.find_all(&declaration.attrs, "macro_use") {
            self.macro_use(attribute, library, place);
        }
        let root = &mut self.tree.roots[self.owner];
        if place.module == root.module && !place.is_local && !place.is_expanded {
            let is_always_in_scope = alias == "core" || alias == "std";
            if let Some(library) = library {
                let former = root.externs.insert(name_of(alias), Extern::Library(library));
                let was_another = former.is_some_and(|it| it != Extern::Library(library));
                if was_another && !self.tree[id].conditions.is_empty() {
                    let cause = "a condition decides which crate has this name";
                    bail!(self.source(place).obstacle(alias.span(), cause, "write it as `use`"));
                }
            } else if self.owner != SOLVER && !is_always_in_scope {
                root.externs.insert(name_of(alias), Extern::Declared(id));
            }
        }
        if let Some(library) = library {
            let start = declaration.extern_token.span.byte_range().start;
            let is_private = matches!(declaration.vis, syn::Visibility::Inherited);
            let allow = if is_private { "#[allow(unused_imports)] " } else { "" };
            let line = format!("{allow}use {} as {alias}", self.tree.crate_path(library));
            self.source(place).replace(start..alias.span().byte_range().end, &*line);
        }
        Ok(())
    }

    /// `library` is `None` for a crate that the compiler supplies.
    fn macro_use(&mut self, attribute: Applied, library: Option<CrateId>, place: &Place) {
        if let Some(library) = library {
            let listed = cfg::arguments(&attribute.meta);
            let conditions = [self.tree.conditions(place.parent), attribute.conditions].concat();
            self.tree.roots[self.owner].macro_uses.push(MacroUse { library, listed, conditions });
        }
        // Only a real crate root may have it, and std's macros are in scope there already.
        if library.is_some() || self.owner != SOLVER {
            self.source(place).remove(attribute.range);
        }
    }
}
