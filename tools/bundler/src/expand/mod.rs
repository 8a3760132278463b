//! Expands a call of `macro_rules!` into items, to learn what it declares and implements.
//!
//! The result is only read: the file keeps the call as it was written. It may be the reason to
//! drop the call, so it is given only where each step is sure. Any other call gives `None`, and is
//! then judged by its words alone.

#[cfg(test)]
mod agreement;
mod editions;
mod fragment;
mod matcher;
mod rules;
mod transcriber;
mod units;

pub use editions::{NewerCall, calls_that_need_2024};

use crate::macro_scope;
use crate::tokens::name_of;
use crate::tree::{Id, Tree};
use proc_macro2::TokenStream;
use quote::ToTokens;
use rules::Rule;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::Item;
use syn::visit::Visit;

/// The compiler's own limit on nested calls.
const DEEPEST: usize = 128;
/// Of all that one call expands to on the way. A macro that never ends stops here.
const MOST_BYTES: usize = 1 << 20;

/// In an expansion, `$crate` becomes this and the crate's index.
pub const CRATE_PREFIX: &str = "__crate_";

/// What a rule, or a part of one, matches.
type Answer<T> = Result<T, Miss>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Miss {
    /// The compiler is sure to go on to the next rule.
    Cannot,
    Unsure,
}

/// The compiler's parser may take what `syn` does not.
impl From<syn::Error> for Miss {
    fn from(_: syn::Error) -> Self {
        Self::Unsure
    }
}

pub struct Expander<'a> {
    tree: &'a Tree,
    macros: HashMap<&'a str, Vec<Id>>,
    /// `None` for a macro whose rules could not be read.
    rules: HashMap<Id, Option<Rc<[Rule]>>>,
    bytes_left: usize,
    defined: Defined,
}

impl<'a> Expander<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            macros: tree.macros_by_name(),
            rules: HashMap::new(),
            bytes_left: 0,
            defined: Defined::default(),
        }
    }

    /// The text of the items that the node `call` makes.
    pub fn expand(&mut self, call: Id) -> Option<String> {
        let item: syn::ItemMacro = syn::parse_str(&self.tree.own_text(call)).ok()?;
        self.bytes_left = MOST_BYTES;
        self.defined = Defined::default();
        let mut items = TokenStream::new();
        let definitions = self.definitions(call, call, &item.mac.path)?;
        self.expand_into(&mut items, call, &definitions, &item.mac.tokens, 0)?;
        Some(items.to_string())
    }

    /// `arguments` are those of `call` itself, or of a call in its expansion.
    fn expand_into(
        &mut self,
        items: &mut TokenStream,
        call: Id,
        definitions: &[Id],
        arguments: &TokenStream,
        depth: usize,
    ) -> Option<()> {
        if depth > DEEPEST {
            return None;
        }
        // Which of several is meant may depend on `cfg`, so all of them count.
        for &definition in definitions {
            let tokens = self.expand_once(definition, arguments)?;
            self.bytes_left = self.bytes_left.checked_sub(tokens.to_string().len())?;
            for item in syn::parse2::<syn::File>(units::with_parentheses(tokens)).ok()?.items {
                if let Item::Macro(inner) = &item
                    && let Some(meant) = self.definitions(call, definition, &inner.mac.path)
                {
                    self.expand_into(items, call, &meant, &inner.mac.tokens, depth + 1)?;
                } else {
                    self.defined.visit_item(&item);
                    item.to_tokens(items);
                }
            }
        }
        Some(())
    }

    fn expand_once(&mut self, definition: Id, arguments: &TokenStream) -> Option<TokenStream> {
        let tree = self.tree;
        let read_rules = || rules::parse(&tree.own_text(definition)).map(Rc::from);
        let rules = self.rules.entry(definition).or_insert_with(read_rules).clone()?;
        for rule in rules.iter() {
            match matcher::bind(&rule.matcher, arguments.clone()) {
                Ok(bindings) => {
                    let own_crate = format!("{CRATE_PREFIX}{}", tree[definition].owner);
                    return transcriber::transcribe(&rule.transcriber, &bindings, &own_crate);
                }
                Err(Miss::Cannot) => {}
                Err(Miss::Unsure) => return None,
            }
        }
        None
    }

    /// Macros among which is surely the one that `path` names, in the text of `author`, at `call`.
    fn definitions(&self, call: Id, author: Id, path: &syn::Path) -> Option<Vec<Id>> {
        let tree = self.tree;
        let name = name_of(&path.segments.last()?.ident);
        if self.defined.0.contains(&name) {
            return None;
        }
        let mut found = self.macros.get(name.as_str())?.clone();
        let is_own = |id: Id| tree[id].owner == tree[call].owner;

        if path.get_ident().is_some() && !tree.has_local_inner_macros(author) {
            let module = tree[call].module;
            let above = macro_scope::candidates(tree, &found, module, call);
            if above.iter().any(|&id| macro_scope::is_sure(tree, id, module)) {
                return Some(above);
            }
        }
        // A macro that is not exported leaves its scope only through a `use` of its bare name.
        let is_passed_on = |id: Id| {
            let mut imports = tree.ids().filter(|&it| is_own(it)).filter_map(|it| tree.import(it));
            is_own(id) && imports.any(|import| import.path.segments == [name.as_str()])
        };
        found.retain(|&id| {
            tree.definition(id).is_some_and(|it| it.is_exported)
                || macro_scope::extends_to(tree, id, tree[call].module)
                || is_passed_on(id)
        });
        (!found.is_empty() && !tree.aliases.contains_key(&name)).then_some(found)
    }
}

/// The names of the macros that an expansion has defined so far. They hide any others.
#[derive(Default)]
struct Defined(HashSet<String>);

impl Visit<'_> for Defined {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        self.0.extend(item.ident.as_ref().map(name_of));
    }
}
