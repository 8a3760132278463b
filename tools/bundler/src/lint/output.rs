//! A solver that uses the reader's buffer has no second way out: no `println!` of std's, no
//! `stdout()`, and no `process::exit`. No branch and no call of a function is followed.

use super::LineFault;
use super::lookup::Lookup;
use crate::READER;
use crate::tokens::{has_identifier, is, is_braced, is_call};
use crate::words::{Role, Word};
use itertools::Itertools;
use proc_macro2::TokenTree;

pub fn check(words: &[&Word]) -> Vec<LineFault> {
    let (reader, others): (Vec<&Word>, Vec<_>) = words.iter().partition(|it| it.scope.in_reader);
    let has_macros = reader.iter().any(|word| word.role == Role::Macro && is_print(word));
    let lookup = Lookup::new(&others);
    let mut uses_buffer = false;
    let mut faults = Vec::new();
    for word in others.iter().filter(|word| word.role == Role::Other) {
        let calls = |module, name| lookup.calls(word, module, name);
        if is_call(word.after()) {
            for site in lookup.sites(word) {
                let meant = lookup.macro_import(word, site).unwrap_or(word);
                if is_print(meant) && meant.path.len() > 1 {
                    uses_buffer |= has_macros && meant.path[0] != "std";
                } else if is_print(meant) && !lookup.has(&word.ident, Role::Macro) {
                    faults.push(bare_print(word, site, &lookup));
                }
            }
        } else if calls(READER, "run") || calls(READER, "run_with_stack") {
            uses_buffer |= !ignores_out(word, &lookup);
        } else if calls("io", "stdout") && !only_flushes(word) {
            let cause = "what goes to `stdout()` overtakes the buffer of shared_io";
            faults.push(LineFault::new(
                word.ident.span(),
                cause,
                "print with `shared_io::println!` or `out`",
            ));
        } else if calls("process", "exit") && !fails_surely(word) {
            let cause = "`process::exit` drops the buffer of shared_io";
            faults.push(LineFault::new(word.ident.span(), cause, "write `shared_io::exit`"));
        }
    }
    if uses_buffer { faults } else { Vec::new() }
}

/// By the last name in its path. The reader's own names for them start with `buffered_`.
fn is_print(word: &Word) -> bool {
    let name = word.path.last().unwrap_or(&word.ident).to_string();
    ["print", "println"].contains(&name.trim_start_matches("buffered_"))
}

/// A second import of one name would not compile.
fn bare_print(call: &Word, site: &Word, lookup: &Lookup) -> LineFault {
    let name = &call.ident;
    let has_other = lookup.imports_at(site).any(is_print);
    let names = if has_other { name.to_string() } else { "{print, println}".into() };
    let cause = format!("std's `{name}!` overtakes the buffer of shared_io");
    LineFault::new(site.ident.span(), &cause, &format!("add `use shared_io::{names};` there"))
}

fn only_flushes(stdout: &Word) -> bool {
    matches!(stdout.after(), [_, dot, method, ..] if is(dot, ".") && is(method, "flush"))
}

/// A literal code other than 0 fails on any judge, whatever was printed.
fn fails_surely(exit: &Word) -> bool {
    let code = syn::parse2::<syn::LitInt>(arguments(exit).into_iter().collect());
    code.is_ok_and(|code| code.base10_digits() != "0")
}

/// Whether `run` is given a closure or a function whose body never names its second parameter.
fn ignores_out(run: &Word, lookup: &Lookup) -> bool {
    let given = arguments(run);
    if let [_, parameters, body] = given.splitn(3, |token| is(token, "|")).collect_vec()[..] {
        return !names_second(parameters, body);
    }
    let Some(TokenTree::Ident(name)) = given.last() else { return false };
    let functions = lookup.named(name).filter(|it| it.role == Role::Function).collect_vec();
    let ignores_it = |function: &&Word| {
        let body = function.after().iter().find(|token| is_braced(token)).cloned();
        !arguments(function).is_empty() && !names_second(&arguments(function), body.as_slice())
    };
    !functions.is_empty() && functions.iter().all(ignores_it)
}

fn names_second(parameters: &[TokenTree], body: &[TokenTree]) -> bool {
    let second = parameters.iter().skip_while(|token| !is(token, ",")).skip(1);
    let name = second.map(ToString::to_string).find(|word| word != "mut").unwrap_or_default();
    name != "_" && has_identifier(body.iter().cloned().collect(), &name)
}

/// What the brackets straight after `word` hold.
fn arguments(word: &Word) -> Vec<TokenTree> {
    match word.after() {
        [TokenTree::Group(group), ..] => group.stream().into_iter().collect(),
        _ => Vec::new(),
    }
}
