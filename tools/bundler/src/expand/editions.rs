//! Finds the calls that take another rule outside edition 2024, where `expr` matches neither
//! `const { … }` nor `_`.

use super::rules::{self, Piece, Rule};
use super::{CRATE_PREFIX, DEEPEST, Miss, matcher, transcriber};
use crate::tokens::{has_identifier, is};
use crate::words::{Role, Word, words};
use itertools::Itertools;
use proc_macro2::TokenTree;

/// A call whose rule needs edition 2024.
pub struct NewerCall {
    pub line: usize,
    /// Where the macro that has that rule is defined. The call may lead there through others.
    pub definition: usize,
}

/// `is_2024` tells whether the text at an offset is of that edition.
pub fn calls_that_need_2024(source: &str, is_2024: impl Fn(usize) -> bool) -> Vec<NewerCall> {
    let all = words(source.parse().unwrap_or_default());
    let macros = all.iter().filter(|word| word.role == Role::Macro).collect_vec();
    let mut found = Vec::new();
    for call in &all {
        let mut steps_left = DEEPEST;
        if let Some(definition) = follow(call, &macros, &is_2024, &mut steps_left) {
            found.push(NewerCall { line: call.ident.span().start().line, definition });
        }
    }
    found
}

/// Expands `call` for as long as its arguments hold a `const` or a `_`.
fn follow(
    call: &Word,
    macros: &[&Word],
    is_2024: &impl Fn(usize) -> bool,
    steps_left: &mut usize,
) -> Option<usize> {
    let [bang, TokenTree::Group(group), ..] = call.after() else { return None };
    if !is(bang, "!") || !["const", "_"].iter().any(|it| has_identifier(group.stream(), it)) {
        return None;
    }
    *steps_left = steps_left.checked_sub(1)?;
    for definition in macros.iter().filter(|it| it.ident == call.ident) {
        let own_kind = if is_2024(definition.start()) { "expr_2024" } else { "expr_2021" };
        let in_file = rules_of(definition, "expr_2021")?;
        for (rule, in_file) in rules_of(definition, own_kind)?.iter().zip(in_file) {
            let Ok(bindings) = matcher::bind(&rule.matcher, group.stream()) else { continue };
            if matcher::bind(&in_file.matcher, group.stream()).err() == Some(Miss::Cannot) {
                return Some(definition.start());
            }
            let expansion = transcriber::transcribe(&rule.transcriber, &bindings, CRATE_PREFIX)?;
            return words(expansion).iter().find_map(|it| follow(it, macros, is_2024, steps_left));
        }
    }
    None
}

/// With `kind` in place of each `expr`.
fn rules_of(definition: &Word, kind: &str) -> Option<Vec<Rule>> {
    let mut rules = rules::parse(&definition.after().first()?.to_string())?;
    for rule in &mut rules {
        replace_expr(&mut rule.matcher, kind);
    }
    Some(rules)
}

fn replace_expr(pieces: &mut [Piece], new_kind: &str) {
    for piece in pieces {
        match piece {
            Piece::Variable { kind, .. } if kind == "expr" => *kind = new_kind.into(),
            Piece::Group(_, inner) => replace_expr(inner, new_kind),
            Piece::Repetition(repetition) => replace_expr(&mut repetition.pieces, new_kind),
            _ => {}
        }
    }
}
