//! Decides conditions: a judge runs no tests, sets no features, and sets the names that it lists.

use crate::crates::{Crate, Features};
use crate::tokens::{follows, is};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::ops::Range;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, MetaList, Token};

/// One `feature = "name"`.
pub struct FeatureTest {
    pub range: Range<usize>,
    /// `None` where a macro fills it in.
    name: Option<String>,
}

impl FeatureTest {
    /// All those in a condition.
    pub fn find_all(condition: TokenStream) -> Vec<Self> {
        let tokens: Vec<_> = condition.into_iter().collect();
        let mut found = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match &tokens[index..] {
                [TokenTree::Group(group), ..] => found.extend(Self::find_all(group.stream())),
                [_, equals, value, ..] if is(token, "feature") && is(equals, "=") => {
                    let name = syn::parse2::<syn::LitStr>(value.clone().into());
                    found.push(Self {
                        range: token.span().byte_range().start..value.span().byte_range().end,
                        name: name.ok().map(|name| name.value()),
                    });
                }
                _ => {}
            }
        }
        found
    }

    /// A condition that is always as Cargo has this one.
    pub fn constant(&self, features: &Features) -> Option<&'static str> {
        Some(if features.contains(self.name.as_ref()?) { "all()" } else { "any()" })
    }
}

/// `text` with a constant for each feature.
pub fn with_features_decided(text: &str, features: &Features) -> String {
    let mut decided = text.to_owned();
    for test in FeatureTest::find_all(text.parse().unwrap_or_default()).into_iter().rev() {
        if let Some(constant) = test.constant(features) {
            decided.replace_range(test.range, constant);
        }
    }
    decided
}

/// Whether a judge's compiler is sure to leave out what carries this, in the crate `owner`.
pub fn switches_off(attribute: &Attribute, owner: &Crate) -> bool {
    attribute.path().is_ident("test") || value_of(attribute, "cfg", owner) == Some(false)
}

/// Whether it is sure to do nothing.
pub fn is_idle(attribute: &Attribute, owner: &Crate) -> bool {
    value_of(attribute, "cfg", owner) == Some(true)
        || value_of(attribute, "cfg_attr", owner) == Some(false)
}

/// The value of its condition, if the attribute has this `name`.
fn value_of(attribute: &Attribute, name: &str, owner: &Crate) -> Option<bool> {
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident(name))?;
    let decided = with_features_decided(&format!("{name}({})", list.tokens), &owner.features);
    holds(arguments(&syn::parse_str(&decided).ok()?).first()?, &|it| option_value(it, &owner.cfg))
}

/// How many of `tokens` are sure to be left out, if they start with a `#[cfg]` that is false with
/// the names in `set`. This serves for a field, an arm and a macro's body, whose text stays.
pub fn switched_off_length(tokens: &[TokenTree], set: &[String]) -> usize {
    let [hash, attribute, ..] = tokens else { return 0 };
    if !is(hash, "#") || !is_false(attribute, &|it| option_value(it, set)) {
        return 0;
    }
    for index in 2..tokens.len() {
        let (before, rest) = tokens.split_at(index);
        match rest {
            [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
                return index + 1;
            }
            [dollar, word, ..] if is(dollar, "$") && is(word, "crate") => {}
            [arrow, ..] if is(arrow, ">") && (follows(before, "=") || follows(before, "-")) => {}
            [end, ..] if [";", ",", "|", ">", "$"].iter().any(|it| is(end, it)) => return index,
            _ => {}
        }
    }
    tokens.len()
}

/// Whether `attribute`, which follows a `#`, is a `[cfg(…)]` that does not hold.
pub fn is_false(attribute: &TokenTree, value: &impl Fn(&Meta) -> Option<bool>) -> bool {
    let TokenTree::Group(group) = attribute else { return false };
    let Ok(Meta::List(list)) = syn::parse2(group.stream()) else { return false };
    list.path.is_ident("cfg")
        && arguments(&list).first().and_then(|it| holds(it, value)) == Some(false)
}

/// `None` where it depends on the compiler's other flags or on the machine.
fn option_value(option: &Meta, set: &[String]) -> Option<bool> {
    let name = option.require_path_only().ok()?.get_ident()?.to_string();
    if set.contains(&name) {
        return Some(true);
    }
    ["test", "doc", "doctest"].contains(&name.as_str()).then_some(false)
}

/// `value` gives that of each `name` or `key = "text"`, where it is known.
fn holds(condition: &Meta, value: &impl Fn(&Meta) -> Option<bool>) -> Option<bool> {
    let Meta::List(list) = condition else { return value(condition) };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let values: Vec<_> = parts.iter().map(|part| holds(part, value)).collect();
    let is_known = !values.contains(&None);
    match list.path.get_ident()?.to_string().as_str() {
        "not" => values.first()?.map(|value| !value),
        "all" if values.contains(&Some(false)) => Some(false),
        "all" if is_known => Some(true),
        "any" if values.contains(&Some(true)) => Some(true),
        "any" if is_known => Some(false),
        _ => None,
    }
}

pub fn arguments(list: &MetaList) -> Punctuated<Meta, Token![,]> {
    list.parse_args_with(Punctuated::parse_terminated).unwrap_or_default()
}
