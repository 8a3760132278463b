//! What a golden file cannot say: that each stream holds nothing but what it should.

use assert_cmd::{assert::Assert, pkg_name, Command};
use predicates::prelude::*;
use predicates::str::{ends_with, is_empty, starts_with};

/// A test runs in its crate's folder, so this path holds in a copy of the repository too.
fn run_on(file: &str) -> Assert {
    let input = format!("../testdata/{}/{file}", pkg_name!());
    let mut solver = Command::cargo_bin(pkg_name!()).unwrap();
    solver.pipe_stdin(input).unwrap().assert()
}

#[test]
fn an_answer_comes_with_nothing_on_stderr() {
    run_on("sample-1.in").success().stdout("22\n").stderr(is_empty());
}

#[test]
fn a_refusal_is_one_line_on_stderr_and_nothing_else() {
    let cause = starts_with("line 2: d must be").and(ends_with("the end of input\n"));
    let one_line = predicate::function(|text: &str| text.lines().count() == 1);
    run_on("refuse-truncated.in").code(2).stdout(is_empty()).stderr(cause.and(one_line));
}
