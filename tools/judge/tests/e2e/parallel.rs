//! Several problems built side by side, with a script that stands in front of the compiler.

use crate::scratch::{Scratch, eventually, judge_program, stdout};
use assert_cmd::assert::Assert;
use predicates::str::contains;
use std::process::{Command, Stdio};
use std::{fs, thread};

const NAMES: [&str; 3] = ["a", "b", "c"];

/// Each solver fails if a build is under way. `script` runs in place of each build.
fn three_problems(script: &str) -> Scratch {
    let scratch = Scratch::new();
    let builds = scratch.path("builds");
    fs::create_dir(&builds).unwrap();
    let main =
        format!("fn main() {{ print!(\"{{}}\", std::fs::read_dir({builds:?}).unwrap().count()) }}");
    for name in NAMES {
        scratch.problem(name, "", &format!("{main} // {name}"));
        scratch.write(format!("testdata/{name}/1.in"), "");
        scratch.write(format!("testdata/{name}/1.out"), "0");
    }
    let root = scratch.path("");
    let start = format!("#!/bin/sh\n[ $1 = -vV ] && exec rustc -vV\nROOT='{}'", root.display());
    scratch.script("rustc", format!("{start}\ntouch \"$ROOT/builds/$$\"\n{script}"));
    scratch
}

fn judge_test(scratch: &Scratch) -> Command {
    let mut judge = Command::new(judge_program());
    judge.args(["test", "--rustc", "./rustc"]).args(NAMES).current_dir(scratch.path(""));
    judge.env("CARGO_TARGET_DIR", scratch.target());
    judge
}

/// The first build ends last, and is still reported first.
#[test]
fn builds_overlap_but_no_case_runs_beside_one() {
    let script = r#"if [ "$WANTED" -gt 1 ]; then
            touch "$ROOT/started-$$"
            while [ "$(ls "$ROOT" | grep -c started-)" -lt 2 ]; do sleep 0.02; done
            if grep -q '// a$' submission.rs; then
                until [ -e "$ROOT/c/submission.rs" ]; do sleep 0.02; done
                touch "$ROOT/a-waited"
            fi
        fi
        rustc "$@"
        rm "$ROOT/builds/$$""#;
    let scratch = three_problems(script);
    let mut judge = assert_cmd::Command::from_std(judge_test(&scratch));
    let cores = thread::available_parallelism().unwrap().get();
    judge.env("WANTED", cores.to_string());
    let report = stdout(&judge.timeout(std::time::Duration::from_secs(120)).assert().success());
    let verdicts: Vec<_> = report.lines().filter(|line| line.starts_with("verdict")).collect();
    assert_eq!(verdicts, NAMES.map(|name| format!("verdict   AC  {name}/submission.rs")));
    assert_eq!(scratch.path("a-waited").exists(), cores > 1);
}

#[test]
fn no_compiler_outlives_an_interrupted_judge() {
    let scratch = three_problems("exec sleep 600");
    scratch.judge(&["bundle", "c"]).success();
    let judge = judge_test(&scratch).stderr(Stdio::piped()).spawn().unwrap();
    let builds = || scratch.path("builds").read_dir().unwrap().flatten();
    eventually(|| builds().next());
    // To the judge alone, as if each compiler had started just after the terminal's signal.
    scratch.command("sh").args(["-c", &format!("kill -INT {}", judge.id())]).assert().success();
    let ended = Assert::new(judge.wait_with_output().unwrap());
    ended.code(130).stderr(contains("may not have been saved"));
    for build in builds() {
        let command_line = format!("/proc/{}/cmdline", build.file_name().display());
        eventually(|| fs::read(&command_line).unwrap_or_default().is_empty().then_some(()));
    }
}

#[test]
#[cfg(target_env = "gnu")]
fn a_file_system_with_no_locks_builds_one_at_a_time() {
    let script =
        r#"sleep 0.1; [ "$(ls "$ROOT/builds")" = $$ ] && rustc "$@" && rm "$ROOT/builds/$$""#;
    let scratch = three_problems(script);
    let no_locks = r#"extern "C" { fn __errno_location() -> *mut i32; }
        #[no_mangle] unsafe extern "C" fn flock() -> i32 { *__errno_location() = 37; -1 }"#;
    crate::scratch::rustc(no_locks, &scratch.target(), &["--crate-type=cdylib", "-ono-locks.so"]);
    let mut judge = assert_cmd::Command::from_std(judge_test(&scratch));
    judge.env("LD_PRELOAD", scratch.target().join("no-locks.so"));
    judge.assert().success().stdout(contains("3 of 3 problems passed"));
}
