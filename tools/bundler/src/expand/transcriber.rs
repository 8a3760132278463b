//! Writes out a rule's right-hand side.

use super::matcher::{Binding, Bindings};
use super::rules::{Piece, Repetition, variables};
use proc_macro2::{Group, TokenStream, TokenTree};
use std::collections::HashMap;

/// What each variable stands for in the current round of each repetition.
type Current<'a> = HashMap<&'a str, &'a Binding>;

/// `own_crate` is the word that stands for `$crate`.
pub fn transcribe(pieces: &[Piece], bindings: &Bindings, own_crate: &str) -> Option<TokenStream> {
    let own_crate = Binding::One(own_crate.parse().ok()?);
    let mut current: Current = bindings.iter().map(|(&name, binding)| (name, binding)).collect();
    current.insert("crate", &own_crate);
    write(pieces, &current)
}

fn write(pieces: &[Piece], current: &Current) -> Option<TokenStream> {
    let mut tokens = TokenStream::new();
    for piece in pieces {
        match piece {
            Piece::Token(token) => tokens.extend(token.clone()),
            Piece::Group(delimiter, inner) => {
                tokens.extend([TokenTree::from(Group::new(*delimiter, write(inner, current)?))]);
            }
            Piece::Variable { name, .. } => match current.get(name.as_str()) {
                Some(Binding::One(fragment)) => tokens.extend(fragment.clone()),
                Some(Binding::Many(_)) => return None,
                // It belongs to a macro that this one defines.
                None => tokens.extend(format!("${name}").parse::<TokenStream>().ok()?),
            },
            Piece::Repetition(repetition) => tokens.extend(write_rounds(repetition, current)?),
        }
    }
    Some(tokens)
}

fn write_rounds(repetition: &Repetition, current: &Current) -> Option<TokenStream> {
    let mut repeated = Vec::new();
    for name in variables(&repetition.pieces) {
        if let Some(Binding::Many(rounds)) = current.get(name) {
            repeated.push((name, rounds));
        }
    }
    let (_, first_rounds) = repeated.first()?;
    let mut tokens = TokenStream::new();
    for index in 0..first_rounds.len() {
        if index > 0 {
            tokens.extend(repetition.separator.clone());
        }
        let mut round = current.clone();
        for &(name, rounds) in &repeated {
            round.insert(name, rounds.get(index)?);
        }
        tokens.extend(write(&repetition.pieces, &round)?);
    }
    Some(tokens)
}
