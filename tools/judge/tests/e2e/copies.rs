//! `cargo test` in a copy of a workspace, where Cargo does not rebuild the tests.

use crate::scratch::{Scratch, rustc};
use predicates::str::contains;
use std::fs;

const NAME: &str = "copied";

fn workspace_that_expects(answer: &str) -> Scratch {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", NAME]).success();
    scratch.write("copied/src/main.rs", "fn main() { print!(\"first\") }");
    scratch.write("testdata/copied/a.in", "");
    scratch.write("testdata/copied/a.out", answer);
    scratch
}

#[test]
fn a_test_runs_the_binary_and_the_cases_of_the_workspace_that_it_is_in() {
    let original = workspace_that_expects("first");
    let copy = workspace_that_expects("second");
    let build = ["test", "-p", NAME, "--test=problem", "--no-run", "--target-dir=target"];
    let test = original.built("test", &build);
    let solver = rustc("fn main() { print!(\"second\") }", &copy.path("testdata"), &[]);
    let run_test = || {
        let mut command = copy.command(&test);
        command.env("CARGO_PKG_NAME", NAME).env("CARGO_MANIFEST_DIR", copy.path(NAME));
        command
    };

    run_test().assert().failure().stdout(contains("expected: second\nactual:   first"));
    run_test().env("CARGO_BIN_EXE_copied", &solver).assert().success();
    // An older Cargo sets no such variable.
    let built = original.built("bin", &build).canonicalize().unwrap();
    let moved = copy.path(built.strip_prefix(original.path("").canonicalize().unwrap()).unwrap());
    fs::create_dir_all(moved.parent().unwrap()).unwrap();
    fs::rename(solver, moved).unwrap();
    run_test().assert().success();
}
