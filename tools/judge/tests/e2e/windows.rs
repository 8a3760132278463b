//! The limits that job objects enforce.

use crate::scratch::{Scratch, assert_rows, eventually, judge_program, stdout};
use std::fs::File;
use std::process::{Command, Stdio};

#[test]
fn memory_is_measured_and_limited() {
    let scratch = Scratch::new();
    let main = "fn main() {
        let megabytes: usize = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
        let _held = std::hint::black_box(vec![1u8; megabytes << 20]);
        std::thread::sleep(std::time::Duration::from_millis(100)) }";
    scratch.problem("boj-1", "time-limit-ms = 60000\nmemory-limit-mb = 256", main);
    scratch.case("small.out", "60", "");
    scratch.case("large.out", "600", "");
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert_rows(&report, &[("small", "AC", ""), ("large", "MLE", "more than 256 MB")]);
}

#[test]
fn a_killed_judge_takes_the_solver_and_its_child_along() {
    // Each of the two holds a lock on a file for as long as it lives.
    let main = r#"fn main() {
        let folder = std::env::var("LOCKS").unwrap();
        let name = std::env::args().nth(1).unwrap_or("solver".into());
        let file = std::fs::File::create(format!("{folder}/{name}.new")).unwrap();
        file.lock().unwrap();
        std::fs::rename(format!("{folder}/{name}.new"), format!("{folder}/{name}")).unwrap();
        if name == "solver" {
            std::process::Command::new(std::env::current_exe().unwrap()).arg("child").spawn().unwrap();
        }
        std::thread::sleep(std::time::Duration::from_secs(300)) }"#;
    let scratch = Scratch::new();
    scratch.problem("boj-1", "time-limit-ms = 600000", main);
    scratch.case("a.out", "", "");
    let mut judge = Command::new(judge_program());
    judge.arg("test").current_dir(scratch.path("")).env("LOCKS", scratch.path(""));
    let mut judge = judge.stdout(Stdio::null()).spawn().unwrap();
    let locks = ["solver", "child"].map(|name| eventually(|| File::open(scratch.path(name)).ok()));
    assert!(locks.iter().all(|file| file.try_lock().is_err()));

    judge.kill().unwrap();
    judge.wait().unwrap();
    for file in locks {
        eventually(|| file.try_lock().ok());
    }
}
