//! Finds the paths in a piece of code. It works on tokens, so that it sees inside macros too.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::collections::HashSet;

/// Words that put an item to use though no code names it.
pub const LINKING: [&str; 6] =
    ["export_name", "global_allocator", "global_asm", "link_section", "no_mangle", "used"];
const DEFINING: [&str; 10] =
    ["const", "enum", "fn", "macro_rules", "mod", "static", "struct", "trait", "type", "use"];

/// After one of these, `::` starts a path.
const BEFORE_PATHS: [&str; 15] = [
    "as", "break", "const", "dyn", "else", "for", "if", "in", "let", "match", "mut", "return",
    "use", "where", "while",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Start {
    /// Its first segment is a name in scope, or `crate`, `self` or `super`.
    #[default]
    Scope,
    /// `::name`, which is a crate unless it follows generic arguments.
    Extern,
    /// `$crate::name`.
    MacroCrate,
    /// `.name`.
    Member,
}

#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub struct Path {
    pub start: Start,
    pub segments: Vec<String>,
    /// What follows it cannot be told, as in `a::$b` or in a macro's `use a::b`.
    pub is_open: bool,
    pub is_macro_call: bool,
}

#[derive(Default)]
pub struct Code {
    pub paths: HashSet<Path>,
    /// Whether it may define a name, outside any `impl`.
    pub defines: bool,
}

impl Code {
    /// `is_macro` says that nothing else will read the `use` declarations in `text`.
    pub fn of(text: &str, is_macro: bool) -> Self {
        let mut scanner = Scanner { code: Self::default(), is_macro };
        scanner.scan(text.parse().unwrap_or_default(), &Context::default());
        scanner.code
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.paths.iter().flat_map(|path| &path.segments)
    }
}

struct Scanner {
    code: Code,
    is_macro: bool,
}

#[derive(Clone, Default)]
struct Context {
    /// The `a` of `a::{…}`.
    prefix: Path,
    in_use: bool,
    in_impl: bool,
}

impl Scanner {
    fn scan(&mut self, tokens: TokenStream, outer: &Context) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut context = outer.clone();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let before = &tokens[..index];
            index += 1;
            match token {
                TokenTree::Ident(word) if word == "impl" => {
                    context.in_impl |= before.last().is_none_or(ends_item);
                    self.add_word("impl");
                }
                TokenTree::Ident(word) => {
                    context.in_use |= word == "use";
                    self.code.defines |= !context.in_impl && DEFINING.iter().any(|k| word == k);
                    let is_lifetime = before.last().is_some_and(|token| is(token, "'"));
                    if BEFORE_PATHS.iter().any(|keyword| word == keyword) {
                        self.add_word(&word.to_string());
                    } else if !is_lifetime {
                        index = self.path(&tokens, index - 1, &context);
                    }
                }
                TokenTree::Group(group) => {
                    self.scan(group.stream(), &context);
                    if group.delimiter() == Delimiter::Brace {
                        context.in_impl = outer.in_impl;
                    }
                }
                TokenTree::Literal(literal) => self.format_arguments(&literal.to_string()),
                TokenTree::Punct(mark) if mark.as_char() == ';' => context.in_use = outer.in_use,
                TokenTree::Punct(_) => {}
            }
        }
    }

    /// Takes the path whose first word is at `index`, and gives the index after it.
    fn path(&mut self, tokens: &[TokenTree], mut index: usize, context: &Context) -> usize {
        let mut path = context.prefix.clone();
        match &tokens[..index] {
            [.., dollar] if is(dollar, "$") && is(&tokens[index], "crate") => {
                path.start = Start::MacroCrate
            }
            [.., dollar] if is(dollar, "$") => return index + 1,
            [.., first, second] if is(first, ".") && is(second, ".") => {}
            [.., dot] if is(dot, ".") => path.start = Start::Member,
            before if ends_with_separator(before) => path.start = Start::Extern,
            _ => {}
        }
        while let Some(TokenTree::Ident(word)) = tokens.get(index) {
            path.segments.push(word.to_string().trim_start_matches("r#").into());
            index += 1;
            if !tokens.get(index..index + 2).is_some_and(ends_with_separator) {
                path.is_open = self.is_macro && context.in_use;
                path.is_macro_call = tokens.get(index).is_some_and(|token| is(token, "!"));
                break;
            }
            index += 2;
            path.is_open = self.is_macro;
        }
        if let Some(TokenTree::Group(group)) = tokens.get(index)
            && ends_with_separator(&tokens[..index])
        {
            let has_repetition = group.stream().into_iter().any(|token| is(&token, "$"));
            self.scan(group.stream(), &Context { prefix: path.clone(), ..context.clone() });
            path.is_open = has_repetition;
            index += 1;
        }
        self.code.paths.insert(path);
        index
    }

    /// `"{LIMIT:WIDTH$}"` names two items.
    fn format_arguments(&mut self, literal: &str) {
        for (argument, _) in literal.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            for word in argument.split(|c: char| c != '_' && !c.is_alphanumeric()) {
                self.add_word(word.trim_start_matches('0'));
            }
        }
    }

    fn add_word(&mut self, word: &str) {
        self.code.paths.insert(Path { segments: vec![word.into()], ..Path::default() });
    }
}

fn ends_item(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(_)) || is(token, ";") || is(token, "unsafe")
}

pub fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

pub fn ends_with_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., TokenTree::Punct(first), second]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ":"))
}
