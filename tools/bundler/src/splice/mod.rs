//! Splices what is kept of a crate into one text, with these edits:
//!
//! | edit | why |
//! |---|---|
//! | `mod a;` becomes `mod a { … }`, not re-indented | multi-line strings keep their value |
//! | tests go, and what a feature or the site's `cfg` turns off | a site never compiles them |
//! | in other conditions, `feature = "x"` becomes `all()` or `any()` | a site sets no features |
//! | a module that names a library ends with `use crate::bundled::library;` | its paths work unchanged |
//! | the solver's root has that line too, if the solver depends on the library | in edition 2015, a `use` starts at the root |
//! | `::library` and `extern crate library` point into `bundled` | the library is no longer a crate |
//! | a library's `crate`, `$crate` and `pub(crate)` point at its module | they mean what they meant |
//! | `#[macro_export]` becomes `use` lines, and `pub use` becomes `pub(crate) use` | a macro stays in its own library |
//! | the reader's macros keep their `#[macro_export]` too | edition 2015 cannot import them otherwise |
//! | `#[macro_use] extern crate` becomes `use` lines, with its conditions | only a crate's root may have it |
//! | a library's doc comments and lints go | size; a solver uses only part of it |
//! | in `#[doc = …]` inside a macro, `include_str!` becomes `stringify!` | the file is not there, and the rules may need the attribute |

mod crate_names;
mod imports;
mod rewriter;

use crate::crates::{CrateId, SOLVER};
use crate::reach::Reach;
use crate::source::Source;
use crate::text::Text;
use crate::tokens::identifier;
use crate::tree::{Id, Kind, Module, Tree};
use crate::{cfg, macro_scope};
use anyhow::{Result, bail};
use itertools::Itertools;
use rewriter::Rewriter;

/// `#[macro_export]` would put a macro at the root of the bundle, not of its library. So it is
/// dropped, and modules of this name hand the macro up to the library's root.
pub const EXPORTS: &str = "exported_macros";

/// The crate's root file, with all its edits made.
pub fn root_file(reach: &Reach, id: CrateId) -> Result<Source> {
    let tree = reach.names.tree;
    let root = tree.roots[id].module;
    let mut splicer = Splicer { reach, tree, exported: Vec::new(), exporting_modules: Vec::new() };
    let mut source = splicer.file(root)?;
    if splicer.exporting_modules.contains(&root) {
        source.insert(source.text().len(), &format!("pub(crate) use self::{EXPORTS}::*;\n"));
    }
    Ok(source)
}

/// ` { text }`, not re-indented, so that multi-line strings keep their value.
pub fn braced(text: &Text) -> Text {
    let mut braced = Text::from(" {\n");
    braced.append(&text.trimmed());
    braced.push("}");
    braced
}

struct Splicer<'a> {
    reach: &'a Reach<'a>,
    tree: &'a Tree,
    /// The crate's exported macros so far.
    exported: Vec<Id>,
    /// Those that have been given an `EXPORTS`.
    exporting_modules: Vec<Id>,
}

impl<'a> Splicer<'a> {
    fn file(&mut self, module: Id) -> Result<Source> {
        let index = self.details(module).source;
        let mut source = self.tree.sources[index].clone();
        self.module(module, &mut source)?;
        let mut exported = self.exported.clone();
        exported.retain(|&id| self.tree[id].source == index);
        let owner = self.tree[module].owner;
        Rewriter { reach: self.reach, owner, source: &mut source, exported, off_until: 0 }
            .rewrite_file()?;
        Ok(source)
    }

    fn module(&mut self, module: Id, source: &mut Source) -> Result<()> {
        self.children(module, source)?;
        // The new lines go last, so that inner attributes stay first.
        let end = self.details(module).end;
        let is_solver = self.tree[module].owner == SOLVER;
        let allow = if is_solver { "#[allow(unused_imports)]\n" } else { "" };
        for line in imports::to_add(self.reach, module) {
            source.insert(end, &format!("\n{allow}{line}\n"));
        }
        let children = self.tree[module].children.iter();
        let lines = children.filter_map(|&child| self.export_line(child, source));
        let lines = lines.unique_by(|line| line.as_str().to_owned()).collect_vec();
        if !lines.is_empty() {
            source.insert(end, &format!("\npub(crate) mod {EXPORTS} {{\n"));
            for line in lines {
                source.insert_text(end, &line);
            }
            source.insert(end, "}\n");
            self.exporting_modules.push(module);
        }
        Ok(())
    }

    fn children(&mut self, parent: Id, source: &mut Source) -> Result<()> {
        for &id in &self.tree[parent].children {
            let node = &self.tree[id];
            if self.reach.is_kept(id) {
                self.kept_node(id, source)?;
            } else {
                source.remove_after(node.previous.unwrap_or(node.range.start), node.range.clone());
            }
        }
        Ok(())
    }

    fn kept_node(&mut self, id: Id, source: &mut Source) -> Result<()> {
        let node = &self.tree[id];
        if let Some(obstacle) = &node.unsupported {
            bail!(obstacle.clone());
        }
        match &node.kind {
            Kind::Module(Module { semicolon: None, .. }) => self.module(id, source)?,
            Kind::Module(Module { semicolon: Some(semicolon), .. }) => {
                source.replace(semicolon.clone(), braced(&self.file(id)?.splice()));
            }
            Kind::Macro(definition) if node.owner != SOLVER && definition.is_exported => {
                self.exported.push(id);
            }
            Kind::Macro(_) if self.exported.iter().any(|&it| self.hides_export(id, it)) => {
                let cause = "this macro would be exported in place of another of the same name";
                bail!(source.obstacle_at(node.range.start, cause, "rename it"));
            }
            Kind::Use { .. } => imports::rewrite(self.reach, id, source),
            // Its children are not in the file.
            Kind::ExpandedCall => {}
            _ => self.children(id, source)?,
        }
        Ok(())
    }

    /// Whether the macro `id` is in scope at the end of the module, where `exported` is handed up.
    fn hides_export(&self, id: Id, exported: Id) -> bool {
        let module = self.tree[exported].module;
        self.tree[id].name == self.tree[exported].name
            && self.reach.macros_named_by_path.contains(&exported)
            && self.tree.is_within(id, module)
            && macro_scope::extends_to(self.tree, id, module)
    }

    /// The line that hands up a macro that some path names, or the macros of a module. An error in
    /// it, as under edition 2015, is shown at that item of `source`.
    fn export_line(&self, id: Id, source: &Source) -> Option<Text> {
        let node = &self.tree[id];
        let name = node.name.as_deref()?;
        let path = if self.exporting_modules.contains(&id) {
            format!("super::{}::{EXPORTS}::*", identifier(name))
        } else if self.exported.contains(&id) && self.reach.macros_named_by_path.contains(&id) {
            let root = if self.tree.keeps_macro_export(node.owner) { "crate::" } else { "" };
            format!("{root}{}", identifier(name))
        } else {
            return None;
        };
        let line = format!("    {}pub(crate) use {path};\n", cfg::as_attributes(&node.conditions));
        Some(source.as_if_at(node.own.start, &line))
    }

    fn details(&self, module: Id) -> &'a Module {
        let Kind::Module(details) = &self.tree[module].kind else { unreachable!("it is a module") };
        details
    }
}
