//! Small questions about tokens, which every stage asks.

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use std::ops::Range;

pub fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

pub fn is_braced(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

pub fn follows(before: &[TokenTree], text: &str) -> bool {
    before.last().is_some_and(|token| is(token, text))
}

pub fn starts_with_separator(tokens: &[TokenTree]) -> bool {
    tokens.get(..2).is_some_and(ends_with_separator)
}

/// Whether they end with `::`.
pub fn ends_with_separator(tokens: &[TokenTree]) -> bool {
    let [.., TokenTree::Punct(first), second] = tokens else { return false };
    first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ":")
}

pub fn name_of(word: &Ident) -> String {
    word.to_string().trim_start_matches("r#").into()
}

/// A name as source has it, raw if it is a keyword.
pub fn identifier(name: &str) -> String {
    if is_keyword(name) { format!("r#{name}") } else { name.into() }
}

/// In any edition. `word` has the form of an identifier.
pub fn is_keyword(word: &str) -> bool {
    word == "gen" || syn::parse_str::<Ident>(word).is_err()
}

pub fn is_call(after: &[TokenTree]) -> bool {
    matches!(after, [bang, TokenTree::Group(_), ..] if is(bang, "!"))
}

/// At any depth.
pub fn has_identifier(tokens: TokenStream, name: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_identifier(group.stream(), name),
        TokenTree::Ident(word) => name_of(&word) == name,
        _ => false,
    })
}

/// Their place in the source.
pub fn range_of(tokens: &[TokenTree]) -> Option<Range<usize>> {
    Some(tokens.first()?.span().byte_range().start..tokens.last()?.span().byte_range().end)
}
