//! Finds a `#[test]` in `tests/problem.rs` or its modules, where nothing would run it.

use anyhow::{Result, bail};
use judge_core::files::path_text;
use proc_macro2::{TokenStream, TokenTree};
use std::fs;
use std::path::{Path, PathBuf};

/// `home` is the crate's folder.
pub fn check(home: &Path) -> Result<()> {
    let tests = home.join("tests");
    let problem = tests.join("problem.rs");
    let mut stray = files_with_tests(&problem);
    // A module may be part of another target too, which does run its tests.
    let others = fs::read_dir(&tests).into_iter().flatten().flatten().map(|entry| entry.path());
    for other in others.chain([home.join("src").join("main.rs")]).filter(|it| *it != problem) {
        let run_there = files_with_tests(&other);
        stray.retain(|file| !run_there.contains(file));
    }
    if let Some(file) = stray.first() {
        bail!(
            "a #[test] in {} never runs, since tests/problem.rs has a `main` of its own: put it in \
             another file, such as tests/mine.rs",
            path_text(file)
        );
    }
    Ok(())
}

/// Among the crate root `root` and its modules.
fn files_with_tests(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut seen = Vec::new();
    let mut pending = vec![(root.to_owned(), root.with_file_name(""))];
    while let Some((file, folder)) = pending.pop() {
        let (Ok(text), Ok(real)) = (fs::read_to_string(&file), file.canonicalize()) else {
            continue;
        };
        if !seen.contains(&real) {
            if scan(text.parse().unwrap_or_default(), &file, &folder, &mut pending) {
                found.push(real.clone());
            }
            seen.push(real);
        }
    }
    found
}

/// Tells whether there is a `#[test]`. Adds each module's file, with the folder of its own modules.
fn scan(
    tokens: TokenStream,
    file: &Path,
    folder: &Path,
    modules: &mut Vec<(PathBuf, PathBuf)>,
) -> bool {
    let mut has_test = false;
    let mut words = Vec::new();
    for token in tokens {
        let word = token.to_string();
        let before: Vec<&str> = words.iter().rev().take(2).map(String::as_str).collect();
        match (&token, &before[..]) {
            (TokenTree::Group(attribute), ["#", ..]) => {
                let text = attribute.stream().to_string();
                has_test |= text == "test";
                if let Some(path) = text.strip_prefix("path = ") {
                    let module = file.with_file_name(path.trim_matches('"'));
                    modules.push((module.clone(), module.with_file_name("")));
                }
            }
            (TokenTree::Group(body), [name, "mod"]) => {
                has_test |= scan(body.stream(), file, &folder.join(name), modules);
            }
            (TokenTree::Group(group), _) => has_test |= scan(group.stream(), file, folder, modules),
            (_, [name, "mod"]) if word == ";" => {
                let inner = folder.join(name);
                modules.push((inner.with_extension("rs"), inner.clone()));
                modules.push((inner.join("mod.rs"), inner));
            }
            _ => {}
        }
        words.push(word);
    }
    has_test
}

#[test]
fn it_finds_just_the_tests_that_never_run() {
    for (problem, others, is_stray) in [
        ("#[test] fn a() {}", "", true),
        ("#[cfg(test)] mod tests { proptest! { # [ test ] fn a() {} } }", "", true),
        ("// #[test]\nconst A: &str = \"#[test]\"; #[cfg(test)] fn b() {}", "", false),
        ("mod outer;", "", true),
        ("#[path = \"outer/inner.rs\"] mod renamed;", "", true),
        ("mod outer;", "mod outer;", false),
    ] {
        let home = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(home.path().join("tests").join(name), text).unwrap();
        fs::create_dir_all(home.path().join("tests/outer")).unwrap();
        write("outer/mod.rs", "pub mod inner;");
        write("outer/inner.rs", "#[test] fn a() {}");
        write("problem.rs", problem);
        write("mine.rs", others);
        assert_eq!(check(home.path()).is_err(), is_stray, "{problem}");
    }
}
