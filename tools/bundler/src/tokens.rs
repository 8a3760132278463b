//! Re-roots paths, decides features, and refuses what only Cargo can compile. It works on tokens,
//! not on the syntax tree, so that it sees inside macros too.

use crate::crates::{Crate, CrateId, SOLVER};
use crate::paths::{ends_with_separator, is};
use crate::{reach::Reach, source::Source, tree::Id};
use anyhow::{Result, bail};
use itertools::Itertools;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

pub struct Rewriter<'a> {
    pub reach: &'a Reach<'a>,
    pub owner: CrateId,
    pub source: &'a mut Source,
    /// The file's exported macros. Their bodies expand in other crates too.
    pub exported: Vec<Id>,
}

/// What a group of tokens is the argument of.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    Visibility { of_function: bool },
    Condition,
}

impl Rewriter<'_> {
    pub fn rewrite_file(&mut self) -> Result<()> {
        self.rewrite(self.source.tokens()?, Within::Code)
    }

    fn rewrite(&mut self, tokens: TokenStream, within: Within) -> Result<()> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match token {
                _ if self.is_gone(token) => {}
                TokenTree::Ident(word) => {
                    self.check(word, before, after)?;
                    match within {
                        Within::Condition if word == "feature" => self.feature(word, after)?,
                        Within::Visibility { of_function }
                            if word == "crate" && tokens.len() == 1 =>
                        {
                            self.crate_visibility(word, of_function)?
                        }
                        _ => self.reroot(word, before, after),
                    }
                }
                TokenTree::Group(group) => {
                    let named = |name| before.last().is_some_and(|token| is(token, name));
                    let is_round = group.delimiter() == Delimiter::Parenthesis;
                    let inner = match macro_name(before).as_deref() {
                        // Its argument is text, and must stay as it was written.
                        Some("stringify") => continue,
                        Some("cfg" | "cfg_select") => Within::Condition,
                        _ if is_round && (named("cfg") || named("cfg_attr")) => Within::Condition,
                        _ if is_round && named("pub") => Within::Visibility {
                            of_function: after.iter().take(3).any(|token| is(token, "fn")),
                        },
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

    fn check(&self, word: &Ident, before: &[TokenTree], after: &[TokenTree]) -> Result<()> {
        let name = word.to_string();
        let advice = match (name.as_str(), after) {
            ("include" | "include_str" | "include_bytes", _) if is_call(after) => {
                format!("a judge has no file for `{name}!`: put its contents in the source")
            }
            ("env" | "option_env", _) if is_call(after) => {
                format!(
                    "a judge has no Cargo environment for `{name}!`: write the value in the source"
                )
            }
            ("mod", [TokenTree::Ident(_), end, ..]) if is(end, ";") && !self.is_gone(end) => {
                "a module file inside a macro is not bundled: declare it outside".into()
            }
            ("crate", [_, ..])
                if self.exported_macro(word).is_some() && !follows(before, &["$", "extern"]) =>
            {
                "in an exported macro this means the caller's crate: write `$crate`, or pass it in"
                    .into()
            }
            _ => return Ok(()),
        };
        Err(self.source.unsupported(word.span(), &advice))
    }

    /// A judge sets no features, so `feature = "x"` becomes a condition that is always as Cargo has it.
    fn feature(&mut self, word: &Ident, after: &[TokenTree]) -> Result<()> {
        let [equals, value, ..] = after else { return Ok(()) };
        if !is(equals, "=") {
            return Ok(());
        }
        let name = syn::parse2::<syn::LitStr>(value.clone().into()).map(|name| name.value()).ok();
        let crates = &self.reach.names.tree.crates;
        let is_on = |id: CrateId| Some(crates[id].features.contains(name.as_ref()?));
        let Ok(Some(is_on)) = self.users(word).into_iter().map(is_on).all_equal_value() else {
            let advice = "a judge sets no features, and this one depends on how the macro is \
                          called: put the condition outside the macro";
            bail!(self.source.unsupported(word.span(), advice));
        };
        self.source.replace(
            word.span().byte_range().start..value.span().byte_range().end,
            constant(is_on),
        );
        Ok(())
    }

    /// Left as it is, a library's `pub(crate)` would let a private method outrank a trait's in
    /// the solver.
    fn crate_visibility(&mut self, word: &Ident, of_function: bool) -> Result<()> {
        match self.users(word)[..] {
            [SOLVER] => {}
            [library] => {
                let path = self.reach.names.tree.crate_path(library);
                self.source.replace(word.span().byte_range(), &*format!("in {path}"));
            }
            _ if of_function => {
                let advice = "this macro is called in several crates, which one file cannot keep \
                              apart: write `pub`, or take the visibility as an argument";
                bail!(self.source.unsupported(word.span(), advice));
            }
            _ => {}
        }
        Ok(())
    }

    fn reroot(&mut self, word: &Ident, before: &[TokenTree], after: &[TokenTree]) {
        let (tree, span) = (self.reach.names.tree, word.span().byte_range());
        if word == "crate" {
            let is_callers = self.exported_macro(word).is_some() && !follows(before, &["$"]);
            if !is_callers && !follows(before, &["extern"]) {
                self.source.insert(span.end, &tree.crate_path(self.owner)["crate".len()..]);
            }
        } else if ends_with_separator(before) {
            let (path, separator) = before.split_at(before.len() - 2);
            let name = word.to_string();
            if let Some(new) =
                tree.extern_path(self.owner, &name).filter(|_| !ends_with_segment(path))
            {
                let new = as_import(new, &name, &self.source.text()[span.end..]);
                self.source
                    .replace(separator[0].span().byte_range().start..span.end, &*format!(" {new}"));
            }
        } else if is_call(after)
            && !follows(before, &["$"])
            && syn::parse2::<Ident>(TokenTree::from(word.clone()).into()).is_ok()
        {
            let definition = self.exported_macro(word).and_then(|id| tree.definition(id));
            if definition.is_some_and(|definition| definition.has_local_inner_macros) {
                self.source.insert(span.start, &format!("${}::", tree.crate_path(self.owner)));
            }
        }
    }

    fn exported_macro(&self, word: &Ident) -> Option<Id> {
        let is_around =
            |&id: &Id| self.reach.names.tree[id].own.contains(&word.span().byte_range().start);
        self.exported.iter().copied().find(is_around)
    }

    /// The crates as part of which `word` is compiled.
    fn users(&self, word: &Ident) -> Vec<CrateId> {
        let Some(id) = self.exported_macro(word) else { return vec![self.owner] };
        let callers = self.reach.callers.get(&id).filter(|callers| !callers.is_empty());
        callers.map_or(vec![SOLVER], |callers| callers.iter().copied().collect())
    }

    fn is_gone(&self, token: &TokenTree) -> bool {
        self.source.is_gone(token.span().byte_range().start)
    }
}

/// `#[cfg]` attributes with their features decided.
pub fn decided(conditions: &str, owner: &Crate) -> String {
    let mut pieces = conditions.split("feature");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.splitn(3, '"').collect_tuple() {
        Some((equals, name, rest)) if equals.trim() == "=" && !text.ends_with('_') => {
            text + constant(owner.features.contains(name)) + rest
        }
        _ => text + "feature" + piece,
    })
}

fn constant(holds: bool) -> &'static str {
    if holds { "all()" } else { "any()" }
}

/// `path` in place of `name`. Where an import ends there, by the text `after` it, it keeps that name.
pub fn as_import(path: String, name: &str, after: &str) -> String {
    let ends_import = after.trim_start().starts_with([';', ',', '}']);
    if ends_import && !path.ends_with(&format!("::{name}")) {
        format!("{path} as {name}")
    } else {
        path
    }
}

/// A name as source has it, raw if it is a keyword.
pub fn identifier(name: &str) -> String {
    if is_keyword(name) { format!("r#{name}") } else { name.into() }
}

/// In any edition. `word` has the form of an identifier.
pub fn is_keyword(word: &str) -> bool {
    word == "gen" || syn::parse_str::<Ident>(word).is_err()
}

fn is_call(after: &[TokenTree]) -> bool {
    matches!(after, [bang, TokenTree::Group(_), ..] if is(bang, "!"))
}

fn follows(before: &[TokenTree], words: &[&str]) -> bool {
    before.last().is_some_and(|token| words.iter().any(|word| is(token, word)))
}

/// The `name` of tokens that end with `name!`.
fn macro_name(tokens: &[TokenTree]) -> Option<String> {
    match tokens {
        [.., TokenTree::Ident(name), bang] if is(bang, "!") => Some(name.to_string()),
        _ => None,
    }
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
