//! What attributes mean for the bundle.

use crate::cfg::{self, arguments};
use crate::crates::Crate;
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Meta};

/// Words that put an item to use though no code names it.
pub const LINKING: [&str; 6] =
    ["export_name", "global_allocator", "global_asm", "link_section", "no_mangle", "used"];

/// Docs; what only a crate's root may have; and lints, which would object to a library's being
/// private and partly unused, as it now is.
const DROPPED_FROM_LIBRARIES: [&str; 7] =
    ["doc", "crate_name", "crate_type", "no_std", "deny", "forbid", "warn"];

/// An attribute that may stand inside `cfg_attr`s.
pub struct Applied {
    pub meta: Meta,
    /// With any `cfg_attr`s around it.
    pub range: Range<usize>,
    /// The conditions of those `cfg_attr`s that only the judge's compiler can decide.
    pub conditions: Vec<String>,
}

/// The attributes in front of an item or a statement.
pub fn leading(node: &impl ToTokens) -> Vec<Attribute> {
    let parser = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    parser.parse2(node.to_token_stream()).unwrap_or_default()
}

/// Those called `name`, unless they are sure to be off in the crate `owner`.
pub fn find_all(attributes: &[Attribute], name: &str, owner: &Crate) -> Vec<Applied> {
    let mut found = Vec::new();
    for attribute in attributes.iter().filter(|it| !it.path().is_ident("doc")) {
        let mut pending = vec![(attribute.meta.clone(), Vec::new())];
        while let Some((meta, mut conditions)) = pending.pop() {
            if meta.path().is_ident(name) {
                found.push(Applied { meta, range: attribute.span().byte_range(), conditions });
            } else if meta.path().is_ident("cfg_attr")
                && let [condition, inner @ ..] = &arguments(&meta)[..]
            {
                match cfg::decide(condition, owner) {
                    (_, Some(false)) => continue,
                    (_, Some(true)) => {}
                    (undecided, None) => conditions.push(undecided),
                }
                let inner = inner.iter().flat_map(|it| syn::parse_str(it));
                pending.extend(inner.map(|meta| (meta, conditions.clone())));
            }
        }
    }
    found
}

/// What must all hold for an item to be compiled, where it is for the judge's compiler to decide.
pub fn conditions(attributes: &[Attribute], owner: &Crate) -> Vec<String> {
    let mut all = Vec::new();
    for Applied { meta, conditions: outer, .. } in find_all(attributes, "cfg", owner) {
        match cfg::decide(&arguments(&meta).concat(), owner) {
            (_, Some(true)) => {}
            (condition, _) if outer.is_empty() => all.push(condition),
            (condition, _) => all.push(format!("any({}, {condition})", cfg::negated(&outer))),
        }
    }
    all
}

pub fn is_dropped_from_library(attribute: &Attribute) -> bool {
    DROPPED_FROM_LIBRARIES.iter().any(|name| attribute.path().is_ident(name))
}

/// Whether it may put its item to use though no code names it.
pub fn links(attribute: &Attribute) -> bool {
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("unsafe") || list.path.is_ident("cfg_attr") => {
            let text = list.tokens.to_string();
            let mut words = text.split(|c: char| c != '_' && !c.is_alphabetic());
            words.any(|word| LINKING.contains(&word))
        }
        meta => LINKING.iter().any(|name| meta.path().is_ident(name)),
    }
}
