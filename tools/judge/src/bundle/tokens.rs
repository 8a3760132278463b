//! Re-roots paths, and refuses what only Cargo can compile. It works on tokens, not on the syntax
//! tree, so that it sees inside macros too.

use super::{LIBRARIES, crates::Crate, source::Source};
use anyhow::Result;
use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use std::{collections::HashSet, ops::Range};

pub struct Rewriter<'a> {
    pub owner: &'a Crate,
    pub source: &'a mut Source,
    /// Where the file's exported macros are. Their bodies expand in other crates too.
    pub exported: &'a [Range<usize>],
    /// Gains the macros that are called by a bare name.
    pub called: &'a mut HashSet<String>,
}

/// What a group of tokens is the argument of.
#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Code,
    Visibility,
    Condition,
}

impl Rewriter<'_> {
    pub fn rewrite(&mut self, tokens: TokenStream, within: Within) -> Result<()> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match token {
                TokenTree::Ident(word) if !self.source.is_gone(word.span()) => {
                    self.check(word, before, after, within)?;
                    self.reroot(word, before, after, within);
                }
                TokenTree::Group(group) => {
                    let called = macro_name(before);
                    let named = |name| before.last().is_some_and(|token| is(token, name));
                    let is_round = group.delimiter() == Delimiter::Parenthesis;
                    let inner = match called.as_deref() {
                        // Its argument is text, and must stay as it was written.
                        Some("stringify") => continue,
                        Some("cfg" | "cfg_select") => Within::Condition,
                        _ if is_round && (named("cfg") || named("cfg_attr")) => Within::Condition,
                        _ if is_round && named("pub") => Within::Visibility,
                        _ if within == Within::Condition => within,
                        _ => Within::Code,
                    };
                    self.rewrite(group.stream(), inner)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check(
        &mut self,
        word: &Ident,
        before: &[TokenTree],
        after: &[TokenTree],
        within: Within,
    ) -> Result<()> {
        let name = word.to_string();
        let is_call = matches!(after, [bang, TokenTree::Group(_), ..] if is(bang, "!"));
        if is_call && !ends_with_separator(before) {
            self.called.insert(name.clone());
        }
        let advice = match (name.as_str(), after) {
            ("include" | "include_str" | "include_bytes", _) if is_call => {
                format!("a judge has no file for `{name}!`: put its contents in the source")
            }
            ("env" | "option_env", _) if is_call => {
                format!(
                    "a judge has no Cargo environment for `{name}!`: write the value in the source"
                )
            }
            ("feature", [equals, ..]) if within == Within::Condition && is(equals, "=") => {
                "a judge sets no features: remove the condition, or use `debug_assertions`".into()
            }
            ("mod", [TokenTree::Ident(_), end, ..])
                if is(end, ";") && !self.source.is_gone(end.span()) =>
            {
                "a module file inside a macro is not bundled: declare it outside".into()
            }
            ("extern", [keyword, target, ..])
                if is(keyword, "crate") && (is(target, "self") || self.is_library(target)) =>
            {
                "`extern crate` is not bundled: import what you need with `use`, macros too".into()
            }
            ("crate", [_, ..]) if self.is_callers_crate(word, before) => {
                "in an exported macro this means the caller's crate: write `$crate`, or pass it in"
                    .into()
            }
            _ => return Ok(()),
        };
        Err(self.source.refusal(word.span(), &advice))
    }

    fn reroot(&mut self, word: &Ident, before: &[TokenTree], after: &[TokenTree], within: Within) {
        let span = word.span().byte_range();
        if word == "crate" {
            let is_extern = before.last().is_some_and(|token| is(token, "extern"));
            if !self.owner.is_library || is_extern || self.is_callers_crate(word, before) {
                return;
            }
            // Left as it is, `pub(crate)` would let a private method outrank a trait's in the solver.
            if within == Within::Visibility && before.is_empty() && after.is_empty() {
                self.source.insert(span.start, "in ");
            }
            self.source.insert(span.end, format!("::{LIBRARIES}::{}", self.owner.name));
        } else if self.is_library(word) && ends_with_separator(before) {
            let (path, separator) = before.split_at(before.len() - 2);
            if !ends_with_segment(path) {
                self.source
                    .insert(separator[0].span().byte_range().start, format!(" crate::{LIBRARIES}"));
            }
        }
    }

    fn is_callers_crate(&self, word: &Ident, before: &[TokenTree]) -> bool {
        let at = word.span().byte_range().start;
        self.exported.iter().any(|body| body.contains(&at))
            && !before.last().is_some_and(|token| is(token, "$") || is(token, "extern"))
    }

    fn is_library(&self, word: &impl ToString) -> bool {
        self.owner.dependencies.contains(&word.to_string())
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

/// The `name` of tokens that end with `name!`.
fn macro_name(tokens: &[TokenTree]) -> Option<String> {
    match tokens {
        [.., TokenTree::Ident(name), bang] if is(bang, "!") => Some(name.to_string()),
        _ => None,
    }
}

fn ends_with_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., TokenTree::Punct(first), second]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ":"))
}

/// Whether a `::` after these tokens continues a path, as opposed to starting one.
fn ends_with_segment(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., tick, TokenTree::Ident(_)] if is(tick, "'") => false,
        [.., last @ TokenTree::Ident(_)] => {
            ["crate", "self", "super", "Self"].iter().any(|keyword| is(last, keyword))
                || syn::parse2::<Ident>(last.clone().into()).is_ok()
        }
        [.., last] if is(last, ">") => ends_with_generics(tokens),
        _ => false,
    }
}

/// Tells the `>` of `<T>::name` or `Vec::<T>::name` from an arrow, a comparison or `impl<T>`.
fn ends_with_generics(tokens: &[TokenTree]) -> bool {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().rev() {
        let is_arrow = index > 0 && (is(&tokens[index - 1], "-") || is(&tokens[index - 1], "="));
        depth += i32::from(is(token, ">") && !is_arrow) - i32::from(is(token, "<"));
        if depth == 0 || is(token, ";") {
            let before = &tokens[..index];
            let is_declaration =
                before.last().is_some_and(|token| is(token, "impl") || is(token, "for"));
            return is(token, "<") && !is_declaration && !ends_with_segment(before);
        }
    }
    false
}
