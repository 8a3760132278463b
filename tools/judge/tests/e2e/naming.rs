//! The ways to say which problem a command is about.

use crate::scratch::{Scratch, judge_program};
use assert_cmd::assert::Assert;
use predicates::str::contains;

/// Each problem prints its name and its input.
fn contest() -> Scratch {
    let scratch = Scratch::new();
    for name in ["boj-1", "cses-1", "cf-9999a", "abc1-a", "abc2-a"] {
        let main = format!(
            "fn main() {{ print!(\"{name} {{}}\", std::io::read_to_string(std::io::stdin()).unwrap()) }}"
        );
        scratch.problem(name, "", &main);
    }
    scratch
}

fn judge_in(scratch: &Scratch, folder: &str, arguments: &[&str]) -> Assert {
    scratch.command(judge_program()).current_dir(scratch.path(folder)).args(arguments).assert()
}

#[test]
fn a_problem_goes_by_the_end_of_its_name_or_by_its_folder() {
    let scratch = contest();
    for name in ["9999a", "9999A", "./cf-9999a/"] {
        scratch.judge(&["run", name]).success().stdout("cf-9999a ");
    }
    judge_in(&scratch, "cf-9999a", &["run", "."]).success().stdout("cf-9999a ");
    judge_in(&scratch, "abc1-a", &["run", "../cf-9999a"]).success().stdout("cf-9999a ");
    scratch.judge(&["run", "1"]).success().stdout("boj-1 ");
    scratch.judge(&["run", "a"]).code(2).stderr(contains("any of abc1-a, abc2-a"));
    scratch.judge(&["run", "999a"]).code(2).stderr(contains("the nearest: cf-9999a"));
}

#[test]
fn every_command_takes_the_folders_problem() {
    let scratch = contest();
    scratch.write("cf-9999a/big.txt", "file");
    scratch.write("cf-9999a/1", "not read");
    scratch.write("cf-9999a/nothing.rs", "fn main() {}");
    scratch.write("testdata/cf-9999a/a.in", "x");
    let here = |arguments: &[&str]| judge_in(&scratch, "cf-9999a", arguments);
    here(&["run"]).success().stdout("cf-9999a ");
    here(&["run", "big.txt"]).success().stdout("cf-9999a file");
    here(&["run", "1"]).success().stdout("boj-1 ");
    here(&["record"]).success();
    assert_eq!(scratch.read("testdata/cf-9999a/a.out"), "cf-9999a x");
    here(&["stress", "--generator=nothing.rs", "--brute=nothing.rs"]).code(1);
    assert!(scratch.path("testdata/cf-9999a/stress-1.in").exists());
    for command in ["run", "record", "stress"] {
        scratch.judge(&[command]).code(2).stderr(contains("name a problem"));
    }
}
