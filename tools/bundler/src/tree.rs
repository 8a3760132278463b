//! The solver and its libraries as one tree: modules, their items, and the parts of those.

use crate::crates::{Crate, CrateId, SOLVER};
use crate::obstacle::Obstacle;
use crate::paths::{Code, Path};
use crate::{LIBRARIES, READER, source::Source};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::{Index, Range};

/// An index into `Tree::nodes`.
pub type Id = usize;

#[derive(Default)]
pub struct Tree {
    pub crates: Vec<Crate>,
    /// One for each crate.
    pub roots: Vec<Root>,
    pub sources: Vec<Source>,
    pub nodes: Vec<Node>,
    /// For each name, the nodes that may give it to a macro of another name, or to a new one.
    pub aliases: HashMap<String, Vec<Id>>,
    /// Those of `PLAIN_MACROS` that are sure to be std's wherever they are called.
    pub plain_macros: Vec<&'static str>,
}

#[derive(Default)]
pub struct Root {
    pub module: Id,
    pub is_loaded: bool,
    pub is_no_std: bool,
    /// Where its first item starts.
    pub start: usize,
    /// Whether a macro that it defines may still be in scope at its end.
    pub leaks_macros: bool,
    /// The crates that any of its modules can name, less those that the compiler supplies.
    pub externs: BTreeMap<String, Extern>,
    pub macro_uses: Vec<MacroUse>,
}

/// `#[macro_use] extern crate library`.
pub struct MacroUse {
    pub library: CrateId,
    /// With none listed, it brings all the library's macros.
    pub listed: Vec<String>,
    pub conditions: Vec<String>,
}

impl MacroUse {
    pub fn brings(&self, name: &str) -> bool {
        self.listed.is_empty() || self.listed.iter().any(|it| it.trim_start_matches("r#") == name)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extern {
    Library(CrateId),
    /// A library's `extern crate alloc`, which is now a plain item of its module.
    Declared(Id),
}

/// Something that can be kept or dropped.
#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub name: Option<String>,
    pub owner: CrateId,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    /// The module in whose scope it is.
    pub module: Id,
    pub visibility: Visibility,
    /// It is inside a block, and is kept or dropped with the item that holds the block.
    pub is_local: bool,
    /// The linker or the runtime uses it.
    pub is_linked: bool,
    /// It is a module that may pass its macros on, with `#[macro_use]`.
    pub has_macro_use: bool,
    pub source: usize,
    pub range: Range<usize>,
    /// Where the code before it ends, if the comments from there on are its own.
    pub previous: Option<usize>,
    /// The part of `range` that is none of its children's.
    pub own: Range<usize>,
    /// Those of its `#[cfg]`s that the judge's compiler will decide.
    pub conditions: Vec<String>,
    /// Its own header if it is an `impl`, or those of the `impl`s inside a function.
    pub impls: Vec<ImplHeader>,
    /// Why it cannot be bundled. That matters only if it is kept.
    pub unsupported: Option<Obstacle>,
    pub code: OnceCell<Code>,
}

#[derive(Default)]
pub enum Kind {
    Module(Module),
    /// A function, a constant or a static.
    #[default]
    Value,
    /// A struct, an enum or a union.
    Type {
        variants: Vec<String>,
    },
    Alias {
        target: Vec<NamedType>,
    },
    // The members of these three are their children.
    Trait,
    TraitImpl,
    InherentImpl,
    /// A method or an associated item. It has no name if it is a macro call.
    Member {
        is_provided: bool,
    },
    /// A `use` declaration. Its one child is a group or an import.
    Use {
        pub_keyword: Option<Range<usize>>,
    },
    /// `a::{…}` in one. Its children are groups and imports.
    UseGroup {
        braces: Range<usize>,
    },
    Import(Import),
    Macro(Macro),
    /// A macro call. Its children are the items that it makes, which stay or go together.
    ExpandedCall,
    /// Any other macro call or the like, which may make any items.
    Opaque,
}

pub struct ImplHeader {
    pub r#trait: Option<NamedType>,
    /// A tuple may name several types, and a parameter names none.
    pub self_type: Vec<NamedType>,
}

/// A type or a trait, such as `Graph<Directed>`.
pub struct NamedType {
    pub path: Path,
    pub arguments: Vec<NamedType>,
}

pub struct Module {
    /// The source that holds its items, and where they end.
    pub source: usize,
    pub end: usize,
    /// The `;` of `mod name;`.
    pub semicolon: Option<Range<usize>>,
}

pub struct Import {
    pub path: Path,
    pub is_glob: bool,
    /// Where its path starts, unless it is an `extern crate`.
    pub start: Option<usize>,
}

#[derive(Default)]
pub struct Macro {
    pub is_exported: bool,
    pub has_local_inner_macros: bool,
}

#[derive(Clone, Copy, Default)]
pub enum Visibility {
    #[default]
    Private,
    Super,
    Crate,
    Public,
}

impl Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Kind {
    /// Whether the node's text is a macro's body or call.
    pub fn is_macro_text(&self) -> bool {
        matches!(self, Self::Macro(_) | Self::ExpandedCall | Self::Opaque)
    }
}

impl Tree {
    pub fn ids(&self) -> Range<Id> {
        0..self.nodes.len()
    }

    pub fn macros_by_name(&self) -> HashMap<&str, Vec<Id>> {
        let definitions = self.ids().filter(|&id| self.definition(id).is_some());
        definitions.into_group_map_by(|&id| self[id].name.as_deref().unwrap_or("_"))
    }

    pub fn root(&self, id: Id) -> Id {
        self.roots[self[id].owner].module
    }

    /// This crate, and all that it depends on, directly or not.
    pub fn with_dependencies(&self, id: CrateId) -> BTreeSet<CrateId> {
        let mut found = BTreeSet::new();
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.crates[id].libraries.values());
            }
        }
        found
    }

    /// Why this crate cannot be bundled.
    pub fn unsupported(&self, id: CrateId) -> Option<&Obstacle> {
        self[self.roots[id].module].unsupported.as_ref()
    }

    /// Edition 2015 can import a macro only from the file's root, where `#[macro_export]` puts it. So
    /// the reader's macros keep that attribute, and have names that no solver wants.
    pub fn keeps_macro_export(&self, id: CrateId) -> bool {
        id == SOLVER || self.crates[id].name == READER
    }

    pub fn is_module(&self, id: Id) -> bool {
        matches!(self[id].kind, Kind::Module(_))
    }

    pub fn has_local_inner_macros(&self, id: Id) -> bool {
        self.definition(id).is_some_and(|definition| definition.has_local_inner_macros)
    }

    pub fn is_provided(&self, id: Id) -> bool {
        matches!(self[id].kind, Kind::Member { is_provided: true })
    }

    pub fn import(&self, id: Id) -> Option<&Import> {
        if let Kind::Import(import) = &self[id].kind { Some(import) } else { None }
    }

    pub fn definition(&self, id: Id) -> Option<&Macro> {
        if let Kind::Macro(definition) = &self[id].kind { Some(definition) } else { None }
    }

    /// The node's own part of the source, less what has been removed.
    pub fn own_text(&self, id: Id) -> String {
        self.sources[self[id].source].remains(self[id].own.clone())
    }

    /// The paths in a node's own text.
    pub fn code(&self, id: Id) -> &Code {
        let is_macro = self[id].kind.is_macro_text();
        let cfg = &self.crates[self[id].owner].cfg;
        self[id]
            .code
            .get_or_init(|| Code::of(&self.own_text(id), is_macro, &self.plain_macros, cfg))
    }

    pub fn is_visible(&self, id: Id, from: Id) -> bool {
        let home = self[id].module;
        let boundary = match self[id].visibility {
            Visibility::Public => return true,
            Visibility::Crate => self.root(id),
            Visibility::Super => self[home].module,
            Visibility::Private => home,
        };
        self.is_within(from, boundary)
    }

    pub fn is_within(&self, id: Id, outer: Id) -> bool {
        self.ancestors(id).any(|id| id == outer)
    }

    /// From the node itself up to its root.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The node's `cfg` conditions, and its ancestors'.
    pub fn conditions(&self, id: Id) -> Vec<String> {
        self.ancestors(id).flat_map(|id| self[id].conditions.clone()).collect()
    }

    /// What a crate's root is called in the bundle.
    pub fn crate_path(&self, id: CrateId) -> String {
        match id {
            SOLVER => "crate".into(),
            _ => format!("crate::{LIBRARIES}::{}", self.crates[id].name),
        }
    }

    /// What the crate that `owner` calls `name` is called in the bundle.
    pub fn extern_path(&self, owner: CrateId, name: &str) -> Option<String> {
        Some(match self.roots[owner].externs.get(name)? {
            Extern::Library(library) => self.crate_path(*library),
            Extern::Declared(_) => format!("{}::{name}", self.crate_path(owner)),
        })
    }
}
