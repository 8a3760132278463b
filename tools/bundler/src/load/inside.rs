//! Looks inside an item: removes what is switched off, and finds what reaches beyond the item.

use crate::paths::{Path, Start};
use crate::{attributes, crates::Features, source::Source};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ext::IdentExt, spanned::Spanned};

pub struct Inside<'a> {
    source: &'a mut Source,
    features: &'a Features,
    is_library: bool,
    /// How many attributes so far have switched something off.
    switches: usize,
    pub found: Found,
}

#[derive(Default)]
pub struct Found {
    /// The modules and imports in its blocks.
    pub items: Vec<Item>,
    /// The types and traits of the `impl`s in its blocks.
    pub subjects: Vec<Path>,
    pub is_linked: bool,
    pub refusal: Option<String>,
}

impl<'a> Inside<'a> {
    pub fn new(source: &'a mut Source, features: &'a Features, is_library: bool) -> Self {
        Self { source, features, is_library, switches: 0, found: Found::default() }
    }

    /// Visits `node`, and undoes that if it is switched off. Reading a node's own attributes is
    /// slow, so it waits until one such attribute has been seen.
    fn unless_off(&mut self, node: &impl ToTokens, visit: impl FnOnce(&mut Self)) {
        let (switches, items) = (self.switches, self.found.items.len());
        visit(self);
        let is_off = |attribute| attributes::switches_off(attribute, self.features);
        if self.switches > switches && attributes::leading(node).iter().any(is_off) {
            self.found.items.truncate(items);
            self.source.remove(node.span().byte_range());
        }
    }
}

impl<'ast> Visit<'ast> for Inside<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Mod(_) | Item::Use(_) | Item::ExternCrate(_) => {
                return self.found.items.push(item.clone());
            }
            Item::Impl(_) => self.found.subjects.extend(subjects(item)),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        self.unless_off(item, |inside| visit::visit_impl_item(inside, item));
    }

    fn visit_trait_item(&mut self, item: &'ast syn::TraitItem) {
        self.unless_off(item, |inside| visit::visit_trait_item(inside, item));
    }

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        if let syn::Stmt::Item(Item::Macro(item)) = statement
            && let Some(export) = attributes::find(&item.attrs, "macro_export")
            && self.is_library
        {
            let advice = "`#[macro_export]` inside a function is not bundled: move the macro out";
            self.found.refusal = Some(self.source.refusal(export.span(), advice).to_string());
        }
        self.unless_off(statement, |inside| visit::visit_stmt(inside, statement));
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if self.is_library && attributes::is_dropped_from_library(attribute) {
            return self.source.remove(attribute.span().byte_range());
        }
        self.switches += usize::from(attributes::switches_off(attribute, self.features));
        self.found.is_linked |= attributes::links(attribute);
    }
}

/// The types and traits without which an `impl` applies to nothing, or that an alias stands for.
pub fn subjects(item: &Item) -> Vec<Path> {
    let mut found = Subjects(Vec::new());
    let generics = match item {
        Item::Impl(block) => {
            block.trait_.iter().for_each(|(path, _)| found.visit_path(path));
            found.visit_type(&block.self_ty);
            &block.generics
        }
        Item::Type(alias) => {
            found.visit_type(&alias.ty);
            &alias.generics
        }
        _ => return Vec::new(),
    };
    found.0.retain(|path| generics.type_params().all(|generic| generic.ident != path.segments[0]));
    found.0
}

struct Subjects(Vec<Path>);

impl Visit<'_> for Subjects {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(Path {
            start: if path.leading_colon.is_some() { Start::Extern } else { Start::Scope },
            segments: path.segments.iter().map(|part| part.ident.unraw().to_string()).collect(),
            ..Path::default()
        });
        visit::visit_path(self, path);
    }

    /// `<A as B>::C` may be any type, whatever becomes of `A` and `B`.
    fn visit_type_path(&mut self, path: &syn::TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}
}
