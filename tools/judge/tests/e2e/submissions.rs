//! A solver on the reader: bundled, compiled alone, and run on its golden files.

use crate::scratch::{Scratch, exact_stdout, rustc};
use predicates::str::contains;

const SUM: &str = r#"use std::io::Write;
fn main() {
    shared_io::run(|input, out| {
        let count: usize = input.int("N", 1..=9)?;
        let mut sum = 0i64;
        for _ in 0..count {
            sum += input.int("a", -99..=99)?;
        }
        input.finish()?;
        writeln!(out, "{sum}")
    })
}"#;

#[test]
fn a_bundle_carries_only_its_reads_and_needs_no_help_from_the_judge() {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "[dependencies]\nshared-io.workspace = true", SUM);
    let source = exact_stdout(&scratch.judge(&["bundle", "--stdout"]).success());
    for unused in ["fn token", "fn bytes(", "fn line(", "fn ascii_length", "Readable"] {
        assert!(!source.contains(unused), "{unused}");
    }
    let binary = rustc(&source, &scratch.target(), &["--edition=2021"]);
    let run = |input| scratch.command(&binary).write_stdin(input).assert();
    run("3\n1 2 -7\n").success().stdout("-4\n");
    run("\u{FEFF}2\r\n40\u{A0}2\r\n").success().stdout("42\n");
    run("1\n100\n").code(2).stdout("").stderr(contains("line 2: a must be"));
    run("2\n1\n").code(2).stdout("").stderr(contains("the end of input"));
}
