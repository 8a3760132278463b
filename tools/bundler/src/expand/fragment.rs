//! Takes one `$name:kind` from a call's arguments, where it is sure what the compiler takes.
//!
//! The compiler decides by the first token whether a fragment starts here, and then parses it.
//! The lists below hold only the tokens for which that decision is the same in every edition and
//! version. `syn` finds the end, which counts only where both parsers must agree.

use super::rules::take_tree;
use super::{Answer, Miss};
use crate::tokens::{is, is_keyword};
use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};
use syn::parse::ParseStream;

const PATH_WORDS: &str = "crate self Self super";
const EXPRESSION_STARTS: &str = "break continue false for if loop match move return true unsafe \
                                 while ! - * & && | || .. ..= < << :: ( [ {";
const TYPE_STARTS: &str = "_ dyn extern fn for impl unsafe ! * & && < << :: ( [";
const PATTERN_STARTS: &str = "_ false mut ref true - & && .. < << :: ( [";
/// These start no expression and no type.
const INNER_WORDS: &str = "as else enum in mod mut pub ref struct trait type where";
/// These start nothing that is decided by its first token, but for an empty `vis` before a comma.
const INNER_MARKS: &str = ", ; : = => -> > >> >= == != + += / % ^ . @";

/// The next token, as far as it matters here.
enum Next {
    End,
    /// What an outer macro matched as this kind.
    Fragment(String),
    Name,
    Keyword(String),
    Literal,
    Lifetime,
    /// An operator, or a bracket that opens.
    Mark(String),
}

/// As in the compiler, a parsed fragment is one opaque token to any macro that it is passed on to.
pub fn take(kind: &str, input: ParseStream) -> Answer<TokenStream> {
    let first = Next::of(input)?;
    check_start(kind, &first)?;
    if matches!(kind, "tt" | "ident" | "lifetime") {
        return Ok(take_tree(input)?);
    }
    let tokens = parse(kind, input)?;
    if !has_sure_inside(kind, &tokens) || !has_sure_end(kind, &tokens, &Next::of(input)?) {
        return Err(Miss::Unsure);
    }
    // Its span is that of the kind's name, which is how a later match learns the kind.
    let name: TokenTree = syn::parse_str(kind)?;
    let mut group = Group::new(Delimiter::None, tokens.into_iter().collect());
    group.set_span(name.span());
    Ok(TokenTree::from(group).into())
}

/// What `take` matched it as.
pub fn kind_of(fragment: &Group) -> Option<String> {
    fragment.span().source_text()
}

impl Next {
    fn of(input: ParseStream) -> Answer<Self> {
        let Some((token, _)) = input.cursor().token_tree() else { return Ok(Self::End) };
        Ok(match token {
            TokenTree::Group(group) => match group.delimiter() {
                Delimiter::None => Self::Fragment(kind_of(&group).ok_or(Miss::Unsure)?),
                Delimiter::Parenthesis => Self::Mark("(".into()),
                Delimiter::Bracket => Self::Mark("[".into()),
                Delimiter::Brace => Self::Mark("{".into()),
            },
            TokenTree::Ident(word) if is_keyword(&word.to_string()) => {
                Self::Keyword(word.to_string())
            }
            TokenTree::Ident(_) => Self::Name,
            TokenTree::Literal(_) => Self::Literal,
            TokenTree::Punct(mark) if mark.as_char() == '\'' => Self::Lifetime,
            TokenTree::Punct(_) => Self::Mark(take_tree(&input.fork())?.to_string()),
        })
    }

    /// `list` has keywords and marks, with spaces between them.
    fn is_in(&self, list: &str) -> bool {
        let (Self::Keyword(text) | Self::Mark(text)) = self else { return false };
        list.split_whitespace().any(|listed| listed == text)
    }

    fn is_word(&self) -> bool {
        matches!(self, Self::Name | Self::Keyword(_))
    }
}

/// Whether a fragment of this kind starts with `first`.
fn check_start(kind: &str, first: &Next) -> Answer<()> {
    let is_name = matches!(first, Next::Name) || first.is_in(PATH_WORDS);
    let is_literal = matches!(first, Next::Literal);
    let is_inner = first.is_in(INNER_MARKS) || first.is_in(INNER_WORDS);
    let surely = |starts: bool| if starts { Ok(()) } else { Err(Miss::Cannot) };
    let either = |starts: bool, never_starts: bool| match (starts, never_starts) {
        (true, _) => Ok(()),
        (false, true) => Err(Miss::Cannot),
        (false, false) => Err(Miss::Unsure),
    };
    match (kind, first) {
        (_, Next::End) => Err(Miss::Cannot),
        ("tt" | "item", _) => Ok(()),
        ("ident", _) => surely(first.is_word() && !first.is_in("_")),
        ("lifetime", _) => surely(matches!(first, Next::Lifetime)),
        (_, Next::Fragment(matched_as)) => {
            let is_part_of_kind = [("literal", "expr"), ("path", "ty"), ("block", "expr")]
                .contains(&(matched_as.as_str(), kind));
            either(matched_as == kind || is_part_of_kind, false)
        }
        ("block", _) => surely(first.is_in("{")),
        ("literal", _) => surely(is_literal || first.is_in("- true false")),
        // The compiler has no `expr_2024`: it stands here for an `expr` of that edition.
        ("expr_2021" | "expr_2024", _) if first.is_in("const _") => surely(kind == "expr_2024"),
        ("expr" | "expr_2021" | "expr_2024", _) => {
            either(is_name || is_literal || first.is_in(EXPRESSION_STARTS), is_inner)
        }
        ("ty", _) => either(
            is_name || first.is_in(TYPE_STARTS),
            is_inner || is_literal || first.is_in("{ #"),
        ),
        ("pat" | "pat_param", _) => {
            either(is_name || is_literal || first.is_in(PATTERN_STARTS), first.is_in(INNER_MARKS))
        }
        ("path" | "meta", _) => either(is_name || first.is_in("::"), !first.is_word()),
        ("vis", _) => {
            let starts = first.is_word() || first.is_in(",") || first.is_in(TYPE_STARTS);
            either(starts, is_literal || first.is_in(INNER_MARKS) || first.is_in("{ #"))
        }
        _ => Err(Miss::Unsure),
    }
}

/// The tokens that `syn` takes.
fn parse(kind: &str, input: ParseStream) -> Answer<Vec<TokenTree>> {
    let mut cursor = input.cursor();
    match kind {
        "block" => drop(input.parse::<syn::Block>()?),
        "expr" | "expr_2021" | "expr_2024" => drop(input.parse::<syn::Expr>()?),
        "item" => drop(input.parse::<syn::Item>()?),
        "literal" => drop(input.parse::<syn::Lit>()?),
        "meta" => drop(input.parse::<syn::Meta>()?),
        // Whether `pat` goes on past a `|` depends on the edition.
        "pat" | "pat_param" => drop(syn::Pat::parse_single(input)?),
        "path" => drop(input.parse::<syn::Path>()?),
        "ty" => drop(input.parse::<syn::Type>()?),
        "vis" => drop(input.parse::<syn::Visibility>()?),
        _ => return Err(Miss::Unsure),
    }
    let mut tokens = Vec::new();
    while cursor != input.cursor() {
        // It runs out if `syn` has stopped inside an outer macro's fragment.
        let (token, rest) = cursor.token_tree().ok_or(Miss::Unsure)?;
        tokens.push(token);
        cursor = rest;
    }
    Ok(tokens)
}

/// `syn` sees through an outer macro's fragment, and may join it to the tokens beside it.
fn has_sure_inside(kind: &str, tokens: &[TokenTree]) -> bool {
    let may_precede = |token: &TokenTree| match token {
        TokenTree::Punct(mark) => "&*<,=+-/%".contains(mark.as_char()),
        _ => ["mut", "dyn", "as"].contains(&token.to_string().as_str()),
    };
    let marks_after = if kind.starts_with("expr") { ",>+-*/%." } else { ",>" };
    let may_follow = |token: &TokenTree| match token {
        TokenTree::Punct(mark) => marks_after.contains(mark.as_char()),
        _ => false,
    };
    // Where an operand may be left out, as after `..` or `return`, the compiler stops before a `_`.
    let needs_more =
        |token: &TokenTree| ["|", ",", ":", "<", "&", "as"].iter().any(|it| is(token, it));
    let is_sure = |pair: &[TokenTree]| {
        (!kind.starts_with("expr") || !is(&pair[1], "_") || needs_more(&pair[0]))
            && (!is_fragment(&pair[1]) || may_precede(&pair[0]))
            && (!is_fragment(&pair[0]) || may_follow(&pair[1]))
    };
    match tokens {
        _ if kind == "item" => true,
        // The compiler takes the fragment alone, unless it starts an expression.
        [first, _, ..] if is_fragment(first) && !kind.starts_with("expr") => false,
        _ => tokens.windows(2).all(is_sure),
    }
}

fn is_fragment(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::None)
}

fn has_sure_end(kind: &str, tokens: &[TokenTree], next: &Next) -> bool {
    if matches!(kind, "block" | "item" | "literal" | "vis")
        || matches!(next, Next::End)
        || next.is_in(", ;")
    {
        return true;
    }
    let is_type = kind == "ty" || kind == "path";
    // The compiler splits the `>>` of `Vec<u8>>` too, but never joins the rest to the next mark.
    let is_sure_split = |mark: &Punct| is_type && mark.as_char() == '>' && !next.is_in("=>");
    match tokens.last() {
        Some(TokenTree::Punct(mark))
            if mark.spacing() == Spacing::Joint && !is_sure_split(mark) =>
        {
            false
        }
        // It may want more, as `..` or `return` may.
        Some(TokenTree::Punct(mark)) if mark.as_char() != '>' => next.is_in("=>"),
        Some(TokenTree::Ident(word)) if is_keyword(&word.to_string()) && word != "Self" => {
            next.is_in("=>")
        }
        _ if matches!(next, Next::Name | Next::Literal | Next::Fragment(_)) => true,
        _ if is_type => next.is_in("=> = : > | as where [ {"),
        _ if kind.starts_with("pat") => next.is_in("=> = if in"),
        _ => next.is_in("=>"),
    }
}
