//! `run` as a whole process. This program starts itself again to serve as the solver.

use libtest_mimic::{Arguments, Trial};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

const AS_SOLVER: &str = "--as-solver";
const WITH_STACK: &str = "--with-stack";

fn main() -> ExitCode {
    if let Some(megabytes) = std::env::args().skip_while(|argument| argument != WITH_STACK).nth(1) {
        // It is borrowed, to show that the closure need not be `'static`.
        let label = String::from("depth");
        shared_io::run_with_stack(megabytes.parse().unwrap(), |input, out| {
            writeln!(out, "{label} {}", descend(input.read()?))
        });
        return ExitCode::SUCCESS;
    }
    if std::env::args().any(|argument| argument == AS_SOLVER) {
        // The closure need not be `Send`.
        let name = std::rc::Rc::new("flushed");
        shared_io::run(move |input, out: &mut std::io::BufWriter<std::io::Stdout>| {
            // This would wait for ever if `out` held the lock on stdout.
            std::thread::spawn(|| print!("")).join().unwrap();
            writeln!(out, "{}", input.int(&name, 0..=9)?)?;
            out.flush()?;
            writeln!(out, "{}", input.int("buffered", 0..=9)?)?;
            input.finish()
        });
        return ExitCode::SUCCESS;
    }
    let tests: &[(&str, fn())] = &[
        ("a_refusal_drops_unflushed_output", a_refusal_drops_unflushed_output),
        ("a_stack_is_as_large_as_asked", a_stack_is_as_large_as_asked),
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

fn solver() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(AS_SOLVER).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn a_refusal_drops_unflushed_output() {
    let run = |input| assert_cmd::Command::from_std(solver()).write_stdin(input).assert();
    run("1 2").success().stdout("1\n2\n");
    run("1 2 3").code(2).stdout("1\n").stderr("line 1: expected the end of input, found \"3\"\n");
}

/// Takes a little over a kilobyte of stack for each level.
fn descend(levels: u32) -> u32 {
    let frame = [1u8; 1024];
    let below = if levels > 1 { descend(levels - 1) } else { 0 };
    below + u32::from(std::hint::black_box(&frame)[0])
}

fn a_stack_is_as_large_as_asked() {
    let run = |megabytes: usize, input| {
        let mut command = assert_cmd::Command::new(std::env::current_exe().unwrap());
        command.args([WITH_STACK, &megabytes.to_string()]).write_stdin(input).assert()
    };
    run(200, "50000").success().stdout("depth 50000\n");
    run(20, "50000").failure();
    run(1, "x").code(2);
    // No system has that much, so the main thread serves.
    run(usize::MAX, "1").success().stdout("depth 1\n");
}

fn a_closed_stdout_is_no_panic() {
    let mut child = solver().spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"1\n").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "1");
    stdin.write_all(b"2\n").unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let mut child = solver().stdout(full).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"1 2").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}

#[cfg(target_os = "linux")]
fn a_terminal_needs_no_ctrl_d() {
    for (typed, code) in [("1\n2\n", 0), ("1\n2 3\n", 2)] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut keyboard = std::fs::File::from(terminal.master);
        keyboard.write_all(typed.as_bytes()).unwrap();
        assert_eq!(solver().stdin(terminal.slave).output().unwrap().status.code(), Some(code));
    }
}
