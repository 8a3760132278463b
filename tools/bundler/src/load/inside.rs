//! Looks inside an item: removes what is switched off, and finds what reaches beyond the item.

use super::headers::impl_header;
use crate::crates::Crate;
use crate::obstacle::Obstacle;
use crate::source::Source;
use crate::tokens::name_of;
use crate::tree::ImplHeader;
use crate::{attributes, cfg};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item};

pub struct Inside<'a> {
    source: &'a mut Source,
    owner: &'a Crate,
    is_library: bool,
    /// How many attributes so far have switched something off.
    switches: usize,
    /// The types declared in its blocks.
    local_types: Vec<String>,
    found: Found,
}

#[derive(Default)]
pub struct Found {
    /// The modules and imports in its blocks.
    pub items: Vec<Item>,
    /// Of the `impl`s in its blocks that other code may depend on.
    pub impls: Vec<ImplHeader>,
    pub is_linked: bool,
    pub unsupported: Option<Obstacle>,
}

impl<'a> Inside<'a> {
    pub fn new(source: &'a mut Source, owner: &'a Crate, is_library: bool) -> Self {
        let found = Found::default();
        Self { source, owner, is_library, switches: 0, local_types: Vec::new(), found }
    }

    pub fn finish(mut self) -> Found {
        let is_for_local_type = |header: &ImplHeader| {
            header.self_type.iter().any(|named| match &named.path.segments[..] {
                [name] => self.local_types.contains(name),
                _ => false,
            })
        };
        self.found.impls.retain(|header| !is_for_local_type(header));
        self.found
    }

    /// Visits `node`, and undoes that if it is switched off. Reading a node's own attributes is
    /// slow, so it waits until one such attribute has been seen.
    fn unless_off(&mut self, node: &impl ToTokens, visit: impl FnOnce(&mut Self)) {
        let switches_before = self.switches;
        let items_before = self.found.items.len();
        visit(self);
        let is_off = |attribute| cfg::switches_off(attribute, self.owner);
        if self.switches > switches_before && attributes::leading(node).iter().any(is_off) {
            self.found.items.truncate(items_before);
            self.source.remove(node.span().byte_range());
        }
    }
}

impl<'ast> Visit<'ast> for Inside<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Mod(_) | Item::Use(_) | Item::ExternCrate(_) => {
                self.found.items.push(item.clone());
                return;
            }
            Item::Impl(block) => self.found.impls.push(impl_header(block)),
            Item::Struct(item) => self.local_types.push(name_of(&item.ident)),
            Item::Enum(item) => self.local_types.push(name_of(&item.ident)),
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
            && let [export, ..] = &attributes::find_all(&item.attrs, "macro_export", self.owner)[..]
            && self.is_library
        {
            let cause = "`#[macro_export]` inside a function is not bundled";
            self.found.unsupported =
                Some(self.source.obstacle_at(export.range.start, cause, "move the macro out"));
        }
        self.unless_off(statement, |inside| visit::visit_stmt(inside, statement));
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let is_dropped = self.is_library && attributes::is_dropped_from_library(attribute);
        if is_dropped || cfg::is_idle(attribute, self.owner) {
            self.source.remove(attribute.span().byte_range());
            return;
        }
        if cfg::switches_off(attribute, self.owner) {
            self.switches += 1;
        }
        self.found.is_linked |= attributes::links(attribute);
    }
}
