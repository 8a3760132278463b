//! Finds a `#[test]` in `tests/problem.rs`, where nothing would run it.

use anyhow::{Result, ensure};
use proc_macro2::{TokenStream, TokenTree};
use std::path::Path;

/// `home` is the crate's folder.
pub fn check(home: &Path) -> Result<()> {
    let source = std::fs::read_to_string(home.join("tests").join("problem.rs"));
    ensure!(
        !has_test(source.unwrap_or_default().parse().unwrap_or_default()),
        "a #[test] in tests/problem.rs never runs, since that file has a `main` of its own: \
         put it in another file, such as tests/mine.rs"
    );
    Ok(())
}

fn has_test(tokens: TokenStream) -> bool {
    let mut follows_hash = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let is_test = follows_hash && group.stream().to_string() == "test";
            if is_test || has_test(group.stream()) {
                return true;
            }
        }
        follows_hash = matches!(token, TokenTree::Punct(mark) if mark.as_char() == '#');
    }
    false
}

#[test]
fn it_sees_attributes_and_not_comments_or_strings() {
    for (source, expected) in [
        ("#[test] fn a() {}", true),
        ("#[cfg(test)] mod tests { proptest! { # [ test ] fn a() {} } }", true),
        ("// #[test]\n/* #[test] */ const A: &str = \"#[test]\"; #[cfg(test)] fn b() {}", false),
    ] {
        assert_eq!(has_test(source.parse().unwrap()), expected, "{source}");
    }
}
