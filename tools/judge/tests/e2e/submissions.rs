//! A solver on the reader: bundled, compiled alone, and run on its golden files.

use crate::scratch::{Scratch, exact_stdout, rustc};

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

fn bundled_sum() -> (Scratch, String) {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "[dependencies]\nshared-io.workspace = true", SUM);
    let source = exact_stdout(&scratch.judge(&["bundle", "--stdout"]).success());
    (scratch, source)
}

#[test]
fn a_bundle_answers_and_refuses_with_no_help_from_the_judge() {
    let (scratch, source) = bundled_sum();
    scratch.case("plain.out", "3\n1 2 -7\n", "-4");
    scratch.case("saved.out", "\u{FEFF}2\r\n40\u{A0}2\r\n", "42");
    scratch.case("large.err", "1\n100\n", "line 2: a must be");
    scratch.case("short.err", "2\n1\n", "the end of input");
    let folder = scratch.target().join("alone");
    std::fs::create_dir(&folder).unwrap();
    let binary = rustc(&source, &folder, &["-O", "--edition=2021"]);
    harness::Problem::new("boj-1", scratch.path("boj-1"), binary).check_cases().unwrap();
}

#[test]
fn a_solver_on_integers_carries_nothing_for_words_lines_or_tuples() {
    let (_, source) = bundled_sum();
    for part in ["fn token", "fn bytes(", "fn find_line", "fn copy_text", "Readable"] {
        assert!(!source.contains(part), "{part}");
    }
}
