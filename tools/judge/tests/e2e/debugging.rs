//! From a failure to the line that causes it, and running just what is wanted.

use crate::libraries::{LIB, MAIN, with_files, with_reader};
use crate::scratch::{Scratch, assert_rows, judge_program, stderr, stdout};
use predicates::{prelude::*, str::contains};

const SQUARE: &str = "fn main() {
    let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    eprintln!(\"n is {n}\");
    println!(\"{n}\\n{}\", n * n);
}";

fn square() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "time-limit-ms = 60000", SQUARE);
    scratch.case("small.out", "3", "3\n9");
    scratch.case("large.out", "100000", "100000\n10000000000");
    scratch
}

#[test]
fn errors_warnings_and_panics_name_the_users_own_lines() {
    let library = format!(
        "pub fn dropped() {{}}{}/// Docs.\npub fn half(n: u8) -> u8 {{\n    let unused = 0; 1 / n\n}}",
        "\n".repeat(200)
    );
    let main = "mod part;\nfn main() { part::run() }";
    let part = "\npub fn run() {\n    let spare = 1; my_lib::half(std::hint::black_box(0));\n}";
    let scratch = with_files(&[(MAIN, main), ("boj-1/src/part.rs", part), (LIB, &library)]);
    scratch.case("a.out", "", "");
    let run = scratch.judge(&["test"]).code(1);
    assert_rows(&stdout(&run), &[("a", "RE", "panicked at my-lib/src/lib.rs:203:21")]);
    assert_eq!(stderr(&run), "warning: boj-1/src/part.rs:3:9: unused variable: `spare`\n");

    scratch.write(LIB, library.replace("1 / n", "\"\""));
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert!(report.contains("   --> my-lib/src/lib.rs:203:21\n    |\n"), "{report}");
    assert!(
        report.contains("\n203 |     let unused") && !report.contains("submission.rs:"),
        "{report}"
    );
}

#[test]
fn a_wrong_answer_shows_both_outputs_stderr_and_an_overflow() {
    let expected = "input:\n100000\nexpected output:\n  100000\n> 10000000000\n\
                    actual output:\n  100000\n> 1410065408\nstderr:\nn is 100000\n\
                    with overflow checks: attempt to multiply with overflow, at boj-1/src/main.rs:4";
    let scratch = square();
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &[("large", "WA", expected)]);
    let report = stdout(&scratch.judge(&["test", "--debug"]).code(1));
    assert_rows(&report, &[("large", "RE", "attempt to multiply with overflow")]);
}

#[test]
fn a_summary_of_less_than_the_judges_run_says_so() {
    let scratch = square();
    let run = scratch.judge(&["test", "--case", "mal", "--time-limit-ms", "70000"]).success();
    run.stdout(contains("(only 1 of 2 cases; under 70000 ms, not 60000)"));
    scratch.judge(&["test", "--case", "none"]).code(2).stdout("");
}

#[test]
fn run_passes_everything_through() {
    let scratch = square();
    let run = scratch.judge(&["run", "1", "testdata/boj-1/small.in"]).success().stdout("3\n9\n");
    run.stderr(contains("n is 3\n").and(contains(" ms")));
    let run = |flags: &[&str]| {
        scratch
            .command(judge_program())
            .args(["run", "1"])
            .args(flags)
            .write_stdin("100000")
            .assert()
    };
    run(&[]).success().stdout(contains("1410065408"));
    assert!(stderr(&run(&["--debug"]).code(1)).contains("panicked at boj-1/src/main.rs:4:"));
    scratch.judge(&["run", "1", "missing.in"]).code(2);
}

#[test]
fn a_kept_program_is_used_only_while_it_is_current() {
    let scratch = Scratch::new();
    let program = scratch.target().join("judge/problems/boj-1/submission-2021/last/stamp");
    scratch.write("sites.toml", "[atcoder]\ncfg = ['atcoder']");
    let run = |site: &str, number: u8| {
        scratch.problem(
            "boj-1",
            site,
            &format!("fn main() {{ print!(\"{number}{{}}\", cfg!(atcoder)) }}"),
        );
        (
            stdout(&scratch.judge(&["run", "1"]).success()),
            program.metadata().unwrap().modified().unwrap(),
        )
    };
    let first = run("", 1);
    assert_eq!(run("", 1), first);
    assert_eq!(
        [first.0, run("", 2).0, run("site = 'atcoder'", 2).0],
        ["1false", "2false", "2true"]
    );
}

#[test]
fn a_missing_import_is_spelt_as_under_cargo() {
    let library = "pub mod a { pub struct Own; } pub mod b { pub fn f() { Own; } }";
    let main = "fn main() { my_lib::b::f(); my_lib::a::Own; Own; }";
    let run = with_files(&[(MAIN, main), (LIB, library)]).judge(&["bundle"]).code(1);
    let run = run.stderr(contains("+ use my_lib::a::Own;").and(contains("use crate::a::Own;")));
    run.stderr(contains("bundled::").not().and(contains("crate::my_lib").not()));
}

#[test]
fn a_syntax_error_gets_the_compilers_own_message() {
    let scratch = with_files(&[(MAIN, "mod part;\nfn main() { part::run() }")]);
    for (line, message, place) in [
        ("    let a = (1 + 2;", "unclosed delimiter", "part.rs:2:13"),
        ("    let a = 1", "expected `;`", "part.rs:2:14"),
        ("    let a = \"open;", "unterminated double quote string", "part.rs:2:13"),
    ] {
        let part = format!("pub fn run() {{\n{line}\n    let b = my_lib::f();\n}}\n");
        scratch.write("boj-1/src/part.rs", part);
        let report = stdout(&scratch.judge(&["test"]).code(1));
        assert!(report.contains(message) && report.contains(place), "{report}");
        assert!(report.contains(line) && !report.contains("E0433"), "{report}");
    }
}

#[test]
fn prints_that_are_left_in_are_counted_over_the_accepted_cases() {
    let scratch = square();
    scratch.case("other.out", "12", "12\n144");
    // They print "n is 3" and "n is 12".
    scratch.judge(&["test"]).code(1).stdout(contains("\nstderr    15 B from accepted cases"));
}

#[test]
fn only_run_passes_rust_backtrace_on_and_only_run_advises_it() {
    let scratch = Scratch::new();
    scratch.write(MAIN, "\nfn main() { panic!(\"boom\") }");
    scratch.case("a.out", "", "");
    let judge = |arguments: &[&str]| {
        let mut judge = scratch.command(judge_program());
        judge.env("RUST_BACKTRACE", "1").args(arguments).assert().code(1)
    };
    let said = stderr(&judge(&["run", "--debug"]));
    assert!(said.contains("stack backtrace:") && !said.contains("RUST_BACKTRACE=1"), "{said}");
    judge(&["test"]).stdout(contains("boom").and(contains("backtrace").not()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_panic_inside_std_is_traced_to_the_users_nearest_line() {
    let main = "fn main() {
        let step = std::io::read_to_string(std::io::stdin()).unwrap().len();
        let big: Vec<i32> = (0..3).step_by(step).map(|n| i32::MAX - n).collect();
        let sum = big.iter().sum::<i32>();
        print!(\"{sum}\");
    }";
    let scratch = Scratch::new();
    scratch.problem("boj-1", "time-limit-ms = 60000", main);
    scratch.case("wraps.out", "x", "6442450938");
    scratch.case("zero.out", "", "");
    let rows = [
        ("wraps", "WA", "attempt to add with overflow, at boj-1/src/main.rs:4"),
        ("zero", "RE", "your nearest line is boj-1/src/main.rs:3"),
    ];
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &rows);
    let report = stdout(&scratch.judge(&["test", "--debug"]).code(1));
    assert_rows(&report, &[("wraps", "RE", "your nearest line is boj-1/src/main.rs:4")]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_misuse_of_the_reader_is_traced_to_the_users_line() {
    let two_readers = "fn main() { shared_io::run(|input, _| {
        let first: u8 = shared_io::read();
        let second: u8 = input.read()?;
        Ok(shared_io::println!(\"{}\", first + second)) }) }";
    let read_within = "use shared_io::*; struct Sum(u8); impl Readable for Sum {
        fn read_from(input: &mut Reader) -> std::io::Result<Self> {
            let (first, second): (u8, u8) = read(); Ok(Sum(first + second)) } }
        fn main() { std::println!(\"{}\", read::<Sum>().0) }";
    let scratch = Scratch::new();
    scratch.case("a.out", "1 2", "3");
    for (main, remedy, wrong, right) in [
        (two_readers, "use one reader", "input.read()?", "shared_io::read()"),
        (read_within, "write `input.read()?` for `read()`", "read();", "input.read()?;"),
    ] {
        scratch.problem("boj-1", "[dependencies]\nshared-io.workspace = true", main);
        let rows = [("a", "RE", remedy), ("a", "RE", "your nearest line is boj-1/src/main.rs:3")];
        assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &rows);
        scratch.edit("boj-1/src/main.rs", wrong, right);
        scratch.judge(&["test"]).success();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_tle_from_a_system_call_for_each_line_says_how_to_buffer() {
    let scratch = Scratch::new();
    scratch.case("a.out", "1", "");
    let hint = || contains("inside `shared_io::buffered`");
    let keys = "time-limit-ms = 1000\n[dependencies]\nshared-io.workspace = true";
    let main = "use shared_io::{println, read};
        fn main() { solve() }
        fn solve() { let n: u8 = read(); loop { println!(); _ = n } }";
    scratch.problem("boj-1", keys, main);
    scratch.judge(&["test"]).code(1).stdout(contains("TLE").and(hint()));

    scratch.edit("boj-1/src/main.rs", "{ solve() }", "{ shared_io::buffered(solve) }");
    let busy = "for i in 0..1000 { std::hint::black_box((i, n)); }";
    scratch.edit("boj-1/src/main.rs", "_ = n", busy);
    scratch.judge(&["test"]).code(1).stdout(contains("TLE").and(hint().not()));
}

#[test]
fn a_bad_read_names_the_users_own_line() {
    let main = r#"use shared_io::*;
        fn main() {
            match read::<String>().as_str() {
                "read" => drop(read::<u8>()),
                "list" => drop(list::<u8>(1)),
                "matrix" => drop(matrix::<u8>(1, 1)),
                "line" => drop(line()),
                "lines" => drop(lines().count()),
                "has_more" => drop(has_more()),
                _ => my_lib::edge(),
            }
        }"#;
    let library = "\npub fn edge() { shared_io::read::<(u8, u8)>(); }";
    let scratch = with_reader(&[(MAIN, main), (LIB, library)]);
    let calls = ["read", "list", "matrix", "line", "lines", "has_more", "library"];
    for call in calls {
        scratch.case(&format!("{call}.out"), "", "");
        scratch.write(format!("testdata/boj-1/{call}.in"), [call.as_bytes(), b" \xFF"].concat());
    }
    let report = stdout(&scratch.judge(&["test"]).code(1));
    for (call, line) in calls.into_iter().zip(4..) {
        let place = if call == "library" { format!("{LIB}:2") } else { format!("{MAIN}:{line}") };
        assert_rows(&report, &[(call, "RE", &format!("as UTF-8\nin the read at {place}:"))]);
    }
    let run = scratch.command(judge_program()).arg("run").write_stdin("read").assert();
    assert!(stderr(&run).contains("of input\nin the read at boj-1/src/main.rs:4:"), "{run}");
}
