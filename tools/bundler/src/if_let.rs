//! Finds the `if let … else` whose temporaries edition 2024 drops before the `else`. It works on
//! tokens, so that it sees inside macros too.

use crate::tokens::{follows, is, is_braced};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

pub struct IfLet {
    /// Where its `if` is.
    pub start: usize,
    pub line: usize,
    pub scrutinee: Range<usize>,
}

/// In the order of `source`.
pub fn if_lets(source: &str) -> Vec<IfLet> {
    find_all(source.parse().unwrap_or_default())
}

fn find_all(tokens: TokenStream) -> Vec<IfLet> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for index in 0..tokens.len() {
        match &tokens[index..] {
            [TokenTree::Group(group), ..] => found.extend(find_all(group.stream())),
            [first, second, rest @ ..] if is(first, "if") && is(second, "let") => {
                let start = first.span().byte_range().start;
                let line = first.span().start().line;
                found.extend(scrutinee(rest).map(|scrutinee| IfLet { start, line, scrutinee }));
            }
            _ => {}
        }
    }
    found
}

/// `tokens` start with the pattern.
fn scrutinee(tokens: &[TokenTree]) -> Option<Range<usize>> {
    let is_equals = |&at: &usize| is(&tokens[at], "=") && !follows(&tokens[..at], ".");
    let is_body = |&at: &usize| {
        is_braced(&tokens[at])
            && tokens.get(at + 1).is_some_and(|next| !is(next, "."))
            && !follows(&tokens[..at], "unsafe")
    };
    let first = (0..tokens.len()).find(is_equals)? + 1;
    let body = (first + 1..tokens.len()).find(is_body)?;
    let range = tokens[first].span().join(tokens[body - 1].span())?.byte_range();
    is(&tokens[body + 1], "else").then_some(range)
}
