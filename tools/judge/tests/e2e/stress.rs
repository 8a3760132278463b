//! `cargo judge stress`, on a solver that should print the number it reads.

use crate::scratch::{Scratch, stdout};
use predicates::{prelude::*, str::contains};

/// `fault` and `brute_force` are expressions in `n`.
fn problem(name: &str, time_limit_ms: &str, fault: &str, brute_force: &str) -> Scratch {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", name, "--time-limit-ms", time_limit_ms]).success();
    let read = "let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap()";
    let main = format!("fn main() {{ {read}; println!(\"{{}}\", {fault}) }}");
    scratch.write(format!("{name}/src/main.rs"), main);
    let stress = format!(".stress(0..1_000_000u32, |n| format!(\"{{n}}\\n\"), |&n| {brute_force})");
    let tests =
        format!("fn main() -> std::process::ExitCode {{ harness::problem!(){stress}.test() }}");
    scratch.write(format!("{name}/tests/problem.rs"), tests);
    scratch
}

#[test]
fn a_right_solver_passes_with_a_fresh_seed() {
    let scratch = problem("right", "60000", "n", "{ print!(\"noise\"); n }");
    let run = || stdout(&scratch.judge(&["stress", "right", "--runs", "5"]).success());
    let first = run();
    let second = run();
    assert!(
        first.contains("\nseed ") && first.contains("5 of 5 runs") && first != second,
        "{first}"
    );
    assert_eq!(scratch.path("testdata/right").read_dir().unwrap().count(), 0);
    scratch.judge(&["stress", "right", "--runs", "0"]).code(2);
}

#[test]
fn a_wrong_answer_is_shrunk_saved_and_guarded() {
    let scratch = problem("wrong", "60000", "n.min(776)", "n");
    scratch.write("testdata/wrong/stress-1.in", "1");
    scratch.write("testdata/wrong/stress-1.out", "1");
    for _ in 0..2 {
        let run = scratch.judge(&["stress", "wrong", "--seed", "1"]).code(1);
        run.stdout(
            contains("input:\n777\nbrute force:\n777\nsolver:\n776\n").and(contains("stress-2.in")),
        );
    }
    let saved =
        ["1.in", "2.in", "2.out"].map(|end| scratch.read(&format!("testdata/wrong/stress-{end}")));
    assert_eq!(saved, ["1", "777\n", "777\n"]);

    let before = scratch.snapshot();
    let run = scratch
        .cargo(&["test", "-p", "wrong"])
        .failure()
        .stdout(contains("golden::stress-2 ... FAILED"));
    run.stdout(contains(
        "against the brute force, line 1 differs\nexpected: 777\nactual:   776\ninput:\n777",
    ));
    assert_eq!(scratch.snapshot(), before);
}

#[test]
fn a_crash_is_shrunk() {
    let scratch = problem("crashes", "60000", "{ assert!(n < 50); n }", "n");
    scratch.judge(&["stress", "crashes", "--seed", "1"]).code(1).stdout(contains("RE "));
    assert_eq!(scratch.read("testdata/crashes/stress-1.in"), "50\n");
}

#[test]
fn a_hang_is_saved_unshrunk() {
    let scratch = problem("hangs", "100", "{ while n >= 50 {} n }", "n");
    scratch.judge(&["stress", "hangs", "--seed", "1"]).code(1).stdout(contains("TLE "));
    assert!(scratch.read("testdata/hangs/stress-1.in").trim().parse::<u32>().unwrap() > 1000);
}

#[test]
fn a_broken_brute_force_is_not_blamed_on_the_solver() {
    let scratch = problem("broken", "60000", "n", "n.checked_sub(u32::MAX).unwrap()");
    scratch.judge(&["stress", "broken"]).code(1).stderr(contains("the brute force panicked on:"));
    assert_eq!(scratch.path("testdata/broken").read_dir().unwrap().count(), 0);

    // It breaks only on the small inputs that shrinking leads to.
    let tests = scratch.read("broken/tests/problem.rs");
    scratch.write("broken/tests/problem.rs", tests.replace("u32::MAX", "100"));
    let run = scratch.cargo(&["test", "-p", "broken"]).failure();
    run.stdout(contains("against the brute force, line 1 differs").and(contains("panicked on:")));
}

#[test]
fn without_a_generator_it_says_where_to_write_one() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "unwritten"]).success();
    for name in ["unwritten", "boj-1"] {
        scratch
            .judge(&["stress", name])
            .code(1)
            .stderr(contains("no generator").and(contains("problem.rs")));
    }
}

#[test]
fn a_brute_force_that_prints_without_end_is_stopped() {
    let scratch = problem(
        "floods",
        "60000",
        "n",
        "{ while n < u32::MAX { print!(\"{}\", \"y\".repeat(99999)) } n }",
    );
    scratch.judge(&["stress", "floods"]).code(1).stderr(contains("printed more than 64 MB"));
}

#[test]
#[ignore = "waits out a limit of several seconds; .ci/run runs it"]
fn cargo_test_stops_a_solver_that_ignores_its_input_or_floods() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "runaway", "--time-limit-ms", "100"]).success();
    let main = "fn main() { shared_io::run(|input, _| match input.token()? {
        \"sleep\" => Ok(std::thread::sleep(std::time::Duration::MAX)),
        _ => loop { print!(\"{}\", \"y\".repeat(99999)) } }) }";
    scratch.write("runaway/src/main.rs", main);
    for name in ["sleep", "flood"] {
        scratch.write(format!("testdata/runaway/{name}.in"), format!("{name} ").repeat(50_000));
        scratch.write(format!("testdata/runaway/{name}.out"), "");
    }
    let run = scratch.cargo(&["test", "-p", "runaway"]).failure();
    run.stdout(contains("TLE ran past 10000 ms").and(contains("OLE wrote more than 64 MB")));
}
