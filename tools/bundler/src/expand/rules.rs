//! The rules of a `macro_rules!`, as trees.

use crate::tokens::is;
use proc_macro2::{Delimiter, Punct, Spacing, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

/// Each is one token to the compiler, and several to `proc_macro2`. The longest come first.
const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..",
];

pub struct Rule {
    pub matcher: Vec<Piece>,
    pub transcriber: Vec<Piece>,
}

pub enum Piece {
    Token(TokenStream),
    Group(Delimiter, Vec<Piece>),
    /// `$name:kind` in a matcher, and `$name` with an empty kind in a transcriber.
    Variable {
        name: String,
        kind: String,
    },
    Repetition(Repetition),
}

/// `$(pieces) separator *`, or the same with `+` or `?`.
pub struct Repetition {
    pub pieces: Vec<Piece>,
    pub separator: Option<TokenStream>,
    pub at_least_once: bool,
    pub at_most_once: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Matcher,
    Transcriber,
}

/// `body` is the macro's rules with the brackets around them.
pub fn parse(body: &str) -> Option<Vec<Rule>> {
    let TokenTree::Group(body) = syn::parse_str(body).ok()? else { return None };
    let mut groups = body.stream().into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    let mut rules = Vec::new();
    while let Some(matcher) = groups.next() {
        rules.push(Rule {
            matcher: pieces(matcher, Side::Matcher).ok()?,
            transcriber: pieces(groups.next()?, Side::Transcriber).ok()?,
        });
    }
    Some(rules)
}

/// The names of the variables in `pieces`, at any depth.
pub fn variables(pieces: &[Piece]) -> Vec<&str> {
    let mut names = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Token(_) => {}
            Piece::Variable { name, .. } => names.push(name.as_str()),
            Piece::Group(_, inner) => names.extend(variables(inner)),
            Piece::Repetition(repetition) => names.extend(variables(&repetition.pieces)),
        }
    }
    names
}

/// Takes one token tree as the compiler counts them, so that `=>` and `'a` are one each.
pub fn take_tree(input: ParseStream) -> syn::Result<TokenStream> {
    let first: TokenTree = input.parse()?;
    let TokenTree::Punct(mark) = &first else { return Ok(first.into()) };
    if mark.as_char() == '\'' {
        return Ok(TokenStream::from_iter([first, input.parse()?]));
    }
    let mut text = mark.to_string();
    let mut spacing = mark.spacing();
    let mut cursor = input.cursor();
    while let (Spacing::Joint, Some((next, rest))) = (spacing, cursor.punct()) {
        text.push(next.as_char());
        spacing = next.spacing();
        cursor = rest;
    }
    let operator = OPERATORS.into_iter().find(|operator| text.starts_with(operator));
    let Some(operator) = operator else {
        return Ok(TokenTree::from(Punct::new(mark.as_char(), Spacing::Alone)).into());
    };
    for _ in 1..operator.len() {
        input.parse::<TokenTree>()?;
    }
    Ok(operator.parse()?)
}

fn pieces(tokens: TokenStream, side: Side) -> syn::Result<Vec<Piece>> {
    let parser = |input: ParseStream| {
        let mut all = Vec::new();
        while !input.is_empty() {
            all.push(piece(input, side)?);
        }
        Ok(all)
    };
    parser.parse2(tokens)
}

fn piece(input: ParseStream, side: Side) -> syn::Result<Piece> {
    match input.fork().parse()? {
        TokenTree::Group(group) => {
            input.parse::<TokenTree>()?;
            Ok(Piece::Group(group.delimiter(), pieces(group.stream(), side)?))
        }
        token if is(&token, "$") => {
            input.parse::<TokenTree>()?;
            after_dollar(input, side)
        }
        // It has become an attribute here, and the compiler skips it in a matcher.
        token if side == Side::Matcher && is_doc_comment(&token) => Err(input.error("a comment")),
        _ => Ok(Piece::Token(take_tree(input)?)),
    }
}

fn is_doc_comment(token: &TokenTree) -> bool {
    is(token, "#") && token.span().byte_range().len() > 1
}

fn after_dollar(input: ParseStream, side: Side) -> syn::Result<Piece> {
    match input.parse()? {
        TokenTree::Ident(name) => {
            let mut kind = String::new();
            if side == Side::Matcher {
                input.parse::<syn::Token![:]>()?;
                kind = input.parse::<TokenTree>()?.to_string();
            }
            Ok(Piece::Variable { name: name.to_string(), kind })
        }
        TokenTree::Group(group) => {
            let mut separator = None;
            let mut operator = take_tree(input)?;
            if !["*", "+", "?"].contains(&operator.to_string().as_str()) {
                separator = Some(operator);
                operator = take_tree(input)?;
            }
            Ok(Piece::Repetition(Repetition {
                pieces: pieces(group.stream(), side)?,
                separator,
                at_least_once: operator.to_string() == "+",
                at_most_once: operator.to_string() == "?",
            }))
        }
        _ => Err(input.error("neither a variable nor a repetition")),
    }
}
