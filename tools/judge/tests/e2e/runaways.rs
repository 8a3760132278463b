//! Solvers that would hurt the machine, and the limits that only Linux enforces.

use crate::scratch::{Scratch, eventually, judge_program, row, stdout};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

/// Does what the first line of its input says. `family` leaves its process numbers in a file.
const RUNAWAY: &str = r#"
    use std::{hint::black_box, io::Write, os::unix::process::CommandExt};
    fn depth(n: u64) -> u64 { if n == 0 { 0 } else { let a = black_box([1u8; 1000]); depth(n - 1) + u64::from(black_box(&a)[9]) } }
    fn main() {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        match &*lines.next().unwrap() {
            "spin" => loop {},
            "stdout" => loop { std::io::stdout().write_all(&[b'\n'; 1 << 16]).unwrap() },
            "stderr" => loop { std::io::stderr().write_all(&[b'\n'; 1 << 16]).unwrap() },
            "allocate" => loop { black_box(vec![1u8; 1 << 20]).leak(); },
            "huge" => drop(black_box(vec![1u8; 1 << 60])),
            "recurse" => print!("{}", depth(u64::MAX)),
            "deep" => print!("{}", depth(40_000)),
            "abort" => std::process::abort(),
            "hold" => drop(black_box(vec![1u8; 40 << 20])),
            "reserve" => drop(black_box(vec![0u8; 200 << 20])),
            "spawn" => {
                let held = black_box(vec![1u8; 80 << 20]);
                (0..200).for_each(|_| drop(std::process::Command::new("true").status()));
                drop(black_box(held));
            }
            "environment" => print!("{}", std::env::var("RUST_MIN_STACK").unwrap_or_default()),
            "family" => {
                let child = std::process::Command::new("sleep").arg("600").process_group(0).spawn().unwrap();
                std::fs::write(lines.next().unwrap(), format!("{} {}\n", std::process::id(), child.id())).unwrap();
                while lines.next().is_some() { std::thread::sleep(std::time::Duration::MAX) }
            }
            _ => {}
        }
    }"#;

fn runaway(time_limit_ms: u32) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem(
        "boj-1",
        &format!("time-limit-ms = {time_limit_ms}\nmemory-limit-mb = 128"),
        RUNAWAY,
    );
    scratch
}

fn family(scratch: &Scratch) -> Vec<String> {
    let pids = eventually(|| {
        std::fs::read_to_string(scratch.path("pids")).ok().filter(|pids| pids.ends_with('\n'))
    });
    pids.split_whitespace().map(|pid| format!("/proc/{pid}")).collect()
}

fn are_gone(processes: &[String]) -> bool {
    !processes.iter().any(|path| std::fs::exists(path).unwrap())
}

#[test]
fn each_is_stopped_with_the_right_verdict() {
    let scratch = runaway(60_000);
    let verdicts = [
        ("stdout", "OLE"),
        ("stderr", "OLE"),
        ("allocate", "MLE"),
        ("huge", "MLE"),
        ("recurse", "MLE"),
        ("abort", "RE"),
        ("reserve", "AC"),
        ("deep", "AC"),
        ("spawn", "AC"),
        ("environment", "AC"),
    ];
    for (name, _) in verdicts {
        scratch.case(&format!("{name}.out"), name, if name == "deep" { "40000" } else { "" });
    }
    let run =
        scratch.command(judge_program()).arg("test").env("RUST_MIN_STACK", "99999999").assert();
    let report = stdout(&run.code(1));
    for (name, verdict) in verdicts {
        assert_eq!(row(&report, name).0, verdict, "{name} in:\n{report}");
    }
    assert!(row(&report, "abort").1.contains("SIGABRT"), "{report}");
}

#[test]
fn a_low_hard_limit_on_the_stack_is_named() {
    let scratch = runaway(60_000);
    scratch.case("deep.out", "deep", "40000");
    let run = scratch
        .command("sh")
        .args(["-c", "ulimit -s 8192 && exec \"$0\" test"])
        .arg(judge_program())
        .assert();
    let (verdict, reason) = row(&stdout(&run), "deep");
    assert!(verdict == "RE" && reason.contains("caps the stack at 8 MB"), "{reason}");
}

#[test]
fn the_judge_outlives_the_replacing_of_its_own_file() {
    let scratch = runaway(60_000);
    // The compiler runs before the solver does, so it can stand in for a `cargo test`.
    scratch.write("rustc", "#!/bin/sh\nrm -f \"$OWN\"\nexec rustc \"$@\"");
    let script = "cp \"$0\" judge && chmod +x rustc && OWN=$PWD/judge RUSTC=./rustc ./judge run 1";
    let mut shell = scratch.command("sh");
    shell.args(["-c", script]).arg(judge_program()).write_stdin("deep").assert().stdout("40000");
    assert!(!scratch.path("judge").exists());
}

#[test]
fn an_endless_loop_is_out_of_time() {
    let scratch = runaway(100);
    scratch.case("spin.out", "spin", "");
    assert_eq!(row(&stdout(&scratch.judge(&["test"]).code(1)), "spin").0, "TLE");
}

#[test]
fn peak_memory_is_the_solvers_own_however_large_the_case() {
    let scratch = runaway(60_000);
    let padding = " ".repeat(8 << 20);
    scratch.case("idle.out", &format!("idle\n{padding}"), &format!("x{padding}x"));
    scratch.case("hold.out", "hold", "");
    let report = stdout(&scratch.judge(&["test"]).code(1));
    let megabytes = |name| {
        let row = report.lines().find(|line| line.starts_with(name)).unwrap();
        row.split_whitespace().nth_back(1).unwrap().parse::<f64>().unwrap()
    };
    assert!(megabytes("  idle") < 5.0 && (40.0..45.0).contains(&megabytes("  hold")), "{report}");
}

#[test]
fn what_a_solver_starts_ends_with_it() {
    let scratch = runaway(60_000);
    scratch.case("family.out", &format!("family\n{}", scratch.path("pids").display()), "");
    scratch.judge(&["test"]).success();
    assert!(are_gone(&family(&scratch)));
}

#[test]
fn nothing_outlives_an_interrupted_judge() {
    for signal in ["INT", "KILL"] {
        let scratch = runaway(600_000);
        scratch.case(
            "family.out",
            &format!("family\n{}\nstay", scratch.path("pids").display()),
            "",
        );
        let temporary = tempfile::tempdir().unwrap();
        let mut judge = Command::new(judge_program());
        judge.arg("test").current_dir(scratch.path("")).env("TMPDIR", temporary.path());
        let mut judge = judge.stdout(Stdio::null()).process_group(0).spawn().unwrap();
        let family = family(&scratch);
        assert!(!are_gone(&family));

        // To the whole group, as a terminal sends Ctrl-C.
        let kill = format!("kill -{signal} -{}", judge.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let status = judge.wait().unwrap();
        eventually(|| are_gone(&family).then_some(()));
        if signal == "INT" {
            assert_eq!(
                (status.code(), temporary.path().read_dir().unwrap().count()),
                (Some(130), 0)
            );
        }
    }
}

#[test]
fn the_stack_is_named_when_it_has_taken_the_memory_and_only_then() {
    let main = r#"use std::{hint::black_box, thread::Builder};
        fn descend(n: u64) -> u64 {
            if black_box(n) == 0 { 0 } else { black_box([descend(n - 1); 9])[8] }
        }
        fn main() {
            let order = std::io::read_to_string(std::io::stdin()).unwrap();
            let work = || {
                let heap = if order.contains("vec") { 200 } else if order.contains("both") { 40 } else { 0 };
                let _held = black_box(vec![1u8; heap << 20]);
                descend(if order.contains("vec") { 1000 } else { u64::MAX })
            };
            if order.contains("thread") {
                let thread = Builder::new().stack_size(512 << 20);
                std::thread::scope(|scope| drop(thread.spawn_scoped(scope, work)));
            } else {
                work();
            }
        }"#;
    let scratch = Scratch::new();
    scratch.problem("boj-1", "time-limit-ms = 60000\nmemory-limit-mb = 64", main);
    // Alone, the recursion reaches the stack's end about when the judge sees the memory.
    let mut names = Vec::from_iter((0..8).map(|round| format!("alone-{round}")));
    names.extend(["both", "thread", "thread-both", "vec", "thread-vec"].map(String::from));
    for name in &names {
        scratch.case(&format!("{name}.out"), name, "");
    }
    let report = stdout(&scratch.judge(&["test"]).code(1));
    for name in &names {
        let (verdict, reason) = row(&report, name);
        let first_line = reason.lines().next().unwrap();
        assert_eq!(verdict, "MLE", "{report}");
        assert_eq!(first_line.contains("stack"), !name.contains("vec"), "{name} in:\n{report}");
    }
}
