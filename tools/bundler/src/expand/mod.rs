//! Expands a call of `macro_rules!` into items, to learn what it declares and implements.
//!
//! The result is only read: the file keeps the call as it was written. It may be the reason to
//! drop the call, so it is given only where each step is sure. Any other call gives `None`, and is
//! then judged by its words alone.

#[cfg(test)]
mod agreement;
mod fragment;
mod matcher;
mod rules;
mod transcriber;

use crate::tree::{Id, Tree};
use proc_macro2::TokenStream;
use quote::ToTokens;
use rules::Rule;
use std::collections::HashMap;
use std::rc::Rc;
use syn::Item;
use syn::ext::IdentExt;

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
}

impl<'a> Expander<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, macros: tree.macros_by_name(), rules: HashMap::new(), bytes_left: 0 }
    }

    /// The text of the items that the node `call` makes.
    pub fn expand(&mut self, call: Id) -> Option<String> {
        let item: syn::ItemMacro = syn::parse_str(&self.tree.own_text(call)).ok()?;
        self.bytes_left = MOST_BYTES;
        let mut items = TokenStream::new();
        self.expand_into(&mut items, call, &item.mac, 0)?;
        Some(items.to_string())
    }

    /// `nested` is `call` itself, or a call in its expansion.
    fn expand_into(
        &mut self,
        items: &mut TokenStream,
        call: Id,
        nested: &syn::Macro,
        depth: usize,
    ) -> Option<()> {
        let definitions = self.definitions(call, &nested.path);
        if definitions.is_empty() || depth > DEEPEST {
            return None;
        }
        // Which of several is meant may depend on `cfg`, so all of them count.
        for definition in definitions {
            let tokens = self.expand_once(definition, &nested.tokens)?;
            self.bytes_left = self.bytes_left.checked_sub(tokens.to_string().len())?;
            for item in syn::parse2::<syn::File>(tokens).ok()?.items {
                match &item {
                    Item::Macro(inner) if !self.definitions(call, &inner.mac.path).is_empty() => {
                        self.expand_into(items, call, &inner.mac, depth + 1)?;
                    }
                    _ => item.to_tokens(items),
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

    /// The macros that `path` may name at `call`.
    fn definitions(&self, call: Id, path: &syn::Path) -> Vec<Id> {
        let tree = self.tree;
        let name = path.segments.last().map(|last| last.ident.unraw().to_string());
        let mut found =
            self.macros.get(name.unwrap_or_default().as_str()).cloned().unwrap_or_default();
        found.retain(|&id| {
            tree[id].owner == tree[call].owner
                || tree.definition(id).is_some_and(|it| it.is_exported)
        });
        // A macro above the call in its own module outranks all others.
        let is_above = |&id: &Id| tree[id].module == tree[call].module && id < call;
        if path.get_ident().is_some() && found.iter().any(is_above) {
            found.retain(is_above);
        }
        found
    }
}
