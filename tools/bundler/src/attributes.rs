//! What attributes mean for the bundle.

use crate::crates::Features;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Meta, MetaList, Token};

/// Words that put an item to use though no code names it.
pub const LINKING: [&str; 6] =
    ["export_name", "global_allocator", "global_asm", "link_section", "no_mangle", "used"];

/// The attributes in front of an item or a statement.
pub fn leading(node: &impl ToTokens) -> Vec<Attribute> {
    let parser = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    parser.parse2(node.to_token_stream()).unwrap_or_default()
}

pub fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

/// Whether a judge's compiler is sure to leave out what carries this.
pub fn switches_off(attribute: &Attribute, features: &Features) -> bool {
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => {
            arguments(list).first().and_then(|condition| holds(condition, features)) == Some(false)
        }
        meta => meta.path().is_ident("test"),
    }
}

/// `None` where it depends on the compiler's flags or on the machine.
fn holds(condition: &Meta, features: &Features) -> Option<bool> {
    let list = match condition {
        Meta::List(list) => list,
        Meta::NameValue(pair) if pair.path.is_ident("feature") => {
            let name: LitStr = syn::parse2(pair.value.to_token_stream()).ok()?;
            return Some(features.contains(&name.value()));
        }
        _ => {
            let is_off =
                ["test", "doc", "doctest"].iter().any(|name| condition.path().is_ident(name));
            return is_off.then_some(false);
        }
    };
    let values: Vec<_> = arguments(list).iter().map(|part| holds(part, features)).collect();
    let deciding = match list.path.get_ident()?.to_string().as_str() {
        "not" => return values.first()?.map(|value| !value),
        "all" => false,
        "any" => true,
        _ => return None,
    };
    if values.contains(&Some(deciding)) {
        return Some(deciding);
    }
    (!values.is_empty() && !values.contains(&None)).then_some(!deciding)
}

/// A `#[path]`, also inside `cfg_attr`.
pub fn sets_path(meta: &Meta) -> bool {
    match meta {
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            arguments(list).iter().skip(1).any(sets_path)
        }
        _ => meta.path().is_ident("path"),
    }
}

/// Docs, `#![no_std]`, and lints that object to a library's being private and partly unused, as it now is.
pub fn is_dropped_from_library(attribute: &Attribute) -> bool {
    let objects = |token: TokenTree| {
        let lint = token.to_string();
        lint.starts_with("unused") || ["dead_code", "unreachable_pub"].contains(&lint.as_str())
    };
    match &attribute.meta {
        Meta::List(list)
            if ["warn", "deny", "forbid"].iter().any(|level| list.path.is_ident(level)) =>
        {
            list.tokens.clone().into_iter().any(objects)
        }
        meta => ["doc", "no_std"].iter().any(|name| meta.path().is_ident(name)),
    }
}

/// Whether it may put its item to use though no code names it.
pub fn links(attribute: &Attribute) -> bool {
    let is_link = |word: &str| LINKING.contains(&word);
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("unsafe") || list.path.is_ident("cfg_attr") => {
            list.tokens.to_string().split(|c: char| c != '_' && !c.is_alphabetic()).any(is_link)
        }
        meta => meta.path().get_ident().is_some_and(|name| is_link(&name.to_string())),
    }
}

fn arguments(list: &MetaList) -> Punctuated<Meta, Token![,]> {
    list.parse_args_with(Punctuated::parse_terminated).unwrap_or_default()
}
