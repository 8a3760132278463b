//! CE is for code that was rejected, and never for a compiler that failed.

use crate::libraries::{LIB, MAIN, with_files};
use crate::scratch::{Scratch, judge_program, stderr, stdout};
use predicates::str::contains;

/// Checks that `command` names `cause`, with a compiler that runs `script` before each build.
fn is_no_verdict(scratch: &Scratch, script: &str, command: &[&str], cause: &str) {
    let script = format!("#!/bin/sh\n[ $1 = -vV ] || {{ {script}; }}\nexec rustc \"$@\"");
    scratch.script("broken", script);
    let mut judge = scratch.command(judge_program());
    let run = judge.env("RUSTC", scratch.path("broken")).args(command).assert().code(1);
    let printed = stdout(&run) + &stderr(&run);
    assert!(printed.contains(cause) && !printed.contains("CE "), "{printed}");
}

#[test]
fn one_that_is_killed_or_has_no_linker_is_named() {
    let library = "pub fn f() {} pub fn unused() {}";
    let scratch = with_files(&[(MAIN, "fn main() { my_lib::f() }"), (LIB, library)]);
    scratch.case("a.out", "", "");
    let kill_smaller = "grep -q 'fn unused' submission.rs || kill -KILL $$";
    for command in [&["test"][..], &["bundle"], &["bundle", "--check"], &["record"]] {
        is_no_verdict(&scratch, kill_smaller, command, "SIGKILL");
    }
    is_no_verdict(&scratch, "set -- -Clinker=missing \"$@\"", &["test"], "`missing` not found");
    assert!(!scratch.path("boj-1/submission.rs").exists());
}

#[test]
fn so_is_one_that_is_killed_on_a_helper() {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "checker = 'src/main.rs'", "fn main() {}");
    is_no_verdict(&scratch, "[ -f submission.rs ] || kill -KILL $$", &["test"], "SIGKILL");
}

#[test]
fn what_only_the_linker_rejects_is_still_ce() {
    let scratch = Scratch::new();
    for main in ["#![no_main]", ""] {
        scratch.write(MAIN, main);
        scratch.judge(&["test"]).code(1).stdout(contains("CE "));
    }
}

#[test]
fn a_crate_that_cargo_cannot_get_is_no_verdict() {
    let scratch = Scratch::new();
    let dependency = "[dependencies]\ngone.git = 'file:///no/such/repository'";
    scratch.problem("boj-1", dependency, "fn main() { gone::f() }");
    let mut judge = scratch.command(judge_program());
    let run = judge.env("CARGO_NET_OFFLINE", "true").arg("test").assert().code(1);
    assert!(!stdout(&run.stderr(contains("offline"))).contains("CE "));
}
