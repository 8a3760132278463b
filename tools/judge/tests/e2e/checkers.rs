//! Problems with more than one right answer.

use crate::scratch::{Scratch, assert_rows, from_the_manual, judge_program, stdout};
use predicates::{prelude::*, str::contains};

/// Splits n as 1 and the rest, except that it gets 7 wrong.
const SPLIT: &str = "fn main() {
    let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!(\"1 {}\", n - 1 + i64::from(n == 7) * -2) }";

fn split(keys: &str, checker: &str, text: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("boj-1", &format!("checker = '{checker}'\n{keys}"), SPLIT);
    scratch.write(format!("boj-1/{checker}"), text);
    scratch.case("other.out", "10", "5 5");
    scratch.case("wrong.out", "7", "3 4");
    scratch
}

#[test]
fn the_manuals_checker_decides_in_every_command() {
    let scratch = Scratch::with_template();
    scratch
        .judge(&["new", "split", "--checker", "checker.rs", "--time-limit-ms", "60000"])
        .success();
    scratch.write("split/checker.rs", from_the_manual("checkers.md", "checker.rs"));
    scratch.write("split/src/main.rs", SPLIT);
    let stress = ".stress(8..99, |n| format!(\"{n}\"), |n| format!(\"2 {}\", n - 2))";
    let tests =
        format!("fn main() -> std::process::ExitCode {{ harness::problem!(){stress}.test() }}");
    scratch.write("split/tests/problem.rs", tests);
    for (name, text) in
        [("other.in", "10"), ("other.out", "5 5"), ("wrong.in", "7"), ("wrong.ans", "3 4")]
    {
        scratch.write(format!("testdata/split/{name}"), text);
    }
    let message = "the checker says: line 1: a + b must be 7, found \"5\"";
    let report = stdout(&scratch.judge(&["test", "split"]).code(1));
    assert_rows(&report, &[("other", "AC", ""), ("wrong", "WA", message)]);
    let run = scratch.cargo(&["test", "-p", "split"]).failure();
    run.stdout(contains("2 passed; 1 failed").and(contains(message)));
    scratch.judge(&["stress", "split", "--runs", "5"]).success();
}

#[test]
fn a_verdict_on_stdout_is_err_in_every_command() {
    let scratch = Scratch::with_template();
    let name = "printed-verdict";
    scratch.judge(&["new", name, "--checker", "cms.rs", "--time-limit-ms", "60000"]).success();
    scratch.write("printed-verdict/cms.rs", r#"fn main() { println!("0.0") }"#);
    scratch.write("printed-verdict/src/main.rs", r#"fn main() { println!("999") }"#);
    scratch.write("printed-verdict/gen.rs", r#"fn main() { println!("3 4") }"#);
    scratch.write("testdata/printed-verdict/a.in", "3 4");
    scratch.write("testdata/printed-verdict/a.out", "7");
    let message =
        || contains("stdout:").and(contains("0.0")).and(contains("0 for AC and 1 for WA"));

    let run = scratch.judge(&["test", name]).code(1).stdout(message());
    assert_rows(&stdout(&run), &[("a", "ERR", "messages belong on stderr")]);
    scratch.cargo(&["test", "-p", name]).failure().stdout(message());
    scratch.judge(&["stress", name, "--generator=gen.rs"]).code(1).stderr(message());
}

#[test]
fn a_checker_may_print_blanks_when_it_accepts_and_anything_when_it_rejects() {
    let checker = r#"fn main() {
        if std::fs::read(std::env::args().nth(1).unwrap()).unwrap() == b"7" {
            println!("WRONG");
            std::process::exit(1);
        }
        println!(" \r") }"#;
    let report = stdout(&split("", "check.rs", checker).judge(&["test"]).code(1));
    assert_rows(&report, &[("other", "AC", ""), ("wrong", "WA", "")]);
}

#[test]
fn the_kattis_protocol() {
    let checker = r#"fn main() {
        let arguments: Vec<String> = std::env::args().collect();
        let sum = |text: String| text.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>();
        let answer = sum(std::fs::read_to_string(&arguments[2]).unwrap());
        println!("42 cannot be an accident, so this is no verdict");
        if sum(std::io::read_to_string(std::io::stdin()).unwrap()) == answer { std::process::exit(42) }
        std::fs::write(arguments[3].clone() + "judgemessage.txt", "bad sum").unwrap();
        std::process::exit(43) }"#;
    let scratch = split("protocol = 'kattis'", "check.rs", checker);
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert_rows(&report, &[("other", "AC", ""), ("wrong", "WA", "says: bad sum")]);

    scratch.write("boj-1/check.rs", "fn main() {}");
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &[("other", "ERR", "42 accepts")]);

    let two_passes = r#"fn main() {
        std::fs::write(std::env::args().nth(3).unwrap() + "nextpass.in", "1").unwrap();
        std::process::exit(42) }"#;
    scratch.write("boj-1/check.rs", two_passes);
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &[("other", "ERR", "another pass")]);
}

#[test]
#[ignore = "waits out a limit of several seconds; .ci/run runs it"]
fn a_checkers_own_fault_is_err() {
    let checker = r#"fn main() {
        match &*std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap() {
            "10" => panic!("broken"),
            "11" => loop { print!("{}", "y".repeat(99999)) },
            "12" => std::thread::sleep(std::time::Duration::MAX),
            _ => std::process::exit(3),
        } }"#;
    let scratch = split("", "check.rs", checker);
    scratch.case("flood.out", "11", "");
    scratch.case("hang.out", "12", "");
    let rows = [
        ("other", "ERR", "broken"),
        ("wrong", "ERR", ": 3"),
        ("flood", "ERR", "the checker wrote more"),
        ("hang", "ERR", "the checker took too long"),
    ];
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &rows);
}

#[test]
fn it_is_built_again_when_a_module_changes() {
    let scratch =
        split("", "my checks/check.rs", "mod code; fn main() { std::process::exit(code::CODE) }");
    for code in [0, 1] {
        scratch.write("boj-1/my checks/code.rs", format!("pub const CODE: i32 = {code};"));
        scratch.judge(&["test"]).code(code);
    }
}

#[test]
fn what_is_missing_is_named() {
    for (file, variable) in [("check.cpp", "CXX"), ("check.py", "PYTHON")] {
        let scratch = split("", file, "");
        let run =
            scratch.command(judge_program()).arg("test").env(variable, "no-such-tool").assert();
        run.code(1).stderr(contains("cannot run `no-such-tool`").and(contains(variable)));
    }
    let scratch = split("", "check.rs", "broken");
    scratch.judge(&["test"]).code(1).stderr(contains("check.rs: it does not compile"));
    std::fs::remove_file(scratch.path("boj-1/check.rs")).unwrap();
    scratch.judge(&["test"]).code(1).stderr(contains("check.rs: there is no such file"));
}

#[test]
fn a_checker_gets_the_answer_without_its_bom_and_web_spaces() {
    let checker = "fn main() { let answer = std::fs::read(std::env::args().nth(3).unwrap());
        std::process::exit((answer.unwrap() != b\"5 5\\n\").into()) }";
    let scratch = split("", "check.rs", checker);
    scratch.case("other.out", "10", "\u{FEFF}5 5\n");
    scratch.case("wrong.out", "10", "5 5\u{A0}\n");
    scratch.judge(&["test"]).success();
}

#[test]
fn a_checker_that_needs_no_answer_needs_no_brute_force() {
    let checker = "fn main() {
        let sum = |index| -> i64 {
            let text = std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
            text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum() };
        std::process::exit((sum(1) != sum(2)).into()) }";
    let scratch = split("", "checker.rs", checker);
    // It fails past the seed 7, which ends the search for a shorter input.
    let generator = "fn main() { let seed: u8 = std::env::args().nth(1).unwrap().parse().unwrap();
        assert!(seed <= 7); print!(\"{seed}\") }";
    scratch.write("gen.rs", generator);
    let stress =
        |seed| scratch.judge(&["stress", "--generator=gen.rs", "--runs=3", "--seed", seed]);
    stress("2").success().stdout(contains("3 of 3 runs pass the checker"));
    stress("5").code(1).stdout(contains("stress-1.in, with an empty answer"));
    let saved = ["in", "out"].map(|end| scratch.read(&format!("testdata/boj-1/stress-1.{end}")));
    assert_eq!(saved, ["7", ""]);

    // Given no answer, one checker fails, and another calls the output wrong.
    for code in [3, 1] {
        let checker = format!(
            "fn main() {{ let answer = std::fs::read(std::env::args().nth(3).unwrap()).unwrap();
                if answer.is_empty() {{ std::process::exit({code}) }} }}"
        );
        scratch.write("boj-1/checker.rs", checker);
        stress("2").code(1).stderr(contains("ERR ").and(contains("name a brute force")));
        assert!(!scratch.path("testdata/boj-1/stress-2.in").exists());
    }
    scratch.write("boj-1/checker.rs", "fn main() { panic!() }");
    stress("2").code(1).stderr(contains("input:\n2").and(contains("brute").not()));
}
