//! What a path may stand for. Namespaces and shadowing are ignored, so the answers can only err
//! towards more.

use crate::crates::CrateId;
use crate::paths::{Path, Start};
use crate::tree::{Extern, Id, Kind, Tree};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

pub struct Names<'a> {
    pub tree: &'a Tree,
    scopes: HashMap<Id, Scope<'a>>,
    /// Every `macro_rules!`, which needs no import within its crate.
    macros: HashMap<&'a str, Vec<Id>>,
    /// What each import stands for. Nothing, if that is outside the tree.
    targets: HashMap<Id, Vec<Id>>,
    pub expansions: HashMap<Id, Expansion<'a>>,
}

/// What a module itself declares.
#[derive(Default)]
struct Scope<'a> {
    named: HashMap<&'a str, Vec<Id>>,
    globs: Vec<Id>,
    all: Vec<Id>,
}

/// What a macro call may expand to.
#[derive(Default)]
pub struct Expansion<'a> {
    /// The call, and the macros that it leads to.
    pub parts: Vec<Id>,
    pub words: HashSet<&'a str>,
    pub defines: bool,
}

/// A declaration, and the glob imports that bring it into scope.
pub struct Binding {
    pub id: Id,
    pub globs: Vec<Id>,
}

impl Expansion<'_> {
    pub fn may_bring_trait(&self) -> bool {
        self.words.contains("trait") || self.words.contains("use")
    }
}

impl<'a> Names<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (scopes, macros, targets, expansions) = Default::default();
        let mut names = Self { tree, scopes, macros, targets, expansions };
        let ids = 0..tree.nodes.len();
        for id in ids.clone().filter(|&id| tree.definition(id).is_some()) {
            names.macros.entry(tree[id].name.as_deref().unwrap_or("_")).or_default().push(id);
        }
        ids.clone().for_each(|id| names.declare(id));
        // One import may lead through another, so go round until nothing is new.
        let imports = ids.filter_map(|id| Some((id, tree.import(id)?))).collect_vec();
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for &(id, import) in &imports {
                let found = names.resolve(tree[id].module, id, &import.path, &mut Vec::new());
                let known = names.targets.entry(id).or_default();
                let new = found.into_iter().filter(|target| !known.contains(target)).collect_vec();
                is_settled &= new.is_empty();
                known.extend(new);
            }
        }
        names
    }

    fn declare(&mut self, id: Id) {
        let node = &self.tree[id];
        let (mut module, mut words) = (node.module, node.name.as_deref().into_iter().collect_vec());
        match &node.kind {
            Kind::Macro(definition) if definition.is_exported => module = self.tree.root(id),
            Kind::Macro(_) | Kind::Member | Kind::Use(_) => return,
            Kind::Import(import) if import.is_glob => {
                self.scopes.entry(module).or_default().globs.push(id)
            }
            Kind::Opaque => {
                let expansion = self.expand(id);
                words.extend(expansion.words.iter().filter(|_| expansion.defines));
                self.expansions.insert(id, expansion);
            }
            _ => {}
        }
        let scope = self.scopes.entry(module).or_default();
        scope.all.push(id);
        words.into_iter().for_each(|word| scope.named.entry(word).or_default().push(id));
    }

    fn expand(&self, call: Id) -> Expansion<'a> {
        let (mut expansion, mut pending) = (Expansion::default(), vec![call]);
        while let Some(id) = pending.pop() {
            let code = self.tree.code(id);
            expansion.defines |= code.defines;
            expansion.parts.push(id);
            for word in code.words().filter(|word| expansion.words.insert(word)) {
                pending.extend(self.macros.get(word.as_str()).into_iter().flatten());
            }
        }
        expansion
    }

    /// The declarations that `path` may end at, when the text of `author` is used in `module`.
    /// `trail` gains each declaration and glob on the way.
    pub fn resolve(&self, module: Id, author: Id, path: &Path, trail: &mut Vec<Id>) -> Vec<Id> {
        let Some((head, rest)) = path.segments.split_first() else { return Vec::new() };
        let owner = self.tree[module].owner;
        let is_local_inner = (path.is_macro_call && rest.is_empty())
            && self.tree.definition(author).is_some_and(|it| it.has_local_inner_macros);
        let mut found = match (path.start, head.as_str()) {
            (Start::Member, _) => Vec::new(),
            (Start::MacroCrate, _) => vec![self.tree.root(author)],
            (Start::Extern, _) => self.follow(self.extern_crate(owner, head), trail),
            (Start::Scope, _) if is_local_inner => self.step(self.tree.root(author), head, trail),
            (Start::Scope, "crate") => vec![self.tree.root(module)],
            // A macro may put the path in a module of its own making.
            (Start::Scope, "super")
                if matches!(self.tree[author].kind, Kind::Macro(_) | Kind::Opaque) =>
            {
                vec![module, self.tree[module].module]
            }
            (Start::Scope, "self" | "super") => self.step(module, head, trail),
            (Start::Scope, _) => {
                let bindings = self.lookup(module, head).into_iter();
                let bindings = bindings.chain(self.extern_crate(owner, head));
                self.follow(bindings.chain(self.macros_in_scope(owner, head)), trail)
            }
        };
        for segment in rest {
            let modules = found.into_iter().filter(|&id| self.tree.is_module(id));
            found = modules.flat_map(|module| self.step(module, segment, trail)).unique().collect();
        }
        found
    }

    fn step(&self, module: Id, segment: &str, trail: &mut Vec<Id>) -> Vec<Id> {
        match segment {
            "self" => vec![module],
            "super" => vec![self.tree[module].module],
            name => self.follow(self.lookup(module, name), trail),
        }
    }

    fn follow(&self, bindings: impl IntoIterator<Item = Binding>, trail: &mut Vec<Id>) -> Vec<Id> {
        let targets = bindings.into_iter().flat_map(|Binding { id, globs }| {
            trail.extend(globs.into_iter().chain([id]));
            self.targets(id)
        });
        targets.unique().collect()
    }

    /// What an import stands for. Any other declaration stands for itself.
    pub fn targets(&self, id: Id) -> Vec<Id> {
        match self.tree.import(id) {
            Some(_) => self.targets.get(&id).cloned().unwrap_or_default(),
            None => vec![id],
        }
    }

    fn extern_crate(&self, owner: CrateId, name: &str) -> Option<Binding> {
        let id = match *self.tree.roots[owner].externs.get(name)? {
            Extern::Library(library) => self.tree.roots[library].module,
            Extern::Declared(id) => id,
        };
        Some(Binding { id, globs: Vec::new() })
    }

    /// The macros that a crate can call by `name` with no import: its own, or else `#[macro_use]`d.
    pub fn macros_in_scope(&self, owner: CrateId, name: &str) -> Vec<Binding> {
        let all = self.macros.get(name).into_iter().flatten();
        let own = all.filter(|&&id| self.tree[id].owner == owner);
        let own = own.map(|&id| Binding { id, globs: Vec::new() }).collect_vec();
        if !own.is_empty() {
            return own;
        }
        let lists_it =
            |listed: &Option<Vec<String>>| listed.iter().all(|l| l.iter().any(|n| n == name));
        let used = self.tree.roots[owner].macro_uses.iter().filter(|(_, listed)| lists_it(listed));
        let bindings = used.flat_map(|&(id, _)| self.lookup(self.tree.roots[id].module, name));
        bindings.filter(|binding| self.is_macro(binding.id)).collect()
    }

    pub fn is_macro(&self, id: Id) -> bool {
        self.targets(id).into_iter().any(|id| self.tree.definition(id).is_some())
    }

    /// What `name` may be in `module`.
    pub fn lookup(&self, module: Id, name: &str) -> Vec<Binding> {
        self.bindings(module, |scope| scope.named.get(name).map_or(&[], Vec::as_slice))
    }

    /// All that `module` declares or imports by a glob.
    pub fn in_scope(&self, module: Id) -> Vec<Binding> {
        self.bindings(module, |scope| &scope.all)
    }

    fn bindings(&self, module: Id, select: impl for<'s> Fn(&'s Scope) -> &'s [Id]) -> Vec<Binding> {
        let (mut found, mut seen, mut pending) = (Vec::new(), vec![module], vec![(module, vec![])]);
        while let Some((source, globs)) = pending.pop() {
            let Some(scope) = self.scopes.get(&source) else { continue };
            let is_visible = |&&id: &&Id| {
                source == module
                    || self.expansions.contains_key(&id)
                    || (!self.tree[id].is_local && self.tree.is_visible(id, module))
            };
            let ids = select(scope).iter().filter(is_visible);
            found.extend(ids.map(|&id| Binding { id, globs: globs.clone() }));
            for &glob in scope.globs.iter().filter(is_visible) {
                for target in self.targets(glob).into_iter().filter(|&id| self.tree.is_module(id)) {
                    if !seen.contains(&target) {
                        seen.push(target);
                        pending.push((target, [&globs[..], &[glob]].concat()));
                    }
                }
            }
        }
        found
    }

    /// Whether, in `module`, `name` is something other than the crate of that name.
    /// `except` is an import that does not count.
    pub fn hides_crate(&self, module: Id, name: &str, except: Option<Id>) -> bool {
        let the_crate = self.extern_crate(self.tree[module].owner, name).map(|binding| binding.id);
        self.lookup(module, name).into_iter().any(|Binding { id, globs }| {
            let is_type = |&id: &Id| {
                let is_other = globs.is_empty() || Some(id) != the_crate;
                is_other
                    && !matches!(self.tree[id].kind, Kind::Value | Kind::Macro(_) | Kind::Opaque)
            };
            let targets = self.targets(id);
            (Some(id) != except && !self.tree[id].is_local)
                && (targets.is_empty() || targets.iter().any(is_type))
        })
    }
}
