//! What a word stands for, by the imports and definitions around it.

use crate::READER;
use crate::tokens::is_call;
use crate::words::{Role, Word};
use itertools::Itertools;
use proc_macro2::{Ident, TokenTree};
use std::collections::HashMap;

/// The globs that matter here: each module, and a name that it brings.
const GLOBS: [[&str; 2]; 5] = [
    ["io", "stdout"],
    ["process", "exit"],
    [READER, "exit"],
    [READER, "run"],
    [READER, "run_with_stack"],
];

pub struct Lookup<'a> {
    by_name: HashMap<&'a Ident, Vec<&'a Word>>,
    /// With the globs.
    imports: Vec<&'a Word>,
    /// The imports that have an `as`.
    renamed: Vec<&'a Word>,
}

impl<'a> Lookup<'a> {
    pub fn new(words: &[&'a Word]) -> Self {
        let imports = words.iter().filter(|it| matches!(it.role, Role::Import | Role::Glob));
        let imports = imports.copied().collect_vec();
        let renamed = imports.iter().copied().filter(|it| it.path.last() != Some(&it.ident));
        let by_name = words.iter().copied().into_group_map_by(|&word| &word.ident);
        Self { by_name, renamed: renamed.collect(), imports }
    }

    pub fn named(&self, name: &Ident) -> impl Iterator<Item = &'a Word> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    pub fn has(&self, name: &Ident, role: Role) -> bool {
        self.named(name).any(|word| word.role == role)
    }

    /// Where `word` is compiled: at itself, or at each call of the macro whose body holds it.
    pub fn sites(&self, word: &'a Word) -> Vec<&'a Word> {
        let mut sites = Vec::new();
        let mut seen = Vec::new();
        let mut pending = vec![word];
        while let Some(word) = pending.pop() {
            match &word.scope.in_macro {
                None => sites.push(word),
                Some(name) if seen.contains(&name) => {}
                Some(name) => {
                    seen.push(name);
                    let renamed = self.renamed.iter().filter(|it| it.path.last() == Some(name));
                    for name in renamed.map(|import| &import.ident).chain([name]).unique() {
                        pending.extend(self.named(name).filter(|it| is_call(it.after())));
                    }
                }
            }
        }
        sites
    }

    /// Those that are in scope there, globs aside.
    pub fn imports_at(&self, site: &Word) -> impl Iterator<Item = &'a Word> {
        let is_in_scope = |import: &&Word| {
            import.scope.module == site.scope.module && import.scope.block.contains(&site.start())
        };
        self.imports.iter().copied().filter(|it| it.role == Role::Import).filter(is_in_scope)
    }

    /// What gives a bare `call` its macro, when it is compiled at `site`.
    pub fn macro_import(&self, call: &Word, site: &Word) -> Option<&'a Word> {
        // A function may have the same name.
        let is_macro = |import: &Word| {
            import.path.iter().any(|it| it == READER) || !self.has(&call.ident, Role::Function)
        };
        let mut imports = self.imports_at(call).chain(self.imports_at(site));
        imports.find(|it| call.path.len() == 1 && it.ident == call.ident && is_macro(it))
    }

    /// Whether `word` is compiled as the function `module::name`. With no declaration around it,
    /// a glob has brought its first name, so any declaration of that may be meant.
    pub fn calls(&self, word: &'a Word, module: &str, name: &str) -> bool {
        let has_name = word.ident == name || self.renamed.iter().any(|it| it.ident == word.ident);
        let may_be_variable =
            word.path.len() == 1 && !matches!(word.after(), [TokenTree::Group(_), ..]);
        if !has_name || may_be_variable {
            return false;
        }
        let head = &word.path[0];
        let brings_it = |glob: &&Word| {
            glob.role == Role::Glob && GLOBS.iter().any(|[a, b]| glob.ident == a && head == b)
        };
        let declares_it = |it: &&Word| matches!(it.role, Role::Import | Role::Function);
        let globs = self.imports.iter().copied().filter(brings_it);
        let mut declarations = globs.chain(self.named(head).filter(declares_it)).collect_vec();
        let around = declarations.iter().filter(|it| it.scope.block.contains(&word.start()));
        if let Some(&nearest) = around.max_by_key(|it| it.scope.block.start) {
            declarations = vec![nearest];
        }
        let mut paths = vec![word.path.clone()];
        for declaration in declarations {
            let rest = &word.path[usize::from(declaration.role != Role::Glob)..];
            paths.push([&declaration.path, rest].concat());
        }
        let is_it = |path: &Vec<Ident>| matches!(&path[..], [.., a, b] if a == module && b == name);
        paths.iter().any(is_it) && !self.sites(word).is_empty()
    }
}
