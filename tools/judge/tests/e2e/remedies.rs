//! Each remedy for an unfit file, followed to the letter.

use crate::libraries::{LIB, MAIN};
use crate::scratch::{Scratch, stdout};
use predicates::str::contains;

/// Its one case wants `1` and `2`, on two lines.
fn with_reader() -> Scratch {
    let scratch = Scratch::new();
    let crates = "[dependencies]\nshared-io.workspace = true\nmy-lib.path = '../my-lib'";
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
    let line = quoted(&refused(&scratch), "write").to_owned();
    scratch
        .write("boj-1/Cargo.toml", scratch.read("boj-1/Cargo.toml").replace("name = 'a'", &line));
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
        mod a { pub fn show() { print!(\"\"); println!() } }
        fn main() { shared_io::run(|_, out| {
            write!(out, \"1\")?; a::show(); print!(\"\");
            write!(std::io::stdout(), \"2\")?;
            std::process::exit(0) }) }";
    scratch.write(MAIN, main);
    let report = refused(&scratch);
    let at = |line| report.split_once(&format!("main.rs:{line}: ")).expect(&report).1;
    let mended = main
        .replace("mod a {", &format!("mod a {{ {}", quoted(at(2), "add")))
        .replace("fn main", &format!("{} fn main", quoted(at(4), "add")))
        .replace("write!(std::io::stdout(), \"2\")?", &format!("{}(\"2\")", quoted(at(5), "with")))
        .replace("std::process::exit", quoted(at(6), "write"));
    scratch.write(MAIN, mended);
    accepted(&scratch);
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
}
