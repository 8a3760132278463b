//! Finds what compiles here, and is sure to go wrong on a judge.
//!
//! A right program must never be refused, so only code that the judge is sure to compile counts.

mod output;
mod system;

use crate::cfg::{self, Options};
use crate::obstacle::Obstacle;
use crate::text::Text;
use crate::tokens::{is, is_call};
use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};
use std::ops::Range;

/// How a judge compiles a file.
pub struct Judge<'a> {
    /// Otherwise it is taken for Linux.
    pub is_windows: bool,
    /// The names that it sets with `--cfg`.
    pub cfg: &'a [String],
    /// The dependencies that are for another platform than this one, and so not in the file.
    pub absent: &'a [String],
}

struct Finding {
    at: Span,
    cause: String,
    remedy: &'static str,
}

/// The parts of a file that the judge's compiler may leave out.
struct Doubtful(Vec<Range<usize>>);

pub fn lint(text: &Text, judge: &Judge) -> Vec<Obstacle> {
    let tokens: TokenStream = text.as_str().parse().unwrap_or_default();
    let os = if judge.is_windows { "windows" } else { "linux" };
    let mut doubtful = Doubtful(Vec::new());
    doubtful.add(tokens.clone(), Options { set: judge.cfg, os: Some(os) });

    let mut findings = system::check(tokens.clone(), judge, &doubtful);
    findings.extend(output::check(tokens, &doubtful));
    let mut obstacles = Vec::new();
    for Finding { at, cause, remedy } in findings {
        if let Some(origin) = text.origin(at.start().line) {
            obstacles.push(Obstacle::new(&origin.to_string(), &cause, remedy));
        }
    }
    obstacles.into_iter().unique_by(|it| it.cause.clone()).collect()
}

impl Doubtful {
    fn add(&mut self, tokens: TokenStream, options: Options) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let may_be_off = |attribute| {
            cfg::condition_of(attribute).is_some_and(|it| options.holds(&it) != Some(true))
        };
        for index in 0..tokens.len() {
            let rest = &tokens[index..];
            let covered = match rest {
                [hash, bang, attribute, ..] if is(hash, "#") && is(bang, "!") => {
                    if may_be_off(attribute) { rest } else { continue }
                }
                [hash, attribute, ..] if is(hash, "#") && may_be_off(attribute) => {
                    &rest[..cfg::covered_length(rest)]
                }
                [name, after @ ..] if is_selecting_macro(name) && is_call(after) => &rest[..3],
                [TokenTree::Group(group), ..] => {
                    self.add(group.stream(), options);
                    continue;
                }
                _ => continue,
            };
            let end = covered[covered.len() - 1].span().byte_range().end;
            self.0.push(covered[0].span().byte_range().start..end);
        }
    }

    fn covers(&self, span: Span) -> bool {
        self.0.iter().any(|range| range.contains(&span.byte_range().start))
    }
}

/// These pick a branch by conditions that are not followed here, or make text of their arguments.
fn is_selecting_macro(name: &TokenTree) -> bool {
    ["cfg_if", "cfg_select", "stringify"].iter().any(|it| is(name, it))
}
