//! Keeps each fragment in an expansion one unit, as the compiler does.
//!
//! `syn` sees through a fragment, and so does the text that is read afterwards. With `u8` for `$t`,
//! both would take the `<<` of `1 as $t << n` for the start of generics.

use super::fragment::kind_of;
use crate::tokens::{follows, is};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The arguments of a macro call stay as they are, since they may yet be matched.
pub fn with_parentheses(tokens: TokenStream) -> TokenStream {
    let mut tokens: Vec<_> = tokens.into_iter().collect();
    for index in 0..tokens.len() {
        let TokenTree::Group(group) = &tokens[index] else { continue };
        let is_fragment = group.delimiter() == Delimiter::None;
        if !is_fragment && follows(&tokens[..index], "!") {
            continue;
        }
        let is_loose = is_fragment && may_fall_apart(group, tokens.get(index + 1));
        let delimiter = if is_loose { Delimiter::Parenthesis } else { group.delimiter() };
        let mut new = Group::new(delimiter, with_parentheses(group.stream()));
        new.set_span(group.span());
        tokens[index] = new.into();
    }
    tokens.into_iter().collect()
}

/// Parentheses would break others, such as those of `$t::new()` and of the pattern `$low..=9`.
fn may_fall_apart(fragment: &Group, next: Option<&TokenTree>) -> bool {
    let inside: Vec<_> = fragment.stream().into_iter().collect();
    match kind_of(fragment).as_deref() {
        Some("ty" | "path") => {
            next.is_some_and(|next| is(next, "<")) || inside.iter().any(|token| is(token, "+"))
        }
        Some("expr" | "expr_2021") => !matches!(inside[..], [_] | [_, TokenTree::Literal(_)]),
        _ => false,
    }
}
