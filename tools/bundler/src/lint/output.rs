//! Finds a `println!` that overtakes what waits in the `out` of `shared_io::run`, and a
//! `process::exit(0)` that drops it.
//!
//! It walks the solver in the order of its running, and into each function whose name is clear.
//! Any use of `out` may leave output waiting, until the next `flush`.

use super::{Doubtful, Finding};
use crate::tokens::has_identifier;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use std::collections::HashMap;
use std::mem;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprClosure, FnArg, Ident, Pat, Signature, Token};

const OVERTAKES: [&str; 2] =
    ["`print!` and `println!` overtake what waits in `out`", "write to `out`, or flush it first"];
const DROPS: [&str; 2] =
    ["`process::exit` drops what waits in `out`", "return, or call `out.flush()?` first"];

#[derive(Clone, Copy)]
enum Callee<'a> {
    Function(&'a Signature, &'a Block),
    Closure(&'a ExprClosure),
}

/// What a file defines outside the reader, and its calls of anything called `run`.
struct Definitions<'a> {
    doubtful: &'a Doubtful,
    callees: HashMap<String, Vec<Callee<'a>>>,
    macros: HashMap<String, &'a TokenStream>,
    runs: Vec<(&'a syn::Path, &'a Expr)>,
}

struct Walker<'a> {
    definitions: &'a Definitions<'a>,
    /// The names that `out` has in the present function.
    outs: Vec<Ident>,
    /// Whether output may wait in `out`: here, at a `break` of this loop, and at a `return`.
    waits: bool,
    waits_at_break: bool,
    waits_at_return: bool,
    /// `waits` after each call so far, by the callee, its `outs`, and `waits` before it.
    calls: HashMap<(Ident, Vec<Ident>, bool), bool>,
    findings: Vec<Finding>,
}

pub fn check(tokens: TokenStream, doubtful: &Doubtful) -> Vec<Finding> {
    let has = |name| has_identifier(tokens.clone(), name);
    let is_suspect = has("shared_io") && (has("print") || has("println") || has("exit"));
    let Some(Ok(file)) = is_suspect.then(|| syn::parse2(tokens)) else { return Vec::new() };
    let mut definitions =
        Definitions { doubtful, callees: HashMap::new(), macros: HashMap::new(), runs: Vec::new() };
    definitions.visit_file(&file);

    let mut findings = Vec::new();
    for &(path, solve) in &definitions.runs {
        let is_readers = path.segments.iter().any(|it| it.ident == "shared_io")
            || !definitions.callees.contains_key(&last_word(path).to_string());
        let solve = match solve {
            Expr::Closure(closure) => Some(Callee::Closure(closure)),
            Expr::Path(name) => definitions.callee(last_word(&name.path), false),
            _ => None,
        };
        if is_readers && let Some(solve) = solve {
            let mut walker = Walker {
                definitions: &definitions,
                outs: solve.parameters().into_iter().skip(1).flatten().collect(),
                waits: false,
                waits_at_break: false,
                waits_at_return: false,
                calls: HashMap::new(),
                findings: Vec::new(),
            };
            walker.body(solve);
            findings.extend(walker.findings);
        }
    }
    findings
}

impl Callee<'_> {
    /// Without `self`. `None` is a pattern that is no plain name.
    fn parameters(self) -> Vec<Option<Ident>> {
        let signature = match self {
            Self::Function(signature, _) => signature,
            Self::Closure(closure) => return closure.inputs.iter().map(bound_name).collect(),
        };
        let typed = signature.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(typed) => Some(&*typed.pat),
            FnArg::Receiver(_) => None,
        });
        typed.map(bound_name).collect()
    }
}

impl<'a> Definitions<'a> {
    fn add(&mut self, name: &Ident, callee: Callee<'a>) {
        if !self.doubtful.covers(name.span()) {
            self.callees.entry(name.to_string()).or_default().push(callee);
        }
    }

    /// `None` unless just one has that name.
    fn callee(&self, name: &Ident, is_method: bool) -> Option<Callee<'a>> {
        let is_of_kind = |callee: &Callee| {
            is_method == matches!(callee, Callee::Function(it, _) if it.receiver().is_some())
        };
        self.callees.get(&name.to_string())?.iter().copied().filter(is_of_kind).exactly_one().ok()
    }
}

impl<'a> Visit<'a> for Definitions<'a> {
    fn visit_item(&mut self, item: &'a syn::Item) {
        match item {
            syn::Item::Mod(module) if module.ident == "shared_io" => return,
            syn::Item::Fn(it) => self.add(&it.sig.ident, Callee::Function(&it.sig, &it.block)),
            syn::Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. })
                if !self.doubtful.covers(name.span()) =>
            {
                self.macros.insert(name.to_string(), &mac.tokens);
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, method: &'a syn::ImplItemFn) {
        self.add(&method.sig.ident, Callee::Function(&method.sig, &method.block));
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_local(&mut self, local: &'a syn::Local) {
        if let (Some(name), Some(closure)) = (bound_name(&local.pat), closure_of(local)) {
            self.add(&name, Callee::Closure(closure));
        }
        visit::visit_local(self, local);
    }

    fn visit_expr_call(&mut self, call: &'a syn::ExprCall) {
        if let (Expr::Path(function), Some(solve)) = (&*call.func, call.args.last())
            && ["run", "run_with_stack"].iter().any(|it| last_word(&function.path) == it)
        {
            self.runs.push((&function.path, solve));
        }
        visit::visit_expr_call(self, call);
    }
}

impl Walker<'_> {
    fn report(&mut self, at: Span, [cause, remedy]: [&'static str; 2]) {
        if self.waits {
            self.findings.push(Finding { at, cause: cause.into(), remedy });
        }
    }

    fn body(&mut self, callee: Callee) {
        let outer = mem::take(&mut self.waits_at_return);
        match callee {
            Callee::Function(_, block) => self.visit_block(block),
            Callee::Closure(closure) => self.visit_expr(&closure.body),
        }
        self.waits |= mem::replace(&mut self.waits_at_return, outer);
    }

    /// A second round starts with what the first has left.
    fn repeat(&mut self, round: impl Fn(&mut Self)) {
        let outer = mem::take(&mut self.waits_at_break);
        let waited = self.waits;
        round(self);
        if self.waits && !waited {
            round(self);
        }
        self.waits |= mem::replace(&mut self.waits_at_break, outer);
    }

    /// Walks one of several branches, each of which starts with `before`.
    fn branch(&mut self, before: bool, walk: impl FnOnce(&mut Self)) {
        let after_others = mem::replace(&mut self.waits, before);
        walk(self);
        self.waits |= after_others;
    }

    fn call(&mut self, name: &Ident, is_method: bool, arguments: &Punctuated<Expr, Token![,]>) {
        let callee = self.definitions.callee(name, is_method);
        let mut parameters = callee.map(Callee::parameters).unwrap_or_default().into_iter();
        let mut outs = Vec::new();
        for argument in arguments {
            match parameters.next() {
                Some(parameter) if self.is_out(argument) => outs.extend(parameter),
                _ => self.visit_expr(argument),
            }
        }
        let Some(callee) = callee.filter(|_| !self.is_doubtful(name)) else { return };
        if let Callee::Closure(_) = callee {
            outs.extend(self.outs.iter().filter(|it| !outs.contains(it)).cloned().collect_vec());
        }
        let key = (name.clone(), outs.clone(), self.waits);
        if let Some(&waits) = self.calls.get(&key) {
            self.waits = waits;
            return;
        }
        // This ends a recursion.
        self.calls.insert(key.clone(), self.waits);
        let callers_outs = mem::replace(&mut self.outs, outs);
        self.body(callee);
        self.outs = callers_outs;
        self.calls.insert(key, self.waits);
    }

    fn is_out(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Path(it) => self.outs.iter().any(|out| it.path.is_ident(out)),
            Expr::Reference(it) => self.is_out(&it.expr),
            Expr::Unary(it) => self.is_out(&it.expr),
            _ => false,
        }
    }

    fn is_doubtful(&self, word: &impl Spanned) -> bool {
        self.definitions.doubtful.covers(word.span())
    }
}

impl Visit<'_> for Walker<'_> {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_local(&mut self, local: &syn::Local) {
        if closure_of(local).is_none() {
            visit::visit_local(self, local);
        }
        let name = bound_name(&local.pat);
        self.outs.retain(|out| Some(out) != name.as_ref());
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Path(_) => self.waits |= self.is_out(expression) && !self.is_doubtful(expression),
            Expr::If(it) if is_constant(&it.cond) => {
                self.waits &= !has_identifier(it.to_token_stream(), "flush");
            }
            Expr::If(it) => {
                self.visit_expr(&it.cond);
                let before = self.waits;
                self.visit_block(&it.then_branch);
                self.branch(before, |walker| {
                    if let Some((_, otherwise)) = &it.else_branch {
                        walker.visit_expr(otherwise);
                    }
                });
            }
            Expr::Match(it) => {
                self.visit_expr(&it.expr);
                let before = mem::take(&mut self.waits);
                for arm in &it.arms {
                    self.branch(before, |walker| walker.visit_arm(arm));
                }
            }
            Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_) => {
                self.repeat(|walker| visit::visit_expr(walker, expression));
            }
            Expr::Closure(it) => self.repeat(|walker| walker.body(Callee::Closure(it))),
            Expr::Break(_) => self.waits_at_break |= mem::take(&mut self.waits),
            Expr::Return(it) => {
                visit::visit_expr_return(self, it);
                self.waits_at_return |= mem::take(&mut self.waits);
            }
            Expr::MethodCall(it) if it.method == "flush" => {
                self.waits &= has_identifier(it.receiver.to_token_stream(), "stdout");
            }
            Expr::MethodCall(it) => {
                self.visit_expr(&it.receiver);
                self.call(&it.method, true, &it.args);
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        let Expr::Path(function) = &*call.func else { return };
        let name = last_word(&function.path);
        self.call(name, false, &call.args);
        if name == "exit" && self.definitions.callee(name, false).is_none() {
            if call.args.to_token_stream().to_string() == "0" && !self.is_doubtful(name) {
                self.report(name.span(), DROPS);
            }
            self.waits = false;
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = last_word(&call.path);
        if self.is_doubtful(name) {
            return;
        }
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.unwrap_or_default() {
            self.visit_expr(&argument);
        }
        // A macro of the file's own is judged by its words, unless it may hold a condition.
        let rules = self.definitions.macros.get(&name.to_string());
        let has = |word: &str| rules.map_or(name == word, |&it| has_identifier(it.clone(), word));
        if has("flush") {
            self.waits = false;
        } else if (has("print") || has("println")) && !has("cfg") {
            self.report(name.span(), OVERTAKES);
        } else if rules.is_some_and(|it| it.to_string().contains("exit (0)")) && !has("cfg") {
            self.report(name.span(), DROPS);
        }
        self.waits |= !has("flush") && self.outs.iter().any(|out| has(&out.to_string()));
    }
}

/// Such as `cfg!(debug_assertions)` or `DEBUG`, whose branch may never be taken on a judge.
fn is_constant(condition: &Expr) -> bool {
    match condition {
        Expr::Lit(_) => true,
        Expr::Macro(it) => it.mac.path.is_ident("cfg"),
        Expr::Path(it) => last_word(&it.path).to_string().starts_with(char::is_uppercase),
        Expr::Unary(it) => is_constant(&it.expr),
        Expr::Binary(it) if matches!(it.op, syn::BinOp::And(_)) => {
            is_constant(&it.left) || is_constant(&it.right)
        }
        _ => false,
    }
}

fn last_word(path: &syn::Path) -> &Ident {
    &path.segments.last().expect("a path has a segment").ident
}

fn bound_name(pattern: &Pat) -> Option<Ident> {
    match pattern {
        Pat::Ident(it) => Some(it.ident.clone()),
        Pat::Type(it) => bound_name(&it.pat),
        _ => None,
    }
}

fn closure_of(local: &syn::Local) -> Option<&ExprClosure> {
    let Expr::Closure(closure) = &*local.init.as_ref()?.expr else { return None };
    Some(closure)
}
