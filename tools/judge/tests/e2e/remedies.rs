//! Each remedy for an unfit file, followed to the letter.

use crate::libraries::{LIB, MAIN, with_files};
use crate::scratch::{Scratch, stdout};
use predicates::str::contains;

const MANIFEST: &str = "boj-1/Cargo.toml";

/// Its one case wants `1` and `2`, on two lines.
fn with_reader() -> Scratch {
    let scratch = Scratch::new();
    // Optimising the reader would double the time of each build.
    scratch.write("sites.toml", "[mine]\nflags = []");
    let crates =
        "site = 'mine'\n[dependencies]\nshared-io.workspace = true\nmy-lib.path = '../my-lib'";
    scratch.problem("boj-1", crates, "");
    scratch.manifest("my-lib", "");
    scratch.write(LIB, "pub fn show() { println!(\"2\") }");
    scratch.case("a.out", "", "1\n2");
    scratch
}

/// The report on a file that gets CE.
fn refused(scratch: &Scratch) -> String {
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert!(report.contains("CE "), "{report}");
    report
}

/// What the report quotes after `words`.
fn quoted<'a>(report: &'a str, words: &str) -> &'a str {
    let (_, rest) = report.split_once(&format!("{words} `")).expect(report);
    rest.split('`').next().unwrap()
}

fn accepted(scratch: &Scratch) {
    scratch.judge(&["test"]).success().stdout(contains("verdict   AC"));
}

#[test]
fn a_binary_of_another_name() {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "[[bin]]\nname = 'a'\npath = 'src/main.rs'", "fn main() {}");
    scratch.case("a.out", "", "");
    scratch.edit(MANIFEST, "name = 'a'", quoted(&refused(&scratch), "write"));
    accepted(&scratch);
}

#[test]
#[ignore = "downloads real libraries; .ci/run runs it"]
fn a_crate_that_has_a_substitute() {
    let scratch = Scratch::new();
    scratch.case("a.out", "", "");
    scratch.problem("boj-1", "[dependencies]\nrand = '0.9'", "fn main() { rand::random::<u8>(); }");
    let name = quoted(&refused(&scratch), "use the crate").to_owned();
    let main = format!("fn main() {{ {name}::u8(..); }}");
    scratch.problem("boj-1", &format!("[dependencies]\n{name} = '2'"), &main);
    accepted(&scratch);
}

#[test]
fn a_second_way_out() {
    let scratch = with_reader();
    let main = "use shared_io::println; use std::io::Write;
        mod a { pub fn show() { println!(); if false {
            println!() } } }
        fn main() { shared_io::run(|_, out| { write!(out, \"1\")?; a::show(); print!(\"\");
            write!(std::io::stdout(), \"2\")?;
            std::print!(\"\"); println!();
            let mut only_flushed = std::io::stdout(); only_flushed.flush()?;
            std::process::exit(0) }) }";
    scratch.write(MAIN, main);
    let report = refused(&scratch);
    assert!(!report.contains("main.rs:3: "), "a second import would not compile:\n{report}");
    let at = |line| report.split_once(&format!("main.rs:{line}: ")).expect(&report).1;
    assert!(at(7).lines().next().unwrap().contains("remove it and the flush"), "{report}");
    let mended = main
        .replace("mod a {", &format!("mod a {{ {}", quoted(at(2), "add")))
        .replace("fn main", &format!("{} fn main", quoted(at(4), "add")))
        .replace("write!(std::io::stdout(), \"2\")?", &format!("{}(\"2\")", quoted(at(5), "with")))
        .replace("std::print!", quoted(at(6), "write"))
        .replace("let mut only_flushed = std::io::stdout(); only_flushed.flush()?;", "")
        .replace("std::process::exit", quoted(at(8), "write"));
    scratch.write(MAIN, mended);
    scratch.judge(&["test"]).success().stderr("");
    scratch.cargo(&["check", "--quiet"]).success().stderr("");
}

#[test]
fn a_second_way_out_of_a_library() {
    let scratch = with_reader();
    let main =
        "fn main() { shared_io::buffered(|| { shared_io::println!(\"1\"); my_lib::show() }) }";
    scratch.write(MAIN, main);
    let report = refused(&scratch);
    assert!(report.contains("lib.rs:1: ") && report.contains("shared-io a dependency of my_lib"));
    scratch.write(LIB, format!("{} {}", quoted(&report, "add"), scratch.read(LIB)));
    scratch.manifest("my-lib", "[dependencies]\nshared-io.workspace = true");
    accepted(&scratch);

    // The library's other users go on as they were.
    scratch.write(MAIN, "fn main() { println!(\"1\"); my_lib::show() }");
    accepted(&scratch);
}

#[test]
fn a_second_way_out_counts_only_in_code_that_is_alive_on_the_site() {
    let scratch = with_reader();
    scratch.write(LIB, "pub struct Grid; impl Grid { pub fn len(&self) { println!() } }");
    let main = "#[allow(dead_code)] fn dump() { helper() } fn helper() { println!() }
        fn main() { shared_io::buffered(|| {
            _ = my_lib::Grid; /* call */ shared_io::println!(\"{}\\n2\", [0].len()) }) }";
    scratch.write(MAIN, main);
    accepted(&scratch);
    scratch.edit("sites.toml", "flags", "os = 'windows'\nflags");
    scratch.edit(MAIN, "/* call */", "#[cfg(windows)] dump();");
    let report = refused(&scratch);
    assert!(report.contains("main.rs:1: ") && !report.contains("lib.rs"), "{report}");
}

#[test]
#[ignore = "downloads real libraries; .ci/run runs it"]
fn an_exit_that_would_drop_what_fastout_holds() {
    let scratch = with_reader();
    scratch.edit(
        "sites.toml",
        "flags",
        "crates.proconio = { version = '0.5.0', features = ['derive'] }\nflags",
    );
    scratch.edit(
        MANIFEST,
        "my-lib.path",
        "proconio = { version = '0.5', features = ['derive'] }\nmy-lib.path",
    );
    let main = "#[allow(unused_imports)] use shared_io::{exit, print, println, *};
        fn main() { buffered(solve) }
        #[proconio::fastout] fn solve() { println!(\"1\\n2\"); /* end */ }";
    scratch.write(MAIN, main);
    accepted(&scratch);
    scratch.edit(MAIN, "/* end */", "exit(0)");
    assert!(
        refused(&scratch).contains("remove the attribute, and print with `shared_io::println!`")
    );
    scratch.edit(MAIN, "#[proconio::fastout]", "");
    accepted(&scratch);
}

/// `keys` describe its site. Its one case wants no output.
fn on_site(keys: &str, main: &str, library: &str) -> Scratch {
    let scratch = with_files(&[(MAIN, main), (LIB, library)]);
    scratch.edit(MANIFEST, "judge]", "judge]\nsite = 'mine'");
    scratch.write("sites.toml", format!("[mine]\n{keys}"));
    scratch.case("a.out", "", "");
    scratch
}

#[test]
fn a_file_that_is_too_large() {
    let library = format!("pub const TABLE: &str = \"{}\";", "x".repeat(2000));
    let scratch = on_site("source-limit-kib = 1", "use my_lib::TABLE; fn main() {}", &library);
    assert!(refused(&scratch).contains("Remove unused imports"));
    scratch.edit(MAIN, "use my_lib::TABLE;", "");
    accepted(&scratch);
}

#[test]
#[cfg(unix)]
fn what_only_unix_has() {
    let scratch = on_site("os = 'windows'", "", "");
    for unix in [
        "std::os::unix::process::parent_id();",
        "std::fs::read_to_string(\"/dev/stdin\").unwrap();",
        "extern \"C\" { fn sbrk(bytes: isize) -> usize; } unsafe { sbrk(0) };",
    ] {
        scratch.write(MAIN, format!("fn main() {{ {unix} }}"));
        let report = refused(&scratch);
        let first = quoted(&report, "put it under");
        let second = quoted(&report, "another way under");
        scratch.write(MAIN, format!("{first} fn main() {{ {unix} }}"));
        assert!(refused(&scratch).contains("mend the code for that system"));
        scratch.write(MAIN, format!("{first} fn main() {{ {unix} }} {second} fn main() {{}}"));
        accepted(&scratch);
    }
}

#[test]
#[cfg(unix)]
fn a_dependency_of_the_sites_system_alone() {
    let library = "#[cfg(windows)] pub use other::f; #[cfg(unix)] pub fn f() {}";
    let scratch = on_site("os = 'windows'", "fn main() { my_lib::f() }", library);
    scratch.write(crate::libraries::OTHER, "pub fn f() {}");
    let table = "[target.'cfg(windows)'.dependencies]";
    scratch.edit("my-lib/Cargo.toml", "[dependencies]", table);
    scratch.edit("my-lib/Cargo.toml", table, quoted(&refused(&scratch), "table to"));
    accepted(&scratch);
}

#[test]
fn an_edition_that_the_site_lacks() {
    let scratch = on_site("editions = ['2024']", "fn main() {}", "");
    let report = refused(&scratch);
    assert!(report.contains("Cargo.toml:3: mine has no edition 2021"), "{report}");
    scratch.edit(MANIFEST, "edition = '2021'", quoted(&report, "write"));
    accepted(&scratch);
}

#[test]
fn an_older_library_whose_code_would_mean_something_else() {
    let library = "macro_rules! each { ($b:expr) => { $b.into_iter().count() } }
        pub fn f() { each!(Box::<[u8]>::from([1])); }";
    let scratch = on_site("", "fn main() { my_lib::f() }", library);
    for (manifest, words) in [(MANIFEST, "set"), ("my-lib/Cargo.toml", "or")] {
        scratch.edit(MANIFEST, "2021", "2024");
        let line = quoted(&refused(&scratch), words).to_owned();
        let old = scratch.read(manifest).lines().nth(2).unwrap().to_owned();
        scratch.edit(manifest, &old, &line);
        accepted(&scratch);
    }
}
