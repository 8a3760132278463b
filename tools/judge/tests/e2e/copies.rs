//! `cargo test` in a copy of a workspace, where Cargo does not rebuild the tests.

use crate::scratch::{Scratch, exact_stdout, rustc};
use cargo_metadata::Message;
use predicates::str::contains;
use std::path::PathBuf;
use std::{env, fs};

const NAME: &str = "copied";

fn workspace_that_expects(answer: &str) -> Scratch {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", NAME]).success();
    scratch.write("copied/src/main.rs", "fn main() { print!(\"first\") }");
    scratch.write("testdata/copied/a.in", "");
    scratch.write("testdata/copied/a.out", answer);
    scratch
}

fn test_program(scratch: &Scratch) -> PathBuf {
    let arguments = ["test", "-p", NAME, "--test=problem", "--no-run", "--message-format=json"];
    let messages = exact_stdout(&scratch.cargo(&arguments).success());
    for message in Message::parse_stream(messages.as_bytes()) {
        if let Ok(Message::CompilerArtifact(artifact)) = message
            && artifact.target.is_test()
        {
            return artifact.executable.unwrap().into();
        }
    }
    panic!("no test in:\n{messages}")
}

#[test]
fn a_test_runs_the_binary_and_the_cases_of_the_workspace_that_it_is_in() {
    let original = workspace_that_expects("first");
    let copy = workspace_that_expects("second");
    let test = copy.path("target/debug/deps/problem").with_extension(env::consts::EXE_EXTENSION);
    fs::create_dir_all(test.parent().unwrap()).unwrap();
    fs::copy(test_program(&original), &test).unwrap();
    let solver = rustc("fn main() { print!(\"second\") }", &copy.path("target"), &[]);
    let run_test = || {
        let mut command = copy.command(&test);
        command.env("CARGO_PKG_NAME", NAME).env("CARGO_MANIFEST_DIR", copy.path(NAME));
        command
    };

    run_test().assert().failure().stdout(contains("expected: second\nactual:   first"));
    run_test().env("CARGO_BIN_EXE_copied", &solver).assert().success();
    // An older Cargo sets no such variable.
    let usual = copy.path("target/debug/copied").with_extension(env::consts::EXE_EXTENSION);
    fs::rename(solver, usual).unwrap();
    run_test().assert().success();
}
