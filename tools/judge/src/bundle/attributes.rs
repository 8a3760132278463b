//! What attributes mean for the bundle.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, MetaList, Token};

/// The attributes in front of an item or a statement.
pub fn leading(node: &impl quote::ToTokens) -> Vec<Attribute> {
    let parser = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    parser.parse2(node.to_token_stream()).unwrap_or_default()
}

pub fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident(name))
}

/// Whether the compiler leaves out what carries these, except in tests.
pub fn are_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => {
            arguments(list).first().and_then(holds_outside_tests) == Some(false)
        }
        meta => meta.path().is_ident("test"),
    })
}

/// `None` where it depends on more than `test`.
fn holds_outside_tests(condition: &Meta) -> Option<bool> {
    let Meta::List(list) = condition else {
        return condition.path().is_ident("test").then_some(false);
    };
    let values: Vec<_> = arguments(list).iter().map(holds_outside_tests).collect();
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

/// Docs, and lints that object to a library's being private and partly unused, as it now is.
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
        meta => meta.path().is_ident("doc"),
    }
}

fn arguments(list: &MetaList) -> Punctuated<Meta, Token![,]> {
    list.parse_args_with(Punctuated::parse_terminated).unwrap_or_default()
}
