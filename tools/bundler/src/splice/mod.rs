//! Splices what is kept of a crate into one text.

use crate::crates::Edition;
pub mod tokens;

use crate::crates::{Crate, CrateId, SOLVER};
use crate::paths::Start;
use crate::reach::Reach;
use crate::source::Source;
use crate::text::Text;
use crate::tree::{Id, Kind, Module, Node, Tree};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::BTreeMap;
use tokens::Rewriter;

/// `#[macro_export]` would put a macro at the root of the bundle, not of its library. So it is
/// dropped, and a module of this name hands the macro up to the library's root.
const EXPORTS: &str = "exported_macros";

/// The crate's root file, with all its edits made.
pub fn root_file(reach: &Reach, id: CrateId) -> Result<Source> {
    let tree = reach.names.tree;
    let root = tree.roots[id].module;
    let (mut source, has_exports) = Splicer { reach, tree, exported: Vec::new() }.file(root)?;
    if has_exports {
        source.insert(source.text().len(), &format!("pub(crate) use self::{EXPORTS}::*;\n"));
    }
    Ok(source)
}

struct Splicer<'a> {
    reach: &'a Reach<'a>,
    tree: &'a Tree,
    /// The crate's exported macros so far.
    exported: Vec<Id>,
}

impl Splicer<'_> {
    /// The file of `module`, and whether it exports macros.
    fn file(&mut self, module: Id) -> Result<(Source, bool)> {
        let index = self.details(module).source;
        let mut source = self.tree.sources[index].clone();
        let has_exports = self.module(module, &mut source)?;
        let exported = self.exported.iter().filter(|&&id| self.tree[id].source == index);
        let (owner, exported) = (self.tree[module].owner, exported.copied().collect());
        Rewriter { reach: self.reach, owner, source: &mut source, exported }.rewrite_file()?;
        Ok((source, has_exports))
    }

    /// The new lines go last, so that inner attributes stay first.
    fn module(&mut self, module: Id, source: &mut Source) -> Result<bool> {
        let mut exports = Vec::new();
        self.children(module, source, &mut exports)?;
        let end = self.details(module).end;
        let allow =
            if self.tree[module].owner == SOLVER { "#[allow(unused_imports)]\n" } else { "" };
        for path in self.imports(module).into_iter().chain(self.prelude(module)) {
            source.insert(end, &format!("\n{allow}use {path};\n"));
        }
        if !exports.is_empty() {
            let lines = exports.iter().unique().format("");
            source.insert(end, &format!("\npub(crate) mod {EXPORTS} {{\n{lines}}}\n"));
        }
        Ok(!exports.is_empty())
    }

    fn children(
        &mut self,
        parent: Id,
        source: &mut Source,
        exports: &mut Vec<String>,
    ) -> Result<()> {
        let mut prefixes = BTreeMap::new();
        let mut pending = self.tree[parent].children.iter().rev().collect_vec();
        while let Some(&id) = pending.pop() {
            let node = &self.tree[id];
            if !self.reach.is_kept(id) {
                source.remove_after(node.previous.unwrap_or(node.range.start), node.range.clone());
                continue;
            }
            if let Some(reason) = &node.unsupported {
                bail!("{reason}");
            }
            let name = || tokens::identifier(node.name.as_deref().unwrap_or_default());
            let mut export = |path: String| {
                let conditions = &node.conditions;
                exports.push(format!("    {conditions}pub(crate) use {path};\n"));
            };
            match &node.kind {
                Kind::Module(Module { semicolon, .. }) => {
                    let has_exports = match semicolon {
                        None => self.module(id, source)?,
                        Some(semicolon) => {
                            let (file, has_exports) = self.file(id)?;
                            source.replace(semicolon.clone(), braced(&file.splice()));
                            has_exports
                        }
                    };
                    if has_exports {
                        export(format!("super::{}::{EXPORTS}::*", name()));
                    }
                    continue;
                }
                Kind::Macro(definition) if node.owner != SOLVER && definition.is_exported => {
                    self.exported.push(id);
                    export(name());
                }
                Kind::Macro(_) if self.exported.iter().any(|&e| self.tree[e].name == node.name) => {
                    let advice = "this would be exported in place of the macro of the same name";
                    bail!(source.unsupported_at(node.range.start, &format!("{advice}: rename it")));
                }
                // A macro without `#[macro_export]` can be passed on no further than `pub(crate)`.
                Kind::Use(Some(word)) if node.owner != SOLVER || self.imports_macro(id) => {
                    source.replace(word.clone(), "pub(crate)");
                }
                Kind::ExpandedCall => continue,
                Kind::Import(_) => prefixes.extend(self.direct_import(id)),
                _ => {}
            }
            pending.extend(node.children.iter().rev());
        }
        for (start, (end, path)) in prefixes {
            source.replace(start..end, &*path);
        }
        Ok(())
    }

    fn imports_macro(&self, id: Id) -> bool {
        self.reach.names.is_macro(id)
            || self.tree[id].children.iter().any(|&id| self.imports_macro(id))
    }

    /// An import of a crate itself, or of something under the crate's name, cannot go through the
    /// line that `imports` adds. Gives where its first word starts and ends, and the new text.
    fn direct_import(&self, id: Id) -> Option<(usize, (usize, String))> {
        let (Node { name, module, owner, .. }, import) = (&self.tree[id], self.tree.import(id)?);
        let (head, start) = (import.path.segments.first()?, import.start?);
        let is_whole = import.path.segments.len() == 1 && !import.is_glob;
        let is_direct = (is_whole || name.as_ref() == Some(head))
            && import.path.start == Start::Scope
            && !self.reach.names.hides_crate(*module, head, Some(id));
        let path = self.tree.extern_path(*owner, head).filter(|_| is_direct)?;
        let after = &self.tree.sources[self.tree[id].source].text()[start + head.len()..];
        Some((start, (start + head.len(), tokens::as_import(path, head, after))))
    }

    /// What `module` could name as a crate or call as a macro with no import, and now cannot.
    /// Each is named, since a glob could clash with one of the user's own.
    fn imports(&self, module: Id) -> Vec<String> {
        let (names, owner) = (self.reach.names, self.tree[module].owner);
        let mut paths = Vec::new();
        for &name in self.reach.modules.get(&module).into_iter().flat_map(|used| &used.heads) {
            let path = self.tree.extern_path(owner, name);
            let path = path.filter(|_| !names.hides_crate(module, name, None));
            paths.extend(path.map(|path| tokens::as_import(path, name, ";")));

            let macros = names.macros_in_scope(owner, name).into_iter();
            let mut macros = macros.flat_map(|binding| names.targets(binding.id));
            let used = macros.find(|&id| self.tree[id].owner != owner && names.is_macro(id));
            let is_imported = || names.lookup(module, name).iter().any(|b| names.is_macro(b.id));
            if let Some(Node { owner, name: Some(own), .. }) = used.map(|id| &self.tree[id])
                && !is_imported()
            {
                let path = format!("{}::{EXPORTS}::{own}", self.tree.crate_path(*owner));
                paths.push(tokens::as_import(path, name, ";"));
            }
        }
        paths
    }

    /// What edition 2021 added to the prelude, for a library that may be compiled as 2018.
    fn prelude(&self, module: Id) -> Vec<String> {
        const TRAITS: [[&str; 3]; 3] = [
            ["convert", "TryFrom", "try_from"],
            ["convert", "TryInto", "try_into"],
            ["iter", "FromIterator", "from_iter"],
        ];
        let (crates, owner) = (&self.tree.crates, self.tree[module].owner);
        let is_old = |it: &Crate| it.edition == Edition::E2018;
        if owner == SOLVER || is_old(&crates[owner]) || !crates.iter().any(is_old) {
            return Vec::new();
        }
        let is_needed = |[_, name, method]: &[&str; 3]| {
            [name, method].iter().any(|word| {
                self.reach.modules.get(&module).is_some_and(|used| used.words.all.contains(*word))
            }) && self.reach.names.lookup(module, name).is_empty()
        };
        let needed = TRAITS.into_iter().filter(is_needed);
        needed.map(|[home, name, _]| format!("::core::{home}::{name}")).collect()
    }

    fn details(&self, module: Id) -> &Module {
        let Kind::Module(details) = &self.tree[module].kind else { unreachable!("it is a module") };
        details
    }
}

/// ` { text }`, not re-indented, so that multi-line strings keep their value.
pub fn braced(text: &Text) -> Text {
    let mut braced = Text::from(" {\n");
    braced.append(&text.trimmed());
    braced.push("}");
    braced
}
