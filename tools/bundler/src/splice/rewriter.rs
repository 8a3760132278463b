//! Re-roots paths, decides features, and refuses what only Cargo can compile. It works on tokens,
//! not on the syntax tree, so that it sees inside macros too.

use crate::cfg::{self, FeatureTest};
use crate::crates::{CrateId, SOLVER};
use crate::query::users_variable;
use crate::reach::Reach;
use crate::source::Source;
use crate::tokens::{ends_with_separator, follows, is, is_call, is_keyword};
use crate::tree::{Id, Node};
use anyhow::{Result, bail};
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

/// Those that floats have only where std is linked.
const FLOAT_METHODS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh div_euclid \
                             exp exp2 exp_m1 floor fract hypot ln ln_1p log log10 log2 mul_add \
                             powf powi rem_euclid round round_ties_even sin sin_cos sinh sqrt tan \
                             tanh trunc";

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

    /// A macro may pass `feature = "x"` on to `cfg`, where it would then be off.
    fn check_arguments(&self, arguments: TokenStream) -> Result<()> {
        let crates = &self.reach.names.tree.crates;
        for test in FeatureTest::find_all(arguments) {
            let start = test.range.start;
            let is_on = |&id: &CrateId| test.constant(&crates[id].features) == Some("all()");
            let is_kept = start >= self.off_until && !self.source.is_all_gone(test.range.clone());
            if is_kept && self.users(start).iter().any(is_on) {
                let cause = "a judge sets no features, and this macro may test one";
                let remedy = "write `cfg!(…)` or `#[cfg(…)]` around the condition here";
                bail!(self.source.obstacle_at(start, cause, remedy));
            }
        }
        Ok(())
    }

    /// Whether the file's std has a method `name` on floats that, under Cargo, a trait supplies.
    fn is_outranked_by_std(&self, name: &str, offset: usize) -> bool {
        let tree = self.reach.names.tree;
        let is_for_float = |block: &Node| {
            let types = block.impls.iter().flat_map(|header| &header.self_type);
            types.flat_map(|it| it.path.segments.last()).any(|it| it == "f32" || it == "f64")
        };
        let supplies_it = |user: CrateId| {
            let crates = tree.with_dependencies(user);
            let kept = tree.ids().filter(|&id| self.reach.is_kept(id));
            let seen = kept.filter(|&id| crates.contains(&tree[id].owner)).collect_vec();
            seen.iter().any(|&id| is_for_float(&tree[id]))
                && seen.iter().any(|&id| tree.code(id).defined.contains(name))
        };
        FLOAT_METHODS.split(' ').contains(&name)
            && self.users(offset).into_iter().any(|id| tree.roots[id].is_no_std && supplies_it(id))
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

    /// Fails on a word that only Cargo can compile.
    fn check(&self, word: &Ident, before: &[TokenTree], after: &[TokenTree]) -> Result<()> {
        let name = word.to_string();
        let (cause, remedy) = match (name.as_str(), after) {
            ("include" | "include_str" | "include_bytes", _) if is_call(after) => {
                (format!("a judge has no file for `{name}!`"), "put its contents in the source")
            }
            ("option_env", _) if users_variable(after).is_some() => return Ok(()),
            ("env" | "option_env", _) if is_call(after) => (
                format!("a judge has no Cargo environment for `{name}!`"),
                "write the value in the source",
            ),
            ("mod", [TokenTree::Ident(_), end, ..]) if is(end, ";") && !self.is_gone(end) => {
                ("a module file inside a macro is not bundled".into(), "declare it outside")
            }
            ("crate", [_, ..])
                if self.is_callers_crate(word, before) && !follows(before, "extern") =>
            {
                let cause = "in an exported macro this means the caller's crate";
                (cause.into(), "write `$crate`, or pass it in")
            }
            (name, _)
                if is_float_method(before, after)
                    && self.is_outranked_by_std(name, word.span().byte_range().start) =>
            {
                let cause =
                    format!("the file has std, whose `{name}` on floats outranks a trait's");
                (cause, "name the trait in the call, or remove `no_std`")
            }
            _ => return Ok(()),
        };
        bail!(self.source.obstacle(word.span(), &cause, remedy))
    }

    fn decide(&mut self, test: FeatureTest) -> Result<()> {
        let crates = &self.reach.names.tree.crates;
        let users = self.users(test.range.start).into_iter();
        let constant = users.map(|id| test.constant(&crates[id].features)).all_equal_value();
        let Ok(Some(constant)) = constant else {
            let cause = "a judge sets no features, and this one depends on how the macro is called";
            let remedy = "put the condition outside the macro";
            bail!(self.source.obstacle_at(test.range.start, cause, remedy));
        };
        self.source.replace(test.range, constant);
        Ok(())
    }

    /// Left as it is, a library's `pub(crate)` would let a private method outrank a trait's in
    /// the solver.
    fn crate_visibility(&mut self, word: &TokenTree, is_of_function: bool) -> Result<()> {
        let range = word.span().byte_range();
        match self.users(range.start)[..] {
            [SOLVER] => {}
            [library] => {
                let path = self.reach.names.tree.crate_path(library);
                self.source.replace(range, &*format!("in {path}"));
            }
            _ if is_of_function => {
                let cause =
                    "this macro is called in several crates, which one file cannot keep apart";
                let remedy = "write `pub`, or take the visibility as an argument";
                bail!(self.source.obstacle(word.span(), cause, remedy));
            }
            _ => {}
        }
        Ok(())
    }

    /// Points `crate`, `::library` and the calls of `local_inner_macros` into `bundled`.
    fn reroot(&mut self, word: &Ident, before: &[TokenTree], after: &[TokenTree]) {
        let tree = self.reach.names.tree;
        let range = word.span().byte_range();
        let name = word.to_string();
        if name == "crate" {
            if !self.is_callers_crate(word, before) && !follows(before, "extern") {
                let own_path = tree.crate_path(self.owner);
                self.source.insert(range.end, &own_path["crate".len()..]);
            }
        } else if ends_with_separator(before) {
            let (path, separator) = before.split_at(before.len() - 2);
            if let Some(new) = tree.extern_path(self.owner, &name)
                && !ends_with_segment(path)
            {
                let new = as_import(new, &name, &self.source.text()[range.end..]);
                let start = separator[0].span().byte_range().start;
                self.source.replace(start..range.end, &*format!(" {new}"));
            }
        } else if is_call(after) && !follows(before, "$") && !is_keyword(&name) {
            let definition = self.exported_macro_at(range.start);
            if definition.is_some_and(|id| tree.has_local_inner_macros(id)) {
                self.source.insert(range.start, &format!("${}::", tree.crate_path(self.owner)));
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

/// `path`, to stand in place of `name`. If the text `after` it ends an import, the import must keep
/// its name, and so gets `as name`.
pub fn as_import(path: String, name: &str, after: &str) -> String {
    let ends_import = after.trim_start().starts_with([';', ',', '}']);
    if ends_import && !path.ends_with(&format!("::{name}")) {
        format!("{path} as {name}")
    } else {
        path
    }
}

/// Whether a name between these tokens may be a float's own method: `x.name()`, `f64::name`.
fn is_float_method(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_float = |token| ["f32", "f64", "Self"].iter().any(|it| is(token, it));
    match before {
        [.., owner, _, _] if ends_with_separator(before) => is_float(owner),
        _ => follows(before, ".") && matches!(after, [TokenTree::Group(_), ..]),
    }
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
            ["crate", "self", "super", "Self", "gen"].iter().any(|keyword| is(last, keyword))
                || !is_keyword(&last.to_string())
        }
        [.., last] if is(last, ">") => ends_with_generics(tokens),
        _ => false,
    }
}

/// Tells the `>` of `<T>::name` or `Vec::<T>::name` from an arrow, a comparison or `impl<T>`.
fn ends_with_generics(tokens: &[TokenTree]) -> bool {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().rev() {
        let before = &tokens[..index];
        let is_arrow = follows(before, "-") || follows(before, "=");
        if is(token, ">") && !is_arrow {
            depth += 1;
        } else if is(token, "<") {
            depth -= 1;
        }
        if depth == 0 || is(token, ";") {
            let is_declaration = follows(before, "impl") || follows(before, "for");
            return is(token, "<") && !is_declaration && !ends_with_segment(before);
        }
    }
    false
}
