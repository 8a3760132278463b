//! Finds where a file names one of std's modules that Windows lacks. It works on tokens, so that it
//! sees inside macros too.

use crate::cfg;
use crate::tokens::{ends_with_separator, follows, is};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Meta;

/// Each is in `std::os`.
const MODULES: [&str; 5] = ["darwin", "fd", "linux", "macos", "unix"];
/// These pick a branch by conditions that are not followed here.
const SELECTING_MACROS: [&str; 2] = ["cfg_if", "cfg_select"];

pub struct UnixOnly {
    /// Such as `unix`.
    pub module: String,
    pub line: usize,
}

/// Those that an optimised build on Windows would compile, with the names in `cfg` set.
pub fn find_unix_only(source: &str, cfg: &[String]) -> Vec<UnixOnly> {
    let mut finder = Finder { cfg, found: Vec::new() };
    finder.scan(source.parse().unwrap_or_default(), &[]);
    finder.found
}

struct Finder<'a> {
    cfg: &'a [String],
    found: Vec<UnixOnly>,
}

impl Finder<'_> {
    /// `prefix` is the `a` of `a::{…}`.
    fn scan(&mut self, tokens: TokenStream, prefix: &[Ident]) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut path = Vec::new();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let continues_path = ends_with_separator(&tokens[..index]);
            match &tokens[index..] {
                [hash, bang, attribute, ..]
                    if is(hash, "#") && is(bang, "!") && self.switches_off(attribute) =>
                {
                    return;
                }
                [hash, attribute, rest @ ..] if is(hash, "#") && self.switches_off(attribute) => {
                    index += 1 + item_length(rest);
                }
                _ if SELECTING_MACROS.iter().any(|name| is(token, name)) => index += 2,
                [TokenTree::Ident(word), ..] => {
                    if !continues_path {
                        path = prefix.to_vec();
                    }
                    path.push(word.clone());
                    self.check(&path);
                }
                [TokenTree::Group(group), ..] => {
                    self.scan(group.stream(), if continues_path { &path } else { &[] });
                }
                _ => {}
            }
            index += 1;
        }
    }

    fn check(&mut self, path: &[Ident]) {
        let [start @ .., os, module] = path else { return };
        let is_in_std = start.last().is_none_or(|word| word == "std");
        if is_in_std && os == "os" && MODULES.iter().any(|name| module == name) {
            let line = module.span().start().line;
            self.found.push(UnixOnly { module: module.to_string(), line });
        }
    }

    /// `attribute` is what follows a `#`.
    fn switches_off(&self, attribute: &TokenTree) -> bool {
        cfg::is_false(attribute, &|it| self.value(it))
    }

    fn value(&self, option: &Meta) -> Option<bool> {
        let name = option.path().get_ident()?.to_string();
        match option {
            Meta::NameValue(pair) if name == "target_os" || name == "target_family" => {
                Some(pair.value.to_token_stream().to_string() == "\"windows\"")
            }
            Meta::NameValue(_) => None,
            _ => Some(name == "windows" || self.cfg.contains(&name)),
        }
    }
}

/// How many of `tokens` an attribute before them covers, or more.
fn item_length(tokens: &[TokenTree]) -> usize {
    let mut has_value = false;
    for (index, token) in tokens.iter().enumerate() {
        has_value |= (is(token, "let") || is(token, "static")) && !follows(&tokens[..index], "'");
        let is_body = matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
        let goes_on = has_value || tokens.get(index + 1).is_some_and(|next| is(next, "else"));
        if is(token, ";") || (is_body && !goes_on) {
            return index + 1;
        }
    }
    tokens.len()
}

#[test]
fn only_what_windows_compiles_is_found() {
    let found = |source: &str| find_unix_only(source, &["ONLINE_JUDGE".into()]).len();
    for source in [
        "use std::os::unix::io::FromRawFd;",
        "use std::{fs::File, os::{raw::c_int, fd::AsRawFd}};",
        "fn f() { if cfg!(unix) { ::std::os::unix::process::parent_id(); } }",
        "use std::*; macro_rules! m { () => { use os::linux::fs::*; } }",
        "#[cfg(unix)] fn a() {} #[cfg(ONLINE_JUDGE)] use std::os::unix;",
        "#[cfg(any(unix, target_arch = \"x86_64\"))] use std::os::unix;",
    ] {
        assert_eq!(found(source), 1, "{source}");
    }
    for source in [
        "#[cfg(unix)] #[inline] fn f<A, B>() { use std::os::unix; }",
        "#[cfg(not(windows))] use std::{fs, os::unix};",
        "#[cfg(not(ONLINE_JUDGE))] let a = S {}.f(std::os::unix::g());",
        "mod a { #![cfg(target_os = \"linux\")] use std::os::fd; }",
        "cfg_select! { unix => { use std::os::unix; } _ => {} }",
        "use std::os::raw; use mine::os::unix; const S: &str = \"std::os::unix\"; // std::os::fd",
    ] {
        assert_eq!(found(source), 0, "{source}");
    }
}
