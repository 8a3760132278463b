//! Reads modules, and finds their files.

use super::{Loader, Place};
use crate::attributes;
use crate::crates::SOLVER;
use crate::obstacle::Obstacle;
use crate::source::Source;
use crate::tokens::name_of;
use crate::tree::{Id, Kind, Module};
use anyhow::{Result, bail};
use proc_macro2::Span;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Attribute, Item};

impl Loader<'_> {
    pub(super) fn root_file(&mut self) -> Result<()> {
        let module = self.tree.roots[self.owner].module;
        let path = self.tree.crates[self.owner].root.clone();
        let folder = path.parent().unwrap_or(&path).into();
        self.file(&path, None, Place { parent: module, module, folder, ..Place::default() })?;
        Ok(())
    }

    /// `inline` is what its braces held. Its node is `place.parent`.
    pub(super) fn module(
        &mut self,
        module: &syn::ItemMod,
        inline: Vec<Item>,
        place: &Place,
    ) -> Result<()> {
        if let Some(path) = self.find_all(&module.attrs, "path").first() {
            let cause = "`#[path]` is not bundled";
            let remedy = "move the file to where `mod` looks, or into a library";
            bail!(self.source(place).obstacle_at(path.range.start, cause, remedy));
        }
        let id = place.parent;
        self.note_macro_use(id, &module.attrs);
        self.tree.nodes[id].own = 0..0;
        let folder = place.folder.join(name_of(&module.ident));
        let inner = Place { module: id, folder, is_local: false, ..place.clone() };
        if let Some((braces, _)) = &module.content {
            let end = braces.span.close().byte_range().start;
            self.tree.nodes[id].kind =
                Kind::Module(Module { source: place.source, end, semicolon: None });
            return self.items(inline, &inner);
        }

        anyhow::ensure!(!place.is_expanded, "a module file inside a macro is not followed");
        let path = find_file(&inner.folder, self.source(place), module.ident.span())?;
        let is_on = self.file(&path, Some(module.semi.span().byte_range()), inner)?;
        if !is_on {
            let node = &mut self.tree.nodes[id];
            node.name = None;
            self.tree.sources[place.source].remove(node.range.clone());
            let parent = node.parent.expect("only a root has no parent");
            self.tree.nodes[parent].children.pop();
        }
        Ok(())
    }

    /// Reads the file of `place.module`, and tells whether it is switched on. `semicolon` is that
    /// of its `mod name;`, which a root has not.
    fn file(&mut self, path: &Path, semicolon: Option<Range<usize>>, place: Place) -> Result<bool> {
        let source = Source::read(path)?;
        let file = source.parse()?;
        let end = source.text().len();
        let place = Place { source: self.tree.sources.len(), ..place };
        self.tree.sources.push(source);
        let is_root = semicolon.is_none();
        if is_root {
            self.tree.nodes[place.module].source = place.source;
        }
        self.tree.nodes[place.module].kind =
            Kind::Module(Module { source: place.source, end, semicolon });
        if self.is_off(&file.attrs) {
            self.source(&place).replace(0..end, "");
            return Ok(false);
        }
        for attribute in &file.attrs {
            self.inside(&place, |inside| inside.visit_attribute(attribute));
        }
        self.note_macro_use(place.module, &file.attrs);
        let conditions = attributes::conditions(&file.attrs, &self.tree.crates[self.owner]);
        self.tree.nodes[place.module].conditions.extend(conditions);
        if is_root && self.owner != SOLVER {
            // On a module, it would carry this library's macros into the next.
            for macro_use in self.find_all(&file.attrs, "macro_use") {
                self.source(&place).remove(macro_use.range);
            }
            let is_no_std = !self.find_all(&file.attrs, "no_std").is_empty();
            self.tree.roots[self.owner].is_no_std = is_no_std;
        }
        if is_root && let Some(last) = file.attrs.last() {
            self.tree.roots[self.owner].start = last.span().byte_range().end;
        }
        self.items(file.items, &place)?;
        Ok(true)
    }

    fn note_macro_use(&mut self, module: Id, attributes: &[Attribute]) {
        if !self.find_all(attributes, "macro_use").is_empty() {
            self.tree.nodes[module].has_macro_use = true;
            self.tree.roots[self.owner].leaks_macros = true;
        }
    }
}

/// The file of the module whose own modules are in `folder`. It is declared in `source`.
fn find_file(folder: &Path, source: &Source, at: Span) -> Result<PathBuf, Obstacle> {
    let flat = folder.with_extension("rs");
    let nested = folder.join("mod.rs");
    let either = format!("{} or {}", flat.display(), nested.display());
    match (flat.exists(), nested.exists()) {
        (true, false) => Ok(flat),
        (false, true) => Ok(nested),
        (false, false) => {
            Err(source.obstacle(at, "this module has no file", &format!("add {either}")))
        }
        (true, true) => {
            Err(source.obstacle(at, "this module has two files", &format!("keep {either}")))
        }
    }
}
