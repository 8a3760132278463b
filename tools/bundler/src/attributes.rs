//! What attributes other than `cfg` mean for the bundle.

use crate::cfg::arguments;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta};

/// Words that put an item to use though no code names it.
pub const LINKING: [&str; 6] =
    ["export_name", "global_allocator", "global_asm", "link_section", "no_mangle", "used"];

/// Docs; what only a crate's root may have; and lints, which would object to a library's being
/// private and partly unused, as it now is.
const DROPPED_FROM_LIBRARIES: [&str; 7] =
    ["doc", "crate_name", "crate_type", "no_std", "deny", "forbid", "warn"];

/// The attributes in front of an item or a statement.
pub fn leading(node: &impl ToTokens) -> Vec<Attribute> {
    let parser = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    parser.parse2(node.to_token_stream()).unwrap_or_default()
}

pub fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

/// Whether it is the attribute `name`, or a `cfg_attr` that holds that.
pub fn may_be(meta: &Meta, name: &str) -> bool {
    match meta {
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            arguments(list).iter().skip(1).any(|inner| may_be(inner, name))
        }
        _ => meta.path().is_ident(name),
    }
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
