//! A solver as a whole process. This program starts itself again to serve as the solver.

mod solvers;

use assert_cmd::assert::Assert;
use libtest_mimic::{Arguments, Trial};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{collection::vec, prelude::*, sample::select};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

const AS_SOLVER: &str = "--as-solver";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, flag, name, rest @ ..] = &arguments[..] {
        if flag == AS_SOLVER {
            solvers::run(name, rest);
            return ExitCode::SUCCESS;
        }
    }
    let tests: &[(&str, fn())] = &[
        ("a_refusal_follows_the_output_so_far", a_refusal_follows_the_output_so_far),
        ("a_failed_input_is_never_dropped", a_failed_input_is_never_dropped),
        ("the_short_reads_give_values_or_end", the_short_reads_give_values_or_end),
        ("a_second_reader_is_stopped", a_second_reader_is_stopped),
        ("each_reply_may_have_a_reader_of_its_own", each_reply_may_have_a_reader_of_its_own),
        ("a_stack_is_as_large_as_asked", a_stack_is_as_large_as_asked),
        ("all_output_keeps_its_order", all_output_keeps_its_order),
        ("no_ending_loses_output", no_ending_loses_output),
        ("a_dialogue_needs_no_flush", a_dialogue_needs_no_flush),
        ("output_waits_only_where_it_may", output_waits_only_where_it_may),
        ("any_mix_of_calls_keeps_its_order", any_mix_of_calls_keeps_its_order),
        ("a_closed_stdout_is_no_panic", a_closed_stdout_is_no_panic),
        #[cfg(target_os = "linux")]
        ("a_full_disk_is_an_error", a_full_disk_is_an_error),
        #[cfg(target_os = "linux")]
        ("a_terminal_needs_no_ctrl_d", a_terminal_needs_no_ctrl_d),
    ];
    let trials = tests.iter().map(|&(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    // A solver that waits for input it does not need would otherwise hang the run.
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(60));
        eprintln!("a solver is still waiting");
        std::process::exit(1);
    });
    // One at a time, or a child of one test could briefly hold another test's pipe open.
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, trials.collect()).exit_code()
}

fn solver(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(AS_SOLVER).args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Assert {
    assert_cmd::Command::from_std(solver(arguments)).write_stdin(input.as_ref()).assert()
}

fn a_refusal_follows_the_output_so_far() {
    run(&["two"], "1 2").success().stdout("1\n2\n");
    let refusal = "line 1: expected the end of input, found \"3\"\n";
    run(&["two"], "1 2 3").code(2).stdout("1\n2\n").stderr(refusal);
}

fn a_failed_input_is_never_dropped() {
    let refusal = |line| format!("line {line}: this is not UTF-8: save the input as UTF-8\n");
    run(&["careless"], "a\ncafe\n").success().stdout("1\n4\n");
    run(&["careless"], b"a\ncaf\xE9\nb\n").code(2).stdout("1\n").stderr(refusal(2));
    run(&["careless"], b"\xFF\xFEa\0\n\0").code(2).stdout("").stderr(refusal(1));
    if cfg!(target_os = "linux") {
        let folder = std::fs::File::open(".").unwrap();
        Assert::new(solver(&["careless"]).stdin(folder).output().unwrap()).code(1);
    }
}

fn the_short_reads_give_values_or_end() {
    let start = "[-1, 2]\n[['a'], ['b']]\n";
    let rest = "\" c d\" true\n[\"\", \"e\", \"\"] false\n";
    run(&["short"], "2\r\n-1 2\r\n2 1 a b \r\n c d\r\n\r\ne\r\n\r\n")
        .success()
        .stdout([start, rest].concat());
    for (input, refusal) in [
        (&b""[..], "line 2: expected a line, found the end of input\n"),
        (b"c\nd\n\xE9\n", "line 5: this is not UTF-8: save the input as UTF-8\n"),
    ] {
        let run = run(&["short"], [b"2 -1 2\n2 1 a b\n", input].concat()).code(2);
        assert_plain_refusal(&run, refusal);
        assert!(run.get_output().stdout.starts_with(start.as_bytes()));
    }
    let run = run(&["short"], "1\nx").code(2).stdout("");
    assert_plain_refusal(&run, "line 2: expected a valid i64, found \"x\"\n");
}

/// One more line follows the `refusal`, with the place of the read.
fn assert_plain_refusal(run: &Assert, refusal: &str) {
    let stderr = String::from_utf8_lossy(&run.get_output().stderr).replace('\\', "/");
    let place = stderr.strip_prefix(refusal).unwrap_or_else(|| panic!("{stderr}"));
    assert!(place.starts_with("in the read at ") && place.contains("solvers/mod.rs:"), "{place}");
    assert_eq!(place.lines().count(), 1);
}

const READERS: [&str; 4] = ["short", "thread", "kept", "new"];

fn a_second_reader_is_stopped() {
    for first in READERS {
        for second in READERS {
            let run = run(&["readers", first, second], "1 2\n");
            if first == second && ["short", "kept"].contains(&first) {
                run.success().stdout("1\n2\n");
            } else {
                let stderr = run.code(101).stdout("1\n").get_output().stderr.clone();
                assert!(String::from_utf8_lossy(&stderr).contains("use one reader"));
            }
        }
    }
}

fn each_reply_may_have_a_reader_of_its_own() {
    let arguments = [&["readers"][..], &READERS, &READERS].concat();
    for line_end in ["\n", " \r\n"] {
        let mut child = solver(&arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut echoes = BufReader::new(child.stdout.take().unwrap()).lines();
        for number in 1..arguments.len() {
            stdin.write_all(format!("{number}{line_end}").as_bytes()).unwrap();
            assert_eq!(echoes.next().unwrap().unwrap(), number.to_string());
        }
        assert!(child.wait().unwrap().success());
    }
}

fn a_stack_is_as_large_as_asked() {
    run(&["stack", "200"], "50000").success().stdout("depth 50000\n");
    run(&["stack", "20"], "50000").failure();
    run(&["stack", "1"], "x").code(2);
    // No system has that much, so the main thread serves.
    run(&["stack", &usize::MAX.to_string()], "1").success().stdout("depth 1\n");
}

fn all_output_keeps_its_order() {
    let expected = "before out 1\nthread\ndropped\n[inner outer]\n\n  7|0.50\nafter";
    run(&["order"], "").success().stdout(expected);
}

fn no_ending_loses_output() {
    for (ending, code) in [("return", 0), ("exit", 3), ("panic", 101)] {
        run(&["end"], ending).code(code).stdout("no line end");
    }
}

fn a_dialogue_needs_no_flush() {
    for reader in ["ours", "ours-unbuffered", "std", "std-in-run"] {
        let mut child = solver(&["ask", reader]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut questions = BufReader::new(child.stdout.take().unwrap()).lines();
        for number in 0..3 {
            assert_eq!(questions.next().unwrap().unwrap(), format!("? {number}"));
            writeln!(stdin, "{}", number + 1).unwrap();
        }
        assert!(child.wait().unwrap().success());
    }
}

/// The solver leaves by std's `exit`, which drops whatever waits.
fn output_waits_only_where_it_may() {
    for (place, printed) in [
        ("outside", "x\n"),
        ("before-reading", "x\n"),
        ("after-reading", ""),
        ("after-the-end", "x\n"),
        ("in-run", "out x\n"),
        ("after-an-inner-call", ""),
    ] {
        run(&["drop", place, "1"], "1").success().stdout(printed);
    }
    run(&["drop", "in-run", "0"], "1").success().stdout("");
    let printed = run(&["drop", "after-reading", "50000"], "1").get_output().stdout.len();
    assert_eq!(printed, 64 << 10);
}

fn any_mix_of_calls_keeps_its_order() {
    let length = prop_oneof![8 => 0..9usize, 1 => 30_000..70_000usize];
    let steps = vec((select(&solvers::STEPS[..]), length), 0..25);
    let config = Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let tested = TestRunner::new(config).run(&steps, |steps| {
        let mut script = String::new();
        let mut expected = String::new();
        for ((step, length), letter) in steps.into_iter().zip('a'..) {
            // The blanks make the reader go back to stdin.
            script += &format!("{step} {letter} {length}{}\n", " ".repeat(length));
            expected += &letter.to_string().repeat(length);
            if step.ends_with("ln") {
                expected.push('\n');
            }
        }
        let run = run(&["script"], script).success();
        prop_assert!(run.get_output().stdout == expected.as_bytes());
        Ok(())
    });
    tested.unwrap();
}

fn a_closed_stdout_is_no_panic() {
    for (name, input) in [("two", "1 2"), ("end", "return"), ("end", "exit"), ("end", "flood")] {
        let mut child = solver(&[name]).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Assert::new(child.wait_with_output().unwrap()).code(0).stderr("");
    }
}

#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for (name, input) in [("two", "1 2"), ("end", "return"), ("end", "exit"), ("end", "flood")] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let mut child = solver(&[name]).stdout(full).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}

#[cfg(target_os = "linux")]
fn a_terminal_needs_no_ctrl_d() {
    for (typed, code) in [("1\n2\n", 0), ("1\n2 3\n", 2)] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut keyboard = std::fs::File::from(terminal.master);
        keyboard.write_all(typed.as_bytes()).unwrap();
        let output = solver(&["two"]).stdin(terminal.slave).output().unwrap();
        assert_eq!(output.status.code(), Some(code));
    }
}
