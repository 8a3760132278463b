//! Refuses the words that only Cargo can compile.

use super::Rewriter;
use crate::crates::CrateId;
use crate::query::users_variable;
use crate::tokens::{ends_with_separator, follows, is, is_call};
use crate::tree::Node;
use anyhow::{Result, bail};
use itertools::Itertools;
use proc_macro2::{Ident, TokenTree};

/// Those that floats have only where std is linked.
const FLOAT_METHODS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh div_euclid \
                             exp exp2 exp_m1 floor fract hypot ln ln_1p log log10 log2 mul_add \
                             powf powi rem_euclid round round_ties_even sin sin_cos sinh sqrt tan \
                             tanh trunc";

impl Rewriter<'_> {
    pub(super) fn check(
        &self,
        word: &Ident,
        before: &[TokenTree],
        after: &[TokenTree],
    ) -> Result<()> {
        let name = word.to_string();
        let (cause, remedy) = match (name.as_str(), after) {
            ("include" | "include_str" | "include_bytes", _) if is_call(after) => {
                (format!("a site has no file for `{name}!`"), "put its contents in the source")
            }
            ("option_env", _) if users_variable(after).is_some() => return Ok(()),
            ("env" | "option_env", _) if is_call(after) => (
                format!("a site has no Cargo environment for `{name}!`"),
                "write the value in the source",
            ),
            ("mod", [TokenTree::Ident(_), end, ..]) if is(end, ";") && !self.is_gone(end) => {
                ("a module file inside a macro is not bundled".into(), "declare it outside")
            }
            ("crate", [_, ..])
                if self.is_callers_crate(word, before) && !follows(before, "extern") =>
            {
                let cause = "in an exported macro, `crate` means the caller's crate";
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
}

/// Whether a name between these tokens may be a float's own method: `x.name()`, `f64::name`.
fn is_float_method(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_float = |token| ["f32", "f64", "Self"].iter().any(|it| is(token, it));
    match before {
        [.., owner, _, _] if ends_with_separator(before) => is_float(owner),
        _ => follows(before, ".") && matches!(after, [TokenTree::Group(_), ..]),
    }
}
