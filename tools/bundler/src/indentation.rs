//! Takes the indentation out of a text, and changes nothing else.

use crate::text::Text;
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

/// A line that starts inside a string stays as it is.
pub fn without_indentation(text: &Text) -> Text {
    let Ok(tokens) = text.as_str().parse() else { return text.clone() };
    let mut literals = Vec::new();
    find_literals(tokens, &mut literals);
    text.map_lines(|start, line| {
        let next = literals.partition_point(|literal| literal.end <= start);
        let is_in_string = literals.get(next).is_some_and(|literal| literal.start < start);
        if is_in_string { line } else { line.trim_start_matches([' ', '\t']) }
    })
}

/// In order.
fn find_literals(tokens: TokenStream, found: &mut Vec<Range<usize>>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => find_literals(group.stream(), found),
            TokenTree::Literal(literal) => found.push(literal.span().byte_range()),
            _ => {}
        }
    }
}
