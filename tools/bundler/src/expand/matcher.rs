//! Matches a call's arguments against one rule.

use super::rules::{Piece, Repetition, take_tree, variables};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};

pub type Bindings<'a> = HashMap<&'a str, Binding>;

pub enum Binding {
    One(TokenStream),
    /// One for each round of a repetition.
    Many(Vec<Binding>),
}

pub fn bind(pieces: &[Piece], arguments: TokenStream) -> Option<Bindings<'_>> {
    let mut bindings = Bindings::new();
    match_whole(pieces, arguments, &mut bindings).ok()?;
    Some(bindings)
}

fn match_whole<'a>(
    pieces: &'a [Piece],
    tokens: TokenStream,
    bindings: &mut Bindings<'a>,
) -> syn::Result<()> {
    let parser = |input: ParseStream| match_pieces(pieces, input, bindings);
    parser.parse2(tokens)
}

fn match_pieces<'a>(
    pieces: &'a [Piece],
    input: ParseStream,
    bindings: &mut Bindings<'a>,
) -> syn::Result<()> {
    for piece in pieces {
        match piece {
            Piece::Token(token) => match_token(token, input)?,
            Piece::Group(delimiter, inner) => match input.parse()? {
                TokenTree::Group(group) if group.delimiter() == *delimiter => {
                    match_whole(inner, group.stream(), bindings)?;
                }
                _ => return Err(input.error("another bracket")),
            },
            Piece::Variable { name, kind } => {
                bindings.insert(name, Binding::One(fragment(kind, input)?));
            }
            Piece::Repetition(repetition) => match_repetition(repetition, input, bindings)?,
        }
    }
    Ok(())
}

fn match_token(token: &TokenStream, input: ParseStream) -> syn::Result<()> {
    let is_opaque = input.cursor().group(Delimiter::None).is_some();
    if is_opaque || take_tree(input)?.to_string() != token.to_string() {
        return Err(input.error("another token"));
    }
    Ok(())
}

/// Takes as many rounds as match.
fn match_repetition<'a>(
    repetition: &'a Repetition,
    input: ParseStream,
    bindings: &mut Bindings<'a>,
) -> syn::Result<()> {
    let mut rounds = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        if let Some(separator) = &repetition.separator
            && !rounds.is_empty()
            && match_token(separator, &ahead).is_err()
        {
            break;
        }
        let mut round = Bindings::new();
        let has_matched = match_pieces(&repetition.pieces, &ahead, &mut round).is_ok();
        if !has_matched || ahead.cursor() == input.cursor() {
            break;
        }
        input.advance_to(&ahead);
        rounds.push(round);
        if repetition.at_most_once {
            break;
        }
    }
    if repetition.at_least_once && rounds.is_empty() {
        return Err(input.error("no round"));
    }
    for name in variables(&repetition.pieces) {
        let each = rounds.iter_mut().filter_map(|round| round.remove(name));
        bindings.insert(name, Binding::Many(each.collect()));
    }
    Ok(())
}

/// As in the compiler, a parsed fragment is opaque to any macro that it is passed on to.
fn fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    let start = input.cursor();
    match kind {
        "tt" => return take_tree(input),
        "lifetime" if input.peek(syn::Lifetime) => return take_tree(input),
        "ident" => {
            return match input.parse()? {
                TokenTree::Ident(word) if word != "_" => Ok(TokenTree::from(word).into()),
                _ => Err(input.error("no identifier")),
            };
        }
        "block" => drop(input.parse::<syn::Block>()?),
        "expr" | "expr_2021" => drop(input.parse::<syn::Expr>()?),
        "item" => drop(input.parse::<syn::Item>()?),
        "literal" => drop(input.parse::<syn::Lit>()?),
        "meta" => drop(input.parse::<syn::Meta>()?),
        "pat" => drop(syn::Pat::parse_multi_with_leading_vert(input)?),
        "pat_param" => drop(syn::Pat::parse_single(input)?),
        "path" => drop(input.parse::<syn::Path>()?),
        "ty" => drop(input.parse::<syn::Type>()?),
        "vis" => drop(input.parse::<syn::Visibility>()?),
        _ => return Err(input.error("another fragment")),
    }
    let mut tokens = TokenStream::new();
    let mut cursor = start;
    while let Some((token, rest)) = cursor.token_tree().filter(|_| cursor < input.cursor()) {
        tokens.extend([token]);
        cursor = rest;
    }
    Ok(TokenTree::from(Group::new(Delimiter::None, tokens)).into())
}
