//! Matches a call's arguments against one rule: surely, surely not, or with no answer.
//!
//! It follows every number of rounds that a repetition may have. Where two ways fit, the compiler
//! refuses the call, so in a program that compiles any way that fits is the compiler's.

use super::rules::{Piece, Repetition, take_tree, variables};
use super::{Answer, Miss, fragment};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::HashMap;
use std::rc::Rc;
use syn::parse::{ParseBuffer, ParseStream, Parser};

/// Past this many ways at once, a call is not followed. Each round of a repetition makes one.
const MOST_WAYS: usize = 2000;

pub type Bindings<'a> = HashMap<&'a str, Binding>;

pub enum Binding {
    One(TokenStream),
    /// One for each round of a repetition.
    Many(Vec<Binding>),
}

/// One way to match the pieces so far.
struct Way<'a, 'b> {
    rest: ParseBuffer<'b>,
    bound: Vec<Bound<'a>>,
}

#[derive(Clone)]
enum Bound<'a> {
    Variable(&'a str, TokenStream),
    Repetition(&'a Repetition, Option<Rc<Round<'a>>>),
}

/// The last of a repetition's rounds. Ways that differ only in their number share the earlier ones.
struct Round<'a> {
    bound: Vec<Bound<'a>>,
    previous: Option<Rc<Round<'a>>>,
}

pub fn bind(pieces: &[Piece], arguments: TokenStream) -> Answer<Bindings<'_>> {
    Ok(bindings(&match_whole(pieces, arguments)?))
}

fn match_whole(pieces: &[Piece], tokens: TokenStream) -> Answer<Vec<Bound<'_>>> {
    let parser = |input: ParseStream| {
        let answer = match_pieces(pieces, input).and_then(|ways| {
            let whole = ways.into_iter().find(|way| way.rest.is_empty());
            Ok(whole.ok_or(Miss::Cannot)?.bound)
        });
        input.parse::<TokenStream>()?;
        Ok(answer)
    };
    parser.parse2(tokens)?
}

/// Every way in which `pieces` match the start of `input`. The only error is `Unsure`.
fn match_pieces<'a, 'b>(pieces: &'a [Piece], input: &ParseBuffer<'b>) -> Answer<Vec<Way<'a, 'b>>> {
    let mut ways = vec![Way { rest: input.fork(), bound: Vec::new() }];
    for piece in pieces {
        for mut way in std::mem::take(&mut ways) {
            let matched = match piece {
                Piece::Repetition(repetition) => {
                    add_repetitions(repetition, &way, &mut ways)?;
                    continue;
                }
                Piece::Token(token) => match_token(token, &way.rest).map(|()| Vec::new()),
                Piece::Group(delimiter, inner) => match_group(*delimiter, inner, &way.rest),
                Piece::Variable { name, kind } => fragment::take(kind, &way.rest)
                    .map(|tokens| vec![Bound::Variable(name, tokens)]),
            };
            match matched {
                Ok(bound) => way.bound.extend(bound),
                Err(Miss::Cannot) => continue,
                Err(Miss::Unsure) => return Err(Miss::Unsure),
            }
            ways.push(way);
        }
        // Ways that have met have the same future, so one stands for them all.
        ways.sort_by(|a, b| a.rest.cursor().partial_cmp(&b.rest.cursor()).expect("one buffer"));
        ways.dedup_by(|a, b| a.rest.cursor() == b.rest.cursor());
    }
    Ok(ways)
}

fn match_token(token: &TokenStream, input: ParseStream) -> Answer<()> {
    let is_plain = !matches!(input.cursor().token_tree(), None | Some((TokenTree::Group(_), _)));
    if is_plain && take_tree(input)?.to_string() == token.to_string() {
        return Ok(());
    }
    Err(Miss::Cannot)
}

fn match_group<'a>(
    delimiter: Delimiter,
    pieces: &'a [Piece],
    input: ParseStream,
) -> Answer<Vec<Bound<'a>>> {
    match input.parse() {
        Ok(TokenTree::Group(group)) if group.delimiter() == delimiter => {
            match_whole(pieces, group.stream())
        }
        _ => Err(Miss::Cannot),
    }
}

/// Adds to `ways` one for each number of rounds that may follow `start`.
fn add_repetitions<'a, 'b>(
    repetition: &'a Repetition,
    start: &Way<'a, 'b>,
    ways: &mut Vec<Way<'a, 'b>>,
) -> Answer<()> {
    let mut pending = vec![(start.rest.fork(), None)];
    let mut reached = Vec::new();
    while let Some((rest, last)) = pending.pop() {
        let is_first = last.is_none();
        if !(is_first && repetition.at_least_once) {
            let mut bound = start.bound.clone();
            bound.push(Bound::Repetition(repetition, last.clone()));
            ways.push(Way { rest: rest.fork(), bound });
        }
        if !is_first && (repetition.at_most_once || !takes_separator(repetition, &rest)) {
            continue;
        }
        for Way { rest, bound } in match_pieces(&repetition.pieces, &rest)? {
            if !reached.contains(&rest.cursor()) {
                reached.push(rest.cursor());
                pending.push((rest, Some(Rc::new(Round { bound, previous: last.clone() }))));
            }
        }
        if ways.len() > MOST_WAYS {
            return Err(Miss::Unsure);
        }
    }
    Ok(())
}

fn takes_separator(repetition: &Repetition, input: ParseStream) -> bool {
    repetition.separator.as_ref().is_none_or(|separator| match_token(separator, input).is_ok())
}

fn bindings<'a>(bound: &[Bound<'a>]) -> Bindings<'a> {
    let mut all = Bindings::new();
    for each in bound {
        match each {
            Bound::Variable(name, tokens) => {
                all.insert(name, Binding::One(tokens.clone()));
            }
            Bound::Repetition(repetition, last) => {
                let rounds = std::iter::successors(last.as_deref(), |it| it.previous.as_deref());
                let mut rounds: Vec<_> = rounds.map(|round| bindings(&round.bound)).collect();
                for name in variables(&repetition.pieces) {
                    let each = rounds.iter_mut().rev().filter_map(|round| round.remove(name));
                    all.insert(name, Binding::Many(each.collect()));
                }
            }
        }
    }
    all
}
