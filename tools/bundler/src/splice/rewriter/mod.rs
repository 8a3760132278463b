//! Walks a file's tokens, and not its syntax tree, so that it sees inside macros too.

mod features;
mod refusals;
mod reroot;

pub use reroot::as_import;

use crate::cfg::{self, FeatureTest};
use crate::crates::{CrateId, SOLVER};
use crate::reach::Reach;
use crate::source::Source;
use crate::tokens::{follows, is, is_call, is_keyword};
use crate::tree::Id;
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

pub struct Rewriter<'a> {
    pub reach: &'a Reach<'a>,
    pub owner: CrateId,
    pub source: &'a mut Source,
    /// The file's exported macros. Their bodies expand in other crates too.
    pub exported: Vec<Id>,
    /// Where the last code ends that the site is sure not to compile.
    pub off_until: usize,
}

impl Rewriter<'_> {
    pub fn rewrite_file(&mut self) -> Result<()> {
        self.rewrite(self.source.tokens()?)
    }

    fn rewrite(&mut self, tokens: TokenStream) -> Result<()> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            let after = &tokens[index + 1..];
            match token {
                // The braces of an import may be gone, and its parts stay.
                TokenTree::Group(group) if !self.source.is_all_gone(group.span().byte_range()) => {
                    self.group(group, before, after)?;
                }
                TokenTree::Ident(word) if !self.is_gone(token) => {
                    if word.span().byte_range().start >= self.off_until {
                        self.check(word, before, after)?;
                    }
                    self.reroot(word, before, after);
                }
                TokenTree::Punct(mark) if mark.as_char() == '#' => self.note_off(&tokens[index..]),
                _ => {}
            }
        }
        Ok(())
    }

    fn note_off(&mut self, tokens: &[TokenTree]) {
        let set = &self.reach.names.tree.crates[self.owner].cfg;
        if let Some(last) = tokens[..cfg::switched_off_length(tokens, set)].last() {
            self.off_until = self.off_until.max(last.span().byte_range().end);
        }
    }

    fn group(&mut self, group: &Group, before: &[TokenTree], after: &[TokenTree]) -> Result<()> {
        let is_round = group.delimiter() == Delimiter::Parenthesis;
        let called = macro_name(before).unwrap_or_default();
        if called == "stringify" {
            // Its argument is text, and must stay as it was written.
            return Ok(());
        }
        if is_round
            && follows(before, "pub")
            && let Ok(word) = group.stream().into_iter().exactly_one()
            && is(&word, "crate")
        {
            let is_of_function = after.iter().take(3).any(|token| is(token, "fn"));
            return self.crate_visibility(&word, is_of_function);
        }
        let is_after_hash =
            follows(before, "#") || matches!(before, [.., hash, _] if is(hash, "#"));
        if is_after_hash && group.delimiter() == Delimiter::Bracket {
            self.disarm_docs(group.stream(), false);
        }
        let is_attribute = is_round && (follows(before, "cfg") || follows(before, "cfg_attr"));
        if is_attribute || called == "cfg" || called == "cfg_select" {
            for test in FeatureTest::find_all(group.stream()) {
                self.decide(test)?;
            }
        }
        self.rewrite(group.stream())?;
        let is_plain = self.reach.names.tree.plain_macros.contains(&called.as_str());
        if !called.is_empty() && !is_keyword(&called) && !is_plain {
            self.check_arguments(group.stream())?;
        }
        Ok(())
    }

    /// Docs in a macro cannot be cut out, since its rules may count on them. So where one reads a
    /// file, it gets another macro that gives a string, and the same tokens around that.
    fn disarm_docs(&mut self, attribute: TokenStream, is_within_docs: bool) {
        let tokens: Vec<_> = attribute.into_iter().collect();
        let mut in_docs = is_within_docs;
        for (index, token) in tokens.iter().enumerate() {
            let after = &tokens[index + 1..];
            match token {
                TokenTree::Group(group) => self.disarm_docs(group.stream(), in_docs),
                _ if is(token, "doc") => in_docs |= after.first().is_some_and(|it| is(it, "=")),
                _ if is(token, ",") => in_docs = is_within_docs,
                _ if in_docs
                    && (is(token, "include_str") || is(token, "env"))
                    && is_call(after)
                    && !self.is_gone(token) =>
                {
                    self.source.replace(token.span().byte_range(), "stringify");
                }
                _ => {}
            }
        }
    }

    /// In an exported macro, `crate` without a `$` is whichever crate calls it.
    fn is_callers_crate(&self, word: &Ident, before: &[TokenTree]) -> bool {
        self.exported_macro_at(word.span().byte_range().start).is_some() && !follows(before, "$")
    }

    fn exported_macro_at(&self, offset: usize) -> Option<Id> {
        let tree = self.reach.names.tree;
        self.exported.iter().copied().find(|&id| tree[id].own.contains(&offset))
    }

    /// The crates as part of which the text at `offset` is compiled.
    fn users(&self, offset: usize) -> Vec<CrateId> {
        let Some(id) = self.exported_macro_at(offset) else { return vec![self.owner] };
        match self.reach.callers.get(&id) {
            Some(callers) => callers.iter().copied().collect(),
            None => vec![SOLVER],
        }
    }

    fn is_gone(&self, token: &TokenTree) -> bool {
        self.source.is_all_gone(token.span().byte_range())
    }
}

/// The `name` of tokens that end with `name!`.
fn macro_name(tokens: &[TokenTree]) -> Option<String> {
    match tokens {
        [.., TokenTree::Ident(name), bang] if is(bang, "!") => Some(name.to_string()),
        _ => None,
    }
}
