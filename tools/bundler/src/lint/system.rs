//! Finds the names that the judge's system lacks. It works on tokens, so that it sees inside macros.

use super::{Doubtful, Finding, Judge};
use crate::tokens::{ends_with_separator, follows, is, starts_with_separator};
use proc_macro2::{Ident, TokenStream, TokenTree};

/// Each is in `std::os`.
const UNIX_MODULES: &str = "darwin fd linux macos unix";
/// Those of the C library that fast templates call, and that Windows cannot link.
const UNIX_FUNCTIONS: &str = "fcntl fork fread_unlocked fwrite_unlocked getchar_unlocked getrlimit \
                              getrusage ioctl madvise mmap mmap64 mprotect mremap munmap pread \
                              putchar_unlocked sbrk setrlimit syscall sysconf";
const GUARD: &str = "use what every system has, or put it under `#[cfg(unix)]`";

/// One word of the code.
struct Word {
    ident: Ident,
    /// The words before it in its path.
    prefix: Vec<Ident>,
    role: Role,
    /// The `macro_rules!` whose body holds it.
    in_macro: Option<Ident>,
}

#[derive(PartialEq)]
enum Role {
    /// It names a module or a macro of the file's own.
    Definition,
    /// It names a function that has no body.
    ForeignFunction,
    /// More of its path follows, or it is imported.
    Module,
    Other,
}

pub fn check(tokens: TokenStream, judge: &Judge, doubtful: &Doubtful) -> Vec<Finding> {
    let mut words = Vec::new();
    collect(tokens, &[], None, &mut words);
    words.retain(|word| !doubtful.covers(word.ident.span()));
    let is_own =
        |name: &Ident| words.iter().any(|it| it.ident == *name && it.role == Role::Definition);
    let is_used = |name: &Ident| words.iter().any(|it| it.ident == *name && it.role == Role::Other);
    let is_in = |list: &str, name: &Ident| list.split(' ').any(|listed| name == listed);

    let mut findings = Vec::new();
    for Word { ident, prefix, role, in_macro } in &words {
        let is_in_os = match &prefix[..] {
            [os] => os == "os" && !is_own(os),
            [std, os] => std == "std" && os == "os",
            _ => false,
        };
        let (cause, remedy) = if judge.is_windows && is_in_os && is_in(UNIX_MODULES, ident) {
            (format!("the site compiles on Windows, which has no `std::os::{ident}`"), GUARD)
        } else if judge.is_windows
            && *role == Role::ForeignFunction
            && is_in(UNIX_FUNCTIONS, ident)
            && is_used(ident)
        {
            (format!("the site compiles on Windows, which has no `{ident}`"), GUARD)
        } else if *role == Role::Module
            && prefix.is_empty()
            && judge.absent.iter().any(|name| ident == name)
            && !is_own(ident)
        {
            let cause = format!("the site needs `{ident}`, which is no dependency on this machine");
            (cause, "move it from its `[target]` table to `[dependencies]`")
        } else {
            continue;
        };
        if in_macro.as_ref().is_none_or(is_used) {
            findings.push(Finding { at: ident.span(), cause, remedy });
        }
    }
    findings
}

/// `outer` is the `a` of `a::{…}`.
fn collect(tokens: TokenStream, outer: &[Ident], in_macro: Option<&Ident>, words: &mut Vec<Word>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut path = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let continues_path = ends_with_separator(before);
        match (before, token) {
            ([.., keyword, _, TokenTree::Ident(name)], TokenTree::Group(body))
                if is(keyword, "macro_rules") =>
            {
                collect(body.stream(), &[], Some(name), words);
            }
            (_, TokenTree::Group(group)) => {
                collect(group.stream(), if continues_path { &path } else { &[] }, in_macro, words);
            }
            (_, TokenTree::Ident(ident)) => {
                // The `use` of `use ::std::os` is no part of the path.
                if !continues_path || ident == "std" {
                    path = outer.to_vec();
                }
                let role = role(before, &tokens[index + 1..]);
                let in_macro = in_macro.cloned();
                words.push(Word { ident: ident.clone(), prefix: path.clone(), role, in_macro });
                path.push(ident.clone());
            }
            _ => {}
        }
    }
}

fn role(before: &[TokenTree], after: &[TokenTree]) -> Role {
    let is_body_or_end = |token: &&TokenTree| is(token, ";") || token.to_string().starts_with('{');
    let is_macro = matches!(before, [.., keyword, _] if is(keyword, "macro_rules"));
    if is_macro || follows(before, "mod") {
        Role::Definition
    } else if follows(before, "fn") {
        let has_body = after.iter().find(is_body_or_end).is_some_and(|it| !is(it, ";"));
        if has_body { Role::Definition } else { Role::ForeignFunction }
    } else if starts_with_separator(after) || follows(before, "use") || follows(before, "crate") {
        Role::Module
    } else {
        Role::Other
    }
}
