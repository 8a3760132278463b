//! Interactive problems, and which side is blamed.

use crate::scratch::{Scratch, assert_rows, from_the_manual, judge_program, row, stdout};
use assert_cmd::assert::Assert;
use predicates::{prelude::*, str::contains};

/// A binary search. `FLUSH` and `STEP` are filled in.
const GUESSER: &str = "use std::io::Write; fn main() {
    let (mut low, mut high, mut out) = (1, 1000, std::io::BufWriter::new(std::io::stdout()));
    loop {
        let guess = STEP;
        writeln!(out, \"{guess}\").unwrap();
        FLUSH;
        let Some(Ok(reply)) = std::io::stdin().lines().next() else { std::process::exit(2) };
        match &*reply { \"<\" => high = guess - 1, \">\" => low = guess + 1, _ => return }
    } }";

fn guessing() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "interactor = 'interactor.rs'\ntime-limit-ms = 1000", "");
    scratch.write("boj-1/interactor.rs", from_the_manual("checkers.md", "interactor.rs"));
    scratch.write("testdata/boj-1/a.in", "777");
    scratch
}

/// Gives the report.
fn guess(scratch: &Scratch, step: &str, flush: &str) -> String {
    scratch.write("boj-1/src/main.rs", GUESSER.replace("STEP", step).replace("FLUSH", flush));
    stdout(&scratch.judge(&["test"]))
}

#[test]
fn the_manuals_interactor_gives_ac_or_wa() {
    let scratch = guessing();
    let guess = |step| guess(&scratch, step, "out.flush().unwrap()");
    assert_rows(&guess("(low + high) / 2"), &[("a", "AC", "")]);
    // The solver exits with 2 after it is told that it is wrong.
    let rows = [("a", "WA", "says: more than ten"), ("a", "WA", "solver:     10\ninteractor: >")];
    assert_rows(&guess("low.min(high)"), &rows);
    scratch.judge(&["stress", "1"]).code(2).stderr(contains("an interactive problem"));

    let keys = "interactor = 'interactor.rs'\n[dependencies]\nshared-io.workspace = true";
    scratch.problem("boj-1", keys, &from_the_manual("checkers.md", "src/main.rs"));
    scratch.judge(&["test"]).success();
}

#[test]
#[ignore = "waits out a limit of several seconds; .ci/run runs it"]
fn a_solver_that_forgets_to_flush_is_tle() {
    assert_rows(&guess(&guessing(), "(low + high) / 2", ""), &[("a", "TLE", "flush it")]);
}

#[test]
#[ignore = "waits out a limit of several seconds; .ci/run runs it"]
fn a_solver_that_crashes_first_is_re() {
    let step = "{ assert!(low < 600); (low + high) / 2 }";
    let report = guess(&guessing(), step, "out.flush().unwrap()");
    assert_rows(&report, &[("a", "RE", "boj-1/src/main.rs:4:")]);
}

#[test]
#[ignore = "waits out a limit of several seconds; .ci/run runs it"]
fn an_interactors_time_memory_and_faults_are_its_own() {
    let interactor = r#"use std::{process::exit, thread::sleep, time::Duration};
    fn main() {
        let order = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        std::io::stdin().lines().next();
        match &*order {
            "slow" => { let _held = std::hint::black_box(vec![1u8; 90 << 20]); sleep(Duration::from_secs(2)) }
            "crash" => panic!("broken"),
            "hang" => sleep(Duration::MAX),
            "flood" => loop { print!("{}", " ".repeat(99999)) },
            _ => { println!("no"); sleep(Duration::from_millis(100)); exit(43) }
        }
        println!("ok");
        exit(42)
    }"#;
    let solver = "fn main() { println!(\"hi\"); shared_io::run(|input, _| Ok(assert_eq!(input.token()?, \"ok\"))) }";
    let scratch = Scratch::new();
    let keys =
        "interactor = 'i.rs'\nprotocol = 'kattis'\ntime-limit-ms = 1500\nmemory-limit-mb = 32";
    scratch.problem(
        "boj-1",
        &format!("{keys}\n[dependencies]\nshared-io.workspace = true"),
        solver,
    );
    scratch.write("boj-1/i.rs", interactor);
    let verdicts =
        [("slow", "AC"), ("crash", "ERR"), ("hang", "ERR"), ("flood", "ERR"), ("late", "WA")];
    for (name, _) in verdicts {
        scratch.write(format!("testdata/boj-1/{name}.in"), name);
    }
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert_eq!(
        verdicts.map(|(name, _)| row(&report, name).0),
        verdicts.map(|(_, verdict)| verdict),
        "{report}"
    );
}

#[test]
fn a_checker_has_the_last_word_on_what_the_interactor_wrote() {
    let scratch = Scratch::new();
    scratch.problem(
        "boj-1",
        "interactor = 'i.rs'\nchecker = 'c.rs'",
        "fn main() { println!(\"7\") }",
    );
    let arguments = "let a: Vec<String> = std::env::args().collect();";
    let copy = "std::io::copy(&mut std::io::stdin(), &mut std::fs::File::create(&a[2]).unwrap()).unwrap();";
    scratch.write("boj-1/i.rs", format!("fn main() {{ {arguments} {copy} }}"));
    let compare =
        "std::process::exit((std::fs::read(&a[2]).ok() != std::fs::read(&a[3]).ok()).into())";
    scratch.write("boj-1/c.rs", format!("fn main() {{ {arguments} {compare} }}"));
    scratch.case("same.out", "", "7\n");
    scratch.case("other.out", "", "8\n");
    assert_rows(
        &stdout(&scratch.judge(&["test"])),
        &[("same", "AC", ""), ("other", "WA", "checker"), ("other", "WA", "whole exchange")],
    );

    scratch.problem("boj-1", "interactor = 'i.rs'", "fn main() { println!(\"7\") }");
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert_rows(&report, &[("same", "ERR", "a result that no checker reads")]);
}

#[test]
#[ignore = "waits for three seconds; .ci/run runs it"]
fn cpu_time_is_charged_but_a_solver_may_not_sleep() {
    let interactor = r#"use std::{io::Read, thread::sleep, time::Duration};
    fn main() {
        println!("{}", std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap());
        let mut piece = vec![0; 1 << 16];
        while std::io::stdin().read_exact(&mut piece).is_ok() { sleep(Duration::from_millis(25)) }
    }"#;
    let solver = r#"fn main() {
        match &*std::io::stdin().lines().next().unwrap().unwrap() {
            "read-slowly" => print!("{}", "x".repeat(3 << 20)),
            "sleep" => std::thread::sleep(std::time::Duration::from_millis(900)),
            _ => loop {},
        }
    }"#;
    let scratch = Scratch::new();
    scratch.problem("boj-1", "interactor = 'i.rs'\ntime-limit-ms = 500", solver);
    scratch.write("boj-1/i.rs", interactor);
    // Only 1 MiB may wait to be read, so the rest holds the solver up for longer than its limit.
    let rows = [
        ("read-slowly", "AC", ""),
        ("sleep", "TLE", "it was waiting"),
        ("spin", "TLE", "ran past 500 ms of CPU time"),
    ];
    for (name, ..) in rows {
        scratch.write(format!("testdata/boj-1/{name}.in"), name);
    }
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &rows);
}

#[test]
#[ignore = "waits out a limit of several seconds; .ci/run runs it"]
#[cfg(target_os = "linux")]
fn a_solver_may_run_a_mebibyte_ahead_in_each_direction() {
    let interactor = r#"fn main() {
        println!("{}", std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap());
        std::io::stdin().lines().for_each(|query| println!("{}", query.unwrap()));
    }"#;
    let solver = r#"fn main() {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        let count = lines.next().unwrap().parse().unwrap();
        print!("{}", format!("{:63}\n", 7).repeat(count));
        assert_eq!(lines.take(count).filter(|reply| reply.trim() == "7").count(), count);
    }"#;
    let scratch = Scratch::new();
    scratch.problem("boj-1", "interactor = 'i.rs'\ntime-limit-ms = 3000", solver);
    scratch.write("boj-1/i.rs", interactor);
    // The queries and the replies that wait come to 2 MiB, and to 4.
    scratch.write("testdata/boj-1/fits.in", "32768");
    scratch.write("testdata/boj-1/jams.in", "65536");
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert_rows(&report, &[("fits", "AC", ""), ("jams", "TLE", "both sides are blocked writing")]);
    assert!(!report.contains("flush"), "{report}");
}

/// The report on an interactor that speaks, computes for that long, and speaks again.
fn with_busy_interactor(seconds: &str) -> String {
    let interactor = r#"fn main() {
        let seconds = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        println!("wait");
        let start = std::time::Instant::now();
        while start.elapsed().as_secs_f64() < seconds.parse().unwrap() {}
        println!("done");
    }"#;
    let solver = "fn main() { assert_eq!(std::io::stdin().lines().take(2).count(), 2) }";
    let scratch = Scratch::new();
    scratch.problem("boj-1", "interactor = 'i.rs'\ntime-limit-ms = 500", solver);
    scratch.write("boj-1/i.rs", interactor);
    scratch.write("testdata/boj-1/busy.in", seconds);
    stdout(&scratch.judge(&["test"]))
}

#[test]
#[cfg(not(target_vendor = "apple"))] // Its work cannot be seen there.
#[ignore = "waits for three seconds; .ci/run runs it"]
fn cpu_time_of_an_interactor_is_never_the_solvers() {
    assert_rows(&with_busy_interactor("2.5"), &[("busy", "AC", "")]);
}

#[test]
#[ignore = "keeps a core busy for ten seconds; .ci/run runs it"]
fn cpu_time_past_an_interactors_own_limit_is_err() {
    assert_rows(&with_busy_interactor("inf"), &[("busy", "ERR", "the interactor took too long")]);
}

#[test]
fn each_side_runs_in_an_empty_folder_of_its_own() {
    let scratch = Scratch::new();
    let litter = r#"assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
        std::fs::write("output", "litter").unwrap();"#;
    let solver = format!("fn main() {{ std::io::stdin().lines().next(); {litter} }}");
    scratch.problem("boj-1", "interactor = 'i.rs'", &solver);
    scratch.write("boj-1/i.rs", format!("fn main() {{ {litter} println!() }}"));
    scratch.write("testdata/boj-1/a.in", "");
    scratch.write("testdata/boj-1/b.in", "");
    scratch.judge(&["test"]).success().stderr("");
}

#[test]
fn with_no_interactor_it_is_saved_and_replayed_but_never_ac() {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "interactive = true", "fn main() { print!(\"? 1\") }");
    scratch.problem("plain", "", "fn main() {}");
    scratch.write("testdata/plain/a.in", "");
    scratch.write("testdata/plain/a.out", "");
    let advice = contains("set `interactor`").and(contains("sample-1.out").not());
    scratch.judge(&["test", "1"]).code(1).stderr(advice);
    for answer in ["? 1", "? 2"] {
        scratch.case("a.out", "", answer);
        let report = stdout(&scratch.judge(&["test", "1"]).code(1));
        assert!(
            report.ends_with("(not judged: the problem is interactive, so set `interactor`)\n")
        );
        assert_eq!(row(&report, "a"), ("--".into(), String::new()));
        assert!(report.contains("verdict   -- "), "{report}");
        let total = "1 of 1 problems passed; 1 not judged\n";
        scratch.judge(&["test"]).success().stdout(contains(total));
    }
    scratch.judge(&["bundle", "--check"]).success();
    scratch.judge(&["stress", "1"]).code(2);
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "its CPU time is seen there only at the end")]
fn cpu_time_stops_a_solver_that_asks_for_ever() {
    let work = "let start = std::time::Instant::now(); while start.elapsed().as_millis() < 2 {}";
    let side = |first| {
        format!("fn main() {{ {first} for _ in std::io::stdin().lines() {{ {work} println!() }} }}")
    };
    let scratch = Scratch::new();
    scratch.problem("boj-1", "interactor = 'i.rs'\ntime-limit-ms = 200", &side("println!();"));
    scratch.write("boj-1/i.rs", side(""));
    scratch.write("testdata/boj-1/a.in", "");
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert_rows(&report, &[("a", "TLE", "ran past 200 ms of CPU time")]);
    // This is CPU time, which a busy machine does not stretch.
    let row = report.lines().find(|line| line.starts_with("  a ")).unwrap();
    let milliseconds: u32 = row.split_whitespace().nth(2).unwrap().parse().unwrap();
    assert!(milliseconds < 1000, "{report}");
}

#[test]
#[ignore = "waits out a limit of several seconds; .ci/run runs it"]
fn where_both_wait_neither_is_said_to_have_spoken() {
    let scratch = guessing();
    let waits = "fn main() { std::io::stdin().lines().next(); println!(\"too late\") }";
    scratch.write("boj-1/interactor.rs", waits);
    scratch.write("boj-1/src/main.rs", waits);
    let report = stdout(&scratch.judge(&["test"]).code(1));
    assert_rows(&report, &[("a", "TLE", "neither the solver nor the interactor spoke")]);
    assert!(!report.contains("too late"), "{report}");
}

/// The text of the file that a report names, with the path of that file.
fn kept_exchange(scratch: &Scratch, report: &str) -> (String, String) {
    let (_, path) = report.lines().find_map(|line| line.split_once("whole exchange: ")).unwrap();
    (scratch.read(path), path.into())
}

#[test]
fn a_failed_exchange_is_kept_whole_until_the_case_passes() {
    let scratch = guessing();
    let guess = |step| guess(&scratch, step, "out.flush().unwrap()");
    let (text, path) = kept_exchange(&scratch, &guess("low.min(high)"));
    let turns: String = (1..=10).map(|n| format!("solver:     {n}\ninteractor: >\n")).collect();
    assert!(text.starts_with(&turns) && !text.contains("cut"), "{text}");
    guess("(low + high) / 2");
    assert!(!scratch.path(path).exists());
}

#[test]
fn a_long_exchange_says_that_it_was_cut_under_cargo_test_too() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "talkative", "--interactor=i.rs", "--time-limit-ms=60000"]).success();
    let solver = r#"fn main() { print!("{}", "question\n".repeat(200_000)) }"#;
    scratch.write("talkative/src/main.rs", solver);
    let interactor = "fn main() { std::io::stdin().lines().count(); std::process::exit(1) }";
    scratch.write("talkative/i.rs", interactor);
    scratch.write("testdata/talkative/a.in", "");
    let check = |run: Assert| {
        let (text, _) = kept_exchange(&scratch, &stdout(&run.failure()));
        let (kept, last_line) = text.trim_end().rsplit_once('\n').unwrap();
        assert!(kept.starts_with("solver:     question\nsolver:     question\n"));
        assert!(kept.len().abs_diff(1 << 20) < 100 && last_line.contains("cut"), "{last_line}");
    };
    check(scratch.judge(&["test", "talkative"]));
    check(scratch.cargo(&["test", "-p", "talkative"]));
}

#[test]
fn run_takes_replies_but_not_the_name_of_an_interactors_case() {
    let scratch = guessing();
    guess(&scratch, "(low + high) / 2", "out.flush().unwrap()");
    let remedy = || contains("`cargo judge test boj-1 --case a`");
    scratch.judge(&["run", "1", "a"]).code(2).stdout("").stderr(remedy());
    let run = || {
        let mut judge = scratch.command(judge_program());
        judge.current_dir(scratch.path("boj-1")).arg("run");
        judge
    };
    run().arg("a").assert().code(2).stderr(remedy());

    scratch.write("boj-1/replies.txt", "=\n");
    run().arg("replies.txt").assert().success().stdout("500\n");
    run().write_stdin("=\n").assert().success().stdout("500\n");
}
