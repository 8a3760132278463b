//! Works out which nodes the solver reaches. Where that cannot be told, a node is kept.
//!
//! A node that is kept is read, and what its paths lead to is kept in turn. Nodes that no path
//! names, such as methods and `impl`s, wait until the code kept so far gives a reason.

use crate::crates::{CrateId, SOLVER};
use crate::implied::{self, Triggers};
use crate::impls::{self, Condition};
use crate::names::{Binding, Names, UseSite};
use crate::paths::{Code, Path, Start};
use crate::tree::{Id, Kind, Tree};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

pub struct Reach<'a> {
    pub names: &'a Names<'a>,
    tree: &'a Tree,
    kept: Vec<bool>,
    /// Kept, but not yet read.
    unread: Vec<Id>,
    waiting: Vec<Waiting<'a>>,
    /// The provided members of the traits that are kept, until their names are used.
    provided: Vec<Id>,
    /// What the modules in `opened` hold, until a word in any kept code asks for it.
    in_opened: Vec<(Binding, Triggers<'a>)>,
    opened: HashSet<Id>,
    /// Of all the code that is kept.
    words: Words<'a>,
    /// For each crate, of the kept code that can call its methods: its own and its dependants'.
    words_of_users: Vec<Words<'a>>,
    /// For each module that has kept code.
    pub modules: HashMap<Id, ModuleUse<'a>>,
    /// The crates in which each macro is called.
    pub callers: HashMap<Id, BTreeSet<CrateId>>,
    /// The macros that some code finds other than by standing below their definitions.
    pub macros_named_by_path: HashSet<Id>,
    /// The words that a crate uses as the names of other crates, and that lead to nothing here.
    pub outside: BTreeSet<(CrateId, String)>,
}

/// What the kept code in one module uses.
#[derive(Default)]
pub struct ModuleUse<'a> {
    pub words: Words<'a>,
    /// The first words of its paths, each with where it is used.
    pub heads: BTreeMap<&'a str, BTreeSet<UseSite>>,
    /// The nodes and macros whose text has been counted here.
    authors: HashSet<(UseSite, Id)>,
    /// What is in scope here, until a word here needs it.
    implied: Vec<(Binding, Triggers<'a>)>,
}

#[derive(Default)]
pub struct Words<'a> {
    pub all: HashSet<&'a str>,
    members: HashSet<&'a str>,
    /// Those of `members` that may belong to a library's inherent `impl`.
    inherent: HashSet<&'a str>,
    defined: HashSet<&'a str>,
}

struct Waiting<'a> {
    id: Id,
    condition: Condition,
    /// It also waits for this to be used as a member of an inherent `impl`.
    member: Option<&'a str>,
}

impl<'a> Words<'a> {
    fn add(&mut self, code: &'a Code) {
        self.all.extend(code.words());
        self.members.extend(code.members.iter().map(String::as_str));
        self.defined.extend(code.defined.iter().map(String::as_str));
    }

    fn set_off(&self, triggers: &Triggers) -> bool {
        triggers.always
            || triggers.members.iter().any(|member| self.members.contains(member))
            || triggers.words.iter().any(|word| self.all.contains(word))
    }
}

impl<'a> Reach<'a> {
    /// From the whole of each of these crates.
    pub fn from(names: &'a Names<'a>, crates: impl IntoIterator<Item = CrateId>) -> Self {
        let tree = names.tree;
        let mut reach = Self {
            names,
            tree,
            kept: vec![false; tree.nodes.len()],
            unread: Vec::new(),
            waiting: Vec::new(),
            provided: Vec::new(),
            in_opened: Vec::new(),
            opened: HashSet::new(),
            words: Words::default(),
            words_of_users: tree.crates.iter().map(|_| Words::default()).collect(),
            modules: HashMap::new(),
            callers: HashMap::new(),
            macros_named_by_path: HashSet::new(),
            outside: BTreeSet::new(),
        };
        for id in crates {
            reach.keep_whole(tree.roots[id].module);
        }
        while !reach.unread.is_empty() {
            while let Some(id) = reach.unread.pop() {
                reach.read(id);
            }
            reach.keep_implied();
            reach.keep_in_opened();
            reach.keep_provided();
            reach.keep_waiting();
        }
        reach
    }

    pub fn is_kept(&self, id: Id) -> bool {
        self.kept[id]
    }

    /// Whether any path in the kept code starts with `name`.
    pub fn starts_a_path(&self, name: &str) -> bool {
        self.modules.values().any(|used| used.heads.contains_key(name))
    }

    fn keep(&mut self, id: Id) {
        if !self.kept[id] {
            self.kept[id] = true;
            self.unread.push(id);
        }
    }

    fn keep_all(&mut self, ids: Vec<Id>) {
        for id in ids {
            self.keep(id);
        }
    }

    fn keep_whole(&mut self, id: Id) {
        self.keep(id);
        for &child in &self.tree[id].children {
            self.keep_whole(child);
        }
    }

    fn read(&mut self, id: Id) {
        let tree = self.tree;
        let node = &tree[id];
        match node.parent {
            Some(parent) if !node.is_local => self.keep(parent),
            None if node.owner != SOLVER => {
                self.add_unnamed(node.owner);
                self.link(node.owner);
            }
            _ => {}
        }
        for &child in &node.children {
            if tree[child].is_local || matches!(node.kind, Kind::ExpandedCall) {
                self.keep_whole(child);
            }
        }
        match &node.kind {
            Kind::Import(import) => {
                self.follow(self.names.use_site(id), id, &import.path);
            }
            // A macro's text counts where the macro is called.
            Kind::Module(_) | Kind::Use { .. } | Kind::UseGroup { .. } | Kind::Macro(_) => {}
            Kind::Trait | Kind::TraitImpl => {
                self.read_text(self.names.use_site(id), id);
                self.add_trait_members(id);
            }
            _ => self.read_text(self.names.use_site(id), id),
        }
    }

    /// A provided method waits for a use, and an override of it waits for the provided method.
    fn add_trait_members(&mut self, block: Id) {
        let tree = self.tree;
        for &id in &tree[block].children {
            if tree.is_provided(id) {
                self.provided.push(id);
            } else {
                let condition = impls::of_member(self.names, block, id);
                self.waiting.push(Waiting { id, condition, member: None });
            }
        }
    }

    /// Takes the text of `author` as code at `site`.
    fn read_text(&mut self, site: UseSite, author: Id) {
        let module = site.module;
        let code = self.tree.code(author);
        let used = self.modules.entry(module).or_default();
        if used.authors.is_empty() {
            used.implied = with_triggers(self.names, module).collect();
        }
        if !used.authors.insert((site, author)) {
            return;
        }
        used.words.add(code);
        self.words.add(code);
        let inherent = self.inherent_members(site, author);
        for id in self.tree.with_dependencies(self.tree[module].owner) {
            self.words_of_users[id].add(code);
            self.words_of_users[id].inherent.extend(&inherent);
        }
        for path in &code.paths {
            for target in self.follow(site, author, path) {
                if path.is_open {
                    self.open(target);
                }
                if self.tree.definition(target).is_some() {
                    if path.is_macro_call {
                        self.callers.entry(target).or_default().insert(self.tree[module].owner);
                    }
                    self.read_text(site, target);
                }
            }
        }
    }

    /// The members that the text of `author` names, less those that it names only through std.
    fn inherent_members(&self, site: UseSite, author: Id) -> Vec<&'a str> {
        let code = self.tree.code(author);
        let may_shadow = self.may_shadow_std(site, author);
        let mut members = Vec::from_iter(&code.unqualified);
        for path in &code.paths {
            let named =
                Vec::from_iter(path.segments.iter().filter(|&it| code.members.contains(it)));
            if !named.is_empty() && (may_shadow || !self.names.starts_in_std(site, author, path)) {
                members.extend(named);
            }
        }
        members.into_iter().map(String::as_str).collect()
    }

    /// Whether one of std's names may mean something else in the text of `author`: by an alias or an
    /// import there, by one that a macro makes there, or by one at the call of a macro that it is.
    fn may_shadow_std(&self, site: UseSite, author: Id) -> bool {
        let tree = self.tree;
        let code = tree.code(author);
        let is_macro = |id: Id| tree[id].kind.is_macro_text();
        let is_plain = |path: &Path| {
            path.segments.last().is_some_and(|name| tree.plain_macros.contains(&name.as_str()))
        };
        let calls = code.paths.iter().filter(|path| path.is_macro_call && !is_plain(path));
        let mut called = calls.flat_map(|path| self.names.resolve_at(site, author, path).targets);
        code.words().any(|word| word == "type" || word == "use")
            || tree.definition(author).is_some()
            || called.any(is_macro)
    }

    /// Keeps what `path` leads to and through, and gives the former.
    fn follow(&mut self, site: UseSite, author: Id, path: &'a Path) -> Vec<Id> {
        let module = site.module;
        let resolution = self.names.resolve_at(site, author, path);
        if path.start != Start::MacroCrate
            && let Some(head) = path.segments.first()
        {
            self.modules.entry(module).or_default().heads.entry(head).or_default().insert(site);
            let may_be_crate = path.segments.len() > 1 || self.tree.import(author).is_some();
            if may_be_crate && resolution.trail.is_empty() {
                self.outside.insert((self.tree[module].owner, head.clone()));
            }
        }
        for &target in &resolution.targets {
            if self.tree.definition(target).is_some()
                && !self.names.is_textual(module, author, path, target)
            {
                self.macros_named_by_path.insert(target);
            }
        }
        self.keep_all(resolution.trail);
        self.keep_all(resolution.targets.clone());
        resolution.targets
    }

    /// For a module that a macro may reach into by any name.
    fn open(&mut self, module: Id) {
        if !self.tree.is_module(module) || !self.opened.insert(module) {
            return;
        }
        for (binding, mut triggers) in with_triggers(self.names, module) {
            triggers.words.extend(self.tree[binding.id].name.as_deref());
            if let Some(guess) = self.names.guesses.get(&binding.id) {
                triggers.words.extend(&guess.words);
            }
            self.in_opened.push((binding, triggers));
        }
    }

    /// Lets the nodes of a library that no path names wait for their conditions.
    fn add_unnamed(&mut self, library: CrateId) {
        let tree = self.tree;
        for id in tree.ids().filter(|&id| tree[id].owner == library) {
            for condition in impls::conditions(self.names, id) {
                if let Kind::InherentImpl = tree[id].kind {
                    for &id in &tree[id].children {
                        let member = tree[id].name.as_deref();
                        self.waiting.push(Waiting { id, condition: condition.clone(), member });
                    }
                } else {
                    self.waiting.push(Waiting { id, condition, member: None });
                }
            }
        }
    }

    /// Keeps what the linker takes from a library and its dependencies, reached or not.
    fn link(&mut self, library: CrateId) {
        let tree = self.tree;
        let crates = tree.with_dependencies(library);
        let is_linked = |&id: &Id| tree[id].is_linked && crates.contains(&tree[id].owner);
        self.keep_all(tree.ids().filter(is_linked).collect());
    }

    fn keep_implied(&mut self) {
        let mut needed = Vec::new();
        for used in self.modules.values_mut() {
            let due = used.implied.extract_if(.., |(_, triggers)| used.words.set_off(triggers));
            needed.extend(due.flat_map(|(binding, _)| binding.nodes()));
        }
        self.keep_all(needed);
    }

    fn keep_in_opened(&mut self) {
        // Opening a module adds more, which may be due at once.
        while let Some(index) = self.in_opened.iter().position(|(_, it)| self.words.set_off(it)) {
            let (binding, _) = self.in_opened.swap_remove(index);
            self.keep_all(binding.nodes());
            if self.tree.definition(binding.id).is_some() {
                self.macros_named_by_path.insert(binding.id);
            }
            if self.tree[binding.id].name.is_some() {
                for target in self.names.targets(binding.id) {
                    self.open(target);
                }
            }
        }
    }

    fn keep_provided(&mut self) {
        for id in std::mem::take(&mut self.provided) {
            let name = self.tree[id].name.as_deref().unwrap_or_default();
            let words = &self.words_of_users[self.tree[id].owner];
            // An override that cannot be dropped, such as one in a macro, needs it too.
            if words.members.contains(name) || words.defined.contains(name) {
                self.keep(id);
            } else {
                self.provided.push(id);
            }
        }
    }

    fn keep_waiting(&mut self) {
        for waiting in std::mem::take(&mut self.waiting) {
            let words = &self.words_of_users[self.tree[waiting.id].owner];
            let is_used = waiting.member.is_none_or(|name| words.inherent.contains(name));
            if is_used && waiting.condition.holds(&self.kept) {
                self.keep(waiting.id);
            } else {
                self.waiting.push(waiting);
            }
        }
    }
}

fn with_triggers<'a>(
    names: &Names<'a>,
    module: Id,
) -> impl Iterator<Item = (Binding, Triggers<'a>)> {
    let mut bindings = names.in_scope(module);
    // An import in a block stays or goes with the item around it.
    bindings.retain(|binding| !names.tree[binding.id].is_local);
    bindings.into_iter().map(|binding| {
        let triggers = implied::triggers(names, binding.id);
        (binding, triggers)
    })
}
