//! Inlines a crate's module files, and drops its tests.

mod macros;

pub use macros::Macros;

use super::tokens::{Rewriter, Within};
use super::{LIBRARIES, attributes, crates::Crate, source::Source};
use anyhow::{Error, Result, bail};
use macros::EXPORTS;
use quote::ToTokens;
use std::collections::HashSet;
use std::mem::{replace, take};
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use syn::{Attribute, ext::IdentExt, spanned::Spanned};

/// The whole crate as one text.
pub fn inline(owner: &Crate, macros: &mut Macros) -> Result<String> {
    let mut state = CrateState {
        owner,
        macros,
        called: HashSet::new(),
        defined: HashSet::new(),
        exported: HashSet::new(),
    };
    let folder = owner.root.parent().unwrap_or(&owner.root).into();
    let root = state.inline_file(
        &owner.root,
        Scope { folder, leaks_macros: true, in_block: false, exports: vec![] },
    )?;
    state.macros.borrowed.extend(state.called.difference(&state.defined).cloned());
    let Some((text, has_exports)) = root else { return Ok(String::new()) };
    Ok(if has_exports { format!("{text}pub(crate) use self::{EXPORTS}::*;\n") } else { text })
}

struct CrateState<'a> {
    owner: &'a Crate,
    macros: &'a mut Macros,
    called: HashSet<String>,
    defined: HashSet<String>,
    exported: HashSet<String>,
}

/// The module being visited.
struct Scope {
    /// Where its children's files are.
    folder: PathBuf,
    /// Whether a `macro_rules!` here is still in scope at the end of the crate's root.
    leaks_macros: bool,
    in_block: bool,
    /// The `use` lines for its `EXPORTS`.
    exports: Vec<String>,
}

impl CrateState<'_> {
    /// The file's text and whether it exports macros, or `None` if it is all for tests.
    fn inline_file(&mut self, path: &Path, mut scope: Scope) -> Result<Option<(String, bool)>> {
        let source = Source::read(path)?;
        let (tokens, file) = source.parse()?;
        if attributes::are_for_tests(&file.attrs) {
            return Ok(None);
        }
        scope.leaks_macros |= attributes::find(&file.attrs, "macro_use").is_some();
        let mut inliner = Inliner { state: self, source, scope, exported: Vec::new(), error: None };
        inliner.visit_file(&file);
        let has_exports = inliner.close_module(inliner.source.end());
        let Inliner { mut source, exported, error, .. } = inliner;
        error.map_or(Ok(()), Err)?;
        let mut rewriter = Rewriter {
            owner: self.owner,
            source: &mut source,
            exported: &exported,
            called: &mut self.called,
        };
        rewriter.rewrite(tokens, Within::Code)?;
        Ok(Some((source.splice(), has_exports)))
    }
}

struct Inliner<'a, 'b> {
    state: &'a mut CrateState<'b>,
    source: Source,
    scope: Scope,
    /// Where this file's exported macros are.
    exported: Vec<Range<usize>>,
    /// The first refusal. A visitor's methods cannot return one.
    error: Option<Error>,
}

impl Inliner<'_, '_> {
    /// Removes `node` if it is only for tests, and tells whether it stays.
    fn keeps(&mut self, node: &impl ToTokens) -> bool {
        let is_test = attributes::are_for_tests(&attributes::leading(node));
        if is_test {
            self.source.remove(node.span());
        }
        !is_test
    }

    /// Adds the lines that end a module, and tells whether it exports macros. They go last, so
    /// that inner attributes stay first and the lines above keep their numbers.
    fn close_module(&mut self, end: usize) -> bool {
        if !self.state.owner.dependencies.is_empty() {
            self.source
                .insert(end, format!("\n#[allow(unused_imports)]\nuse crate::{LIBRARIES}::*;\n"));
        }
        let exports = take(&mut self.scope.exports).concat();
        if !exports.is_empty() {
            self.source.insert(end, format!("\npub(crate) mod {EXPORTS} {{\n{exports}}}\n"));
        }
        !exports.is_empty()
    }

    fn module(&mut self, module: &syn::ItemMod) -> Result<()> {
        if let Some(path) =
            module.attrs.iter().find(|attribute| attributes::sets_path(&attribute.meta))
        {
            let advice =
                "`#[path]` is not bundled: move the file to where `mod` looks, or into a library";
            bail!(self.source.refusal(path.span(), advice));
        }
        let is_shared = attributes::find(&module.attrs, "macro_use").is_some();
        let scope = Scope {
            folder: self.scope.folder.join(module.ident.unraw().to_string()),
            leaks_macros: self.scope.leaks_macros && is_shared,
            in_block: self.scope.in_block,
            exports: Vec::new(),
        };
        let inlined = match &module.content {
            _ if attributes::are_for_tests(&module.attrs) => None,
            Some((braces, _)) => {
                let outer = replace(&mut self.scope, scope);
                visit::visit_item_mod(self, module);
                let has_exports = self.close_module(braces.span.close().byte_range().start);
                self.scope = outer;
                Some(has_exports)
            }
            None => {
                let path = self.module_file(module, &scope.folder)?;
                self.state.inline_file(&path, scope)?.map(|(text, has_exports)| {
                    visit::visit_item_mod(self, module);
                    self.source.replace(
                        module.semi.span(),
                        format!(" {{\n{}\n}}", text.trim_matches('\n')),
                    );
                    has_exports
                })
            }
        };
        match inlined {
            None => self.source.remove(module.span()),
            Some(true) => {
                self.export(&module.attrs, &format!("super::{}::{EXPORTS}::*", module.ident))
            }
            Some(false) => {}
        }
        Ok(())
    }

    fn module_file(&self, module: &syn::ItemMod, folder: &Path) -> Result<PathBuf> {
        let layouts = [folder.with_extension("rs"), folder.join("mod.rs")];
        let [flat, nested] = layouts.each_ref().map(|path| crate::files::shown(path));
        let advice = match layouts.iter().filter(|path| path.exists()).collect::<Vec<_>>()[..] {
            [path] => return Ok(path.clone()),
            [] => format!("this module has no file: add {flat} or {nested}"),
            _ => format!("this module has two files: keep {flat} or {nested}"),
        };
        Err(self.source.refusal(module.ident.span(), &advice))
    }
}

impl<'ast> Visit<'ast> for Inliner<'_, '_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        if self.keeps(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        if self.keeps(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &'ast syn::TraitItem) {
        if self.keeps(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        if self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let outer =
            (replace(&mut self.scope.leaks_macros, false), replace(&mut self.scope.in_block, true));
        visit::visit_block(self, block);
        (self.scope.leaks_macros, self.scope.in_block) = outer;
    }

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        let error = self.module(module).err();
        self.error = self.error.take().or(error);
    }

    fn visit_item_macro(&mut self, item: &'ast syn::ItemMacro) {
        let error = item.ident.as_ref().and_then(|name| self.macro_rules(name, item).err());
        self.error = self.error.take().or(error);
        visit::visit_item_macro(self, item);
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        // A macro without `#[macro_export]` can be passed on no further than `pub(crate)`.
        let may_name_macro = self.state.owner.is_library || self.state.macros.any_exported;
        if let (syn::Visibility::Public(word), true) = (&item.vis, may_name_macro) {
            self.source.replace(word.span, "pub(crate)");
        }
        visit::visit_item_use(self, item);
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if self.state.owner.is_library && attributes::is_dropped_from_library(attribute) {
            self.source.remove(attribute.span());
        }
    }
}
