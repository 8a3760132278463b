//! Which problems `bundle` takes, and what it writes.

use crate::scratch::{Scratch, exact_stdout, judge_program, stderr, stdout};
use predicates::prelude::*;
use predicates::str::contains;

#[test]
fn it_takes_the_problems_named_or_this_one_or_all() {
    let scratch = Scratch::new();
    scratch.problem("boj-2302", "", "fn main() {}");
    scratch.manifest("boj-no-problem", "");
    scratch.write("boj-no-problem/src/main.rs", "");
    let bundled = |folder, names: &[&str]| {
        let mut command = scratch.command(judge_program());
        stdout(
            &command.current_dir(scratch.path(folder)).arg("bundle").args(names).assert().success(),
        )
    };
    assert_eq!(bundled("", &[]), "boj-1/submission.rs\nboj-2302/submission.rs\n");
    assert_eq!(bundled("", &["2302", "boj-1/"]), "boj-2302/submission.rs\nboj-1/submission.rs\n");
    assert_eq!(bundled("boj-2302", &[]), "submission.rs\n");
    assert!(bundled("boj-2302/src", &[]).ends_with("/boj-2302/submission.rs\n"));

    scratch.judge(&["bundle", "2303"]).code(2).stderr(contains("the nearest: boj-2302, boj-1"));
    scratch.judge(&["bundle", "boj-no-problem"]).code(2);
    scratch.judge(&["bundle", "--stdout"]).code(2).stdout("");
    scratch.judge(&["bundle", "1", "--stdout", "--check"]).code(2);
}

#[test]
fn stdout_and_check_write_nothing() {
    let scratch = Scratch::new();
    let before = scratch.snapshot();
    let printed =
        exact_stdout(&scratch.judge(&["bundle", "--stdout"]).success().stderr("boj-1: 0.1 KiB\n"));
    scratch.judge(&["bundle", "--check"]).code(1).stderr(contains("cargo judge bundle boj-1"));
    assert_eq!(scratch.snapshot(), before);

    scratch.judge(&["bundle"]).success();
    assert_eq!(scratch.read("boj-1/submission.rs"), printed);
    scratch.judge(&["bundle", "--check"]).success();
    scratch.write("boj-1/submission.rs", printed.replace('\n', "\r\n"));
    scratch.judge(&["bundle", "--check"]).success();
    scratch.write("boj-1/src/main.rs", "fn main() {} // edited");
    let said = stderr(&scratch.judge(&["bundle", "--check"]).code(1));
    assert!(said.contains("is stale") && said.lines().count() == 1, "{said}");
}

#[test]
fn a_file_that_does_not_compile_replaces_nothing() {
    let scratch = Scratch::new();
    scratch.judge(&["bundle"]).success();
    scratch.write("boj-1/src/main.rs", "fn main() { let _: u8 = \"\"; }");
    let before = scratch.snapshot();
    scratch.judge(&["bundle"]).code(1).stderr(contains("mismatched types"));
    scratch.judge(&["bundle", "--stdout"]).code(1).stdout("");
    assert_eq!(scratch.snapshot(), before);
}

#[test]
fn a_file_of_the_users_own_is_kept() {
    let scratch = Scratch::new();
    scratch.write("boj-1/submission.rs", "// mine");
    scratch.judge(&["bundle"]).code(1).stderr(contains("was not generated"));
    assert_eq!(scratch.read("boj-1/submission.rs"), "// mine");
}

#[test]
fn it_compiles_in_the_crates_own_edition() {
    let scratch = Scratch::new();
    scratch.write("boj-1/src/main.rs", "fn main() { if let Some(n) = Some(1) && n > 0 {} }");
    scratch.judge(&["bundle"]).code(1);
    scratch.write("boj-1/Cargo.toml", scratch.read("boj-1/Cargo.toml").replace("2021", "2024"));
    scratch.judge(&["bundle"]).success();
}

#[test]
fn every_command_that_builds_saves_the_file_or_says_why_not() {
    let scratch = Scratch::new();
    scratch.case("a.out", "", "");
    scratch.write("nothing.rs", "fn main() {}");
    let stress = ["stress", "1", "--runs=1", "--generator=nothing.rs", "--brute=nothing.rs"];
    for command in [&["run", "1"][..], &["record", "1"], &stress] {
        scratch.write("boj-1/src/main.rs", format!("fn main() {{}} // for {}", command[0]));
        scratch.judge(command).success();
        assert!(scratch.read("boj-1/submission.rs").contains(&format!("for {}", command[0])));

        scratch.write("boj-1/src/main.rs", "fn main() { broken }");
        let run = scratch.judge(command).code(1);
        let printed = stdout(&run) + &stderr(&run);
        assert!(printed.contains("submission.rs is from before this edit"), "{printed}");

        scratch.write("boj-1/src/main.rs", "fn main() {}");
        scratch.write("boj-1/submission.rs", "// mine");
        scratch.judge(command).success().stderr(contains("was not generated"));
        assert_eq!(scratch.read("boj-1/submission.rs"), "// mine");
        std::fs::remove_file(scratch.path("boj-1/submission.rs")).unwrap();
    }
}

#[test]
fn a_bad_setting_is_an_error_in_every_command() {
    let scratch = Scratch::new();
    scratch.case("a.out", "", "");
    for (keys, cause) in [
        ("stie = 'codeforces'", "unknown field `stie`"),
        ("site = 'moon'", "no site is named"),
        ("tolerance = 6", "six digits are 1e-6"),
    ] {
        scratch.problem("boj-1", keys, "fn main() {}");
        for command in ["bundle", "bundle --check", "test", "run", "record --brute", "stress"] {
            let arguments: Vec<_> = command.split(' ').collect();
            scratch.judge(&arguments).code(1).stderr(contains(cause));
        }
    }
    assert!(!scratch.path("boj-1/submission.rs").exists());
}

#[test]
fn a_command_that_ends_early_has_saved_the_file_or_says_that_it_has_not() {
    let scratch = Scratch::new();
    scratch.case("a.out", "", "");
    scratch.judge(&["bundle"]).success();
    for command in [&["test"][..], &["record"], &["stress", "--generator=src/main.rs"]] {
        let main = format!("fn main() {{}} // for {}", command[0]);
        scratch.problem("boj-1", "checker = 'missing.rs'", &main);
        scratch.judge(command).code(1).stderr(contains("note:").not());
        assert!(scratch.read("boj-1/submission.rs").contains(&main));
    }
    for (keys, command) in [
        ("sight = 'boj'", &["test"][..]),
        ("sight = 'boj'", &["run"]),
        ("", &["test", "--rustc=missing"]),
        ("", &["test", "--case=missing"]),
        ("", &["stress", "--brute=src/main.rs"]),
    ] {
        scratch.problem("boj-1", keys, "fn main() {} // edited");
        let said = stderr(&scratch.judge(command).failure());
        assert!(said.contains("may be stale: boj-1/submission.rs"), "{command:?}: {said}");
    }
    scratch.judge(&["bundle", "--stdout"]).success().stderr(contains("from before this edit"));
}
