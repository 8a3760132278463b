//! Points a crate's paths at its place in the file.

use super::Rewriter;
use crate::crates::SOLVER;
use crate::tokens::{ends_with_separator, follows, is, is_call, is_keyword};
use anyhow::{Result, bail};
use proc_macro2::{Ident, TokenTree};

impl Rewriter<'_> {
    /// Left as it is, a library's `pub(crate)` would let a private method outrank a trait's in
    /// the solver.
    pub(super) fn crate_visibility(
        &mut self,
        word: &TokenTree,
        is_of_function: bool,
    ) -> Result<()> {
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
    pub(super) fn reroot(&mut self, word: &Ident, before: &[TokenTree], after: &[TokenTree]) {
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
