//! Keeps each library's macros in reach, and apart from the solver's.

use super::Inliner;
use crate::bundle::attributes;
use anyhow::{Result, bail};
use std::collections::HashSet;
use syn::{Attribute, spanned::Spanned};

/// `#[macro_export]` would put a macro at the root of the bundle, not of its library. So it is
/// dropped, and a module of this name hands the macro up to the library's root.
pub const EXPORTS: &str = "exported_macros";

/// What the libraries, which are inlined first, tell the solver about their macros.
#[derive(Default)]
pub struct Macros {
    pub(super) any_exported: bool,
    /// Called by a bare name in a library that does not define them.
    pub(super) borrowed: HashSet<String>,
}

impl Inliner<'_, '_> {
    /// Exports `path` under the same conditions as the item that has these attributes.
    pub(super) fn export(&mut self, attributes: &[Attribute], path: &str) {
        let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let conditions =
            conditions.map(|cfg| format!("#[{}] ", self.source.text_of(cfg.meta.span())));
        let line = format!("    {}pub(crate) use {path};\n", conditions.collect::<String>());
        if !self.scope.exports.contains(&line) {
            self.scope.exports.push(line);
        }
    }

    pub(super) fn macro_rules(&mut self, name: &syn::Ident, item: &syn::ItemMacro) -> Result<()> {
        let (state, text) = (&mut *self.state, name.to_string());
        let refusal = |advice: &str| self.source.refusal(name.span(), advice);
        if !state.owner.is_library {
            if self.scope.leaks_macros && state.macros.borrowed.contains(&text) {
                bail!(refusal(&format!(
                    "this would replace the `{text}!` that a library calls: rename it"
                )));
            }
            return Ok(());
        }
        state.defined.insert(text.clone());
        let Some(export) = attributes::find(&item.attrs, "macro_export") else {
            if !self.scope.in_block && state.exported.contains(&text) {
                bail!(refusal(
                    "this would be exported in place of the macro of the same name: rename it"
                ));
            }
            return Ok(());
        };
        if self.scope.in_block || export.meta.require_path_only().is_err() {
            bail!(refusal(
                "only a plain `#[macro_export]` outside functions is bundled: move it, or use `$crate::`"
            ));
        }
        state.macros.any_exported = true;
        state.exported.insert(text.clone());
        self.source.remove(export.span());
        self.export(&item.attrs, &text);
        self.exported.push(item.span().byte_range());
        Ok(())
    }
}
