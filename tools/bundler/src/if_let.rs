//! Finds the `if let … else` whose temporaries edition 2024 drops before the `else`.

use std::ops::Range;
use syn::Expr;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Where in `source` their scrutinees are, in order. Only calls count, since a block around
/// anything else might move it.
pub fn scrutinees(source: &str) -> Vec<Range<usize>> {
    let mut finder = Finder(Vec::new());
    // Most files have none, and need not be parsed.
    if source.contains("if let")
        && let Ok(file) = syn::parse_str(source)
    {
        finder.visit_file(&file);
    }
    finder.0
}

struct Finder(Vec<Range<usize>>);

impl Visit<'_> for Finder {
    fn visit_expr_if(&mut self, branch: &syn::ExprIf) {
        if let Expr::Let(binding) = &*branch.cond
            && branch.else_branch.is_some()
            && matches!(*binding.expr, Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_))
        {
            let range = binding.expr.span().byte_range();
            let is_nested = self.0.last().is_some_and(|last| range.start < last.end);
            if !is_nested {
                self.0.push(range);
            }
        }
        visit::visit_expr_if(self, branch);
    }
}
