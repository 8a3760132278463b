//! Works out which nodes the solver reaches. Where that cannot be told, a node is kept.

use crate::crates::{CrateId, SOLVER};
use crate::impls::{self, Condition};
use crate::names::{Binding, Names};
use crate::paths::{Path, Start};
use crate::tree::{Id, Kind, Tree};
use std::collections::{BTreeSet, HashMap, HashSet};

pub struct Reach<'a> {
    pub names: &'a Names<'a>,
    tree: &'a Tree,
    kept: Vec<bool>,
    /// Kept, but not yet read.
    pending: Vec<Id>,
    /// Nodes that no path names, until their conditions hold.
    waiting: Vec<(Id, Condition)>,
    linked: HashSet<CrateId>,
    opened: HashSet<Id>,
    /// Every word in the code that is kept. A method stays if its name is one.
    pub words: HashSet<&'a str>,
    /// The first words of the paths in each module.
    pub heads: HashMap<Id, BTreeSet<&'a str>>,
    /// For each module with code, what a word needs there though it names none of it.
    implied: HashMap<Id, HashMap<&'a str, Vec<Id>>>,
    expanded: HashSet<(Id, Id)>,
    /// The crates in which each macro is called.
    pub callers: HashMap<Id, BTreeSet<CrateId>>,
}

impl<'a> Reach<'a> {
    /// From the whole of each of these crates.
    pub fn from(names: &'a Names<'a>, crates: impl IntoIterator<Item = CrateId>) -> Self {
        let tree = names.tree;
        let (pending, waiting, linked, opened, words) = Default::default();
        let (heads, implied, expanded, callers) = Default::default();
        let kept = vec![false; tree.nodes.len()];
        let mut reach = Self {
            names,
            tree,
            kept,
            pending,
            waiting,
            linked,
            opened,
            words,
            heads,
            implied,
            expanded,
            callers,
        };
        crates.into_iter().for_each(|id| reach.keep_whole(tree.roots[id].module));
        while !reach.pending.is_empty() {
            while let Some(id) = reach.pending.pop() {
                reach.read(id);
            }
            reach.keep_those_due();
        }
        reach
    }

    pub fn is_kept(&self, id: Id) -> bool {
        self.kept[id]
    }

    fn keep(&mut self, id: Id) {
        if !std::mem::replace(&mut self.kept[id], true) {
            self.pending.push(id);
        }
    }

    fn keep_whole(&mut self, id: Id) {
        self.keep(id);
        self.tree[id].children.iter().for_each(|&child| self.keep_whole(child));
    }

    /// Keeps all that a path could go on to from `module`.
    fn open(&mut self, module: Id) {
        if self.tree.is_module(module) && self.opened.insert(module) {
            for Binding { id, globs } in self.names.in_scope(module) {
                if self.tree[id].name.is_some() || self.names.expansions.contains_key(&id) {
                    globs.into_iter().chain([id]).for_each(|id| self.keep(id));
                    self.names.targets(id).into_iter().for_each(|target| self.open(target));
                }
            }
        }
    }

    fn read(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree[id]);
        match node.parent {
            Some(parent) if !node.is_local => self.keep(parent),
            None if node.owner != SOLVER => self.link(node.owner),
            _ => {}
        }
        for &child in node.children.iter().filter(|&&child| tree[child].is_local) {
            self.keep_whole(child);
        }
        match &node.kind {
            Kind::Import(import) => drop(self.follow(node.module, id, &import.path)),
            // A macro's text counts where the macro is called.
            Kind::Module(_) | Kind::Use(_) | Kind::Macro(_) => {}
            _ => self.mention_all(node.module, id),
        }
    }

    /// Notes what a library holds that no path names, and what its own libraries hold.
    fn link(&mut self, library: CrateId) {
        if !self.linked.insert(library) {
            return;
        }
        let tree = self.tree;
        for id in (0..tree.nodes.len()).filter(|&id| tree[id].owner == library) {
            let Some(condition) = impls::condition(self.names, id) else { continue };
            if matches!(tree[id].kind, Kind::InherentImpl) {
                self.waiting.extend(tree[id].children.iter().map(|&id| (id, condition.clone())));
            } else if matches!(tree[id].kind, Kind::Member) && condition.is_empty() {
                self.keep(id);
            } else {
                self.waiting.push((id, condition));
            }
        }
        tree.crates[library].libraries.values().for_each(|&library| self.link(library));
    }

    fn keep_those_due(&mut self) {
        for (id, condition) in std::mem::take(&mut self.waiting) {
            let node = &self.tree[id];
            let is_named = !matches!(node.kind, Kind::Member)
                || !node.subjects.is_empty()
                || node.name.as_deref().is_none_or(|name| self.words.contains(name));
            if is_named && condition.iter().all(|group| group.iter().any(|&id| self.kept[id])) {
                self.keep(id);
            } else {
                self.waiting.push((id, condition));
            }
        }
    }

    /// Takes the text of `author` as code in `module`.
    fn mention_all(&mut self, module: Id, author: Id) {
        if !self.expanded.insert((module, author)) {
            return;
        }
        self.enter(module);
        for path in &self.tree.code(author).paths {
            for word in &path.segments {
                self.words.insert(word);
                let implied =
                    self.implied.get_mut(&module).and_then(|all| all.remove(word.as_str()));
                implied.into_iter().flatten().for_each(|id| self.keep(id));
            }
            for target in self.follow(module, author, path) {
                if path.is_open {
                    self.open(target);
                }
                if self.tree.definition(target).is_some() {
                    let caller = path.is_macro_call.then_some(self.tree[module].owner);
                    self.callers.entry(target).or_default().extend(caller);
                    self.mention_all(module, target);
                }
            }
        }
    }

    fn follow(&mut self, module: Id, author: Id, path: &'a Path) -> Vec<Id> {
        if let (Start::Scope | Start::Extern, Some(head)) = (path.start, path.segments.first()) {
            self.heads.entry(module).or_default().insert(head);
        }
        let mut trail = Vec::new();
        let targets = self.names.resolve(module, author, path, &mut trail);
        trail.iter().chain(&targets).for_each(|&id| self.keep(id));
        targets
    }

    /// Notes what code in `module` may use without naming it: traits, and an enum's variants.
    fn enter(&mut self, module: Id) {
        if self.implied.contains_key(&module) {
            return;
        }
        let (tree, names) = (self.tree, self.names);
        let mut implied = HashMap::<&str, Vec<Id>>::new();
        for Binding { id, globs } in names.in_scope(module) {
            let needs = || globs.iter().copied().chain([id]);
            let is_glob = tree.import(id).is_some_and(|import| import.is_glob);
            let targets = names.targets(id);
            // An import from outside the tree may be a trait, unless it is named like a module.
            let is_lower_case = |name: &str| name.starts_with(char::is_lowercase);
            let mut is_needed =
                targets.is_empty() && !tree[id].name.as_deref().is_some_and(is_lower_case);
            for target in targets {
                let words: Vec<&str> = match &tree[target].kind {
                    Kind::Trait(Some(members)) => members.iter().map(String::as_str).collect(),
                    Kind::Type(variants) if is_glob => {
                        variants.iter().map(String::as_str).collect()
                    }
                    Kind::Opaque if is_glob || names.expansions[&target].may_bring_trait() => {
                        names.expansions[&target].words.iter().copied().collect()
                    }
                    kind => {
                        is_needed |= matches!(kind, Kind::Trait(None))
                            || (is_glob && matches!(kind, Kind::Alias));
                        Vec::new()
                    }
                };
                words.into_iter().for_each(|word| implied.entry(word).or_default().extend(needs()));
            }
            if is_needed {
                needs().for_each(|id| self.keep(id));
            }
        }
        self.implied.insert(module, implied);
    }
}
