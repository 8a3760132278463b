//! Reads which types and traits an `impl` or an alias is about.

use crate::paths::{Path, Start};
use crate::tokens::name_of;
use crate::tree::{ImplHeader, NamedType};
use syn::Generics;
use syn::visit::{self, Visit};

pub fn impl_header(block: &syn::ItemImpl) -> ImplHeader {
    let mut collector = Collector { generics: &block.generics, found: Vec::new() };
    if let Some((path, _)) = &block.trait_ {
        collector.visit_path(path);
    }
    let self_type = named_types(&block.self_ty, &block.generics);
    ImplHeader { r#trait: collector.found.pop(), self_type }
}

/// The outermost ones: `A` and `B<C>` in `(&A, [B<C>])`.
pub fn named_types(r#type: &syn::Type, generics: &Generics) -> Vec<NamedType> {
    let mut collector = Collector { generics, found: Vec::new() };
    collector.visit_type(r#type);
    collector.found
}

struct Collector<'a> {
    /// These parameters name no declaration.
    generics: &'a Generics,
    found: Vec<NamedType>,
}

impl Visit<'_> for Collector<'_> {
    fn visit_path(&mut self, path: &syn::Path) {
        if self.generics.type_params().any(|generic| generic.ident == path.segments[0].ident) {
            return;
        }
        let mut arguments = Collector { generics: self.generics, found: Vec::new() };
        visit::visit_path(&mut arguments, path);
        let path = Path {
            start: if path.leading_colon.is_some() { Start::Extern } else { Start::Scope },
            segments: path.segments.iter().map(|part| name_of(&part.ident)).collect(),
            ..Path::default()
        };
        self.found.push(NamedType { path, arguments: arguments.found });
    }

    /// `<A as B>::C` may be any type, whatever becomes of `A` and `B`.
    fn visit_type_path(&mut self, path: &syn::TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}
}
