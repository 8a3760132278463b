//! A file that compiles here, and is unfit to submit.

use crate::libraries::MAIN;
use crate::scratch::{Scratch, assert_rows, stderr, stdout};
use predicates::{prelude::*, str::contains};

const SAVED: &str = "boj-1/submission.rs";

/// Its `submission.rs` is fit, and one case of its two has an answer.
fn on_codeforces() -> Scratch {
    let scratch = Scratch::new();
    let keys = "site = 'codeforces'\n[dependencies]\nshared-io.workspace = true";
    scratch.problem("boj-1", keys, "fn main() {}");
    scratch.write("sites.toml", "[codeforces]\nos = 'windows'\nsource-limit-kib = 32");
    scratch.case("a.out", "", "");
    scratch.write("testdata/boj-1/new.in", "");
    scratch.judge(&["bundle"]).success();
    scratch
}

#[test]
fn every_cause_has_one_behaviour() {
    let scratch = on_codeforces();
    scratch.write("nothing.rs", "fn main() {}");
    let stress = ["stress", "--runs=1", "--generator=nothing.rs", "--brute=nothing.rs"];
    let after_out = |rest| {
        let start = "use std::io::Write; fn main() { shared_io::run(|input, out| { writeln!(out)?;";
        format!("{start}\nif input.has_more()? {{ {rest} }} Ok(()) }}) }}")
    };
    let mut causes = vec![
        (format!("fn main() {{}} // {}", "x".repeat(40_000)), "past the 32 KiB"),
        (after_out("println!()"), "src/main.rs:2: std's `println!` overtakes"),
        (after_out("std::process::exit(0)"), "src/main.rs:2: `process::exit` drops"),
    ];
    if cfg!(unix) {
        let main = "fn main() {\nstd::os::unix::process::parent_id(); }";
        causes.push((main.into(), "src/main.rs:2: the site compiles on Windows"));
    }
    for (main, cause) in causes {
        scratch.write(MAIN, main);
        let before = scratch.snapshot();
        let report = stdout(&scratch.judge(&["test", "--case=a"]).code(1));
        assert_rows(&report, &[("a", "AC", "")]);
        let verdict = report.lines().last().unwrap();
        assert!(report.contains(cause) && verdict.contains("CE "), "{report}");
        assert!(verdict.contains("not saved: the file holds an older program"), "{report}");
        for command in [&["bundle"][..], &["bundle", "--stdout"], &["bundle", "--check"]] {
            assert!(stderr(&scratch.judge(command).code(1).stdout("")).contains(cause));
        }
        for (command, code) in [(&["run"][..], 0), (&stress, 0), (&["record"], 1)] {
            let said = stderr(&scratch.judge(command).code(code));
            assert!(said.contains(cause) && said.contains("submission.rs was not saved"), "{said}");
        }
        assert!(stdout(&scratch.judge(&stress)).ends_with("was not saved)\n"));
        assert!(scratch.snapshot() == before, "{cause}");
    }
}

#[test]
fn only_what_compiles_with_the_sites_own_flags_is_saved() {
    let scratch = on_codeforces();
    let saved = scratch.read(SAVED);
    for (main, flag) in [
        ("#[cfg(debug_assertions)] fn f() {} fn main() { f() }", "--debug"),
        ("fn main() { if let Some(n) = Some(1) && n > 0 {} }", "--edition=2024"),
    ] {
        scratch.write(MAIN, main);
        let run = scratch.judge(&["test", "--case=a", flag]).code(1);
        run.stdout(contains("not compile with the site's flags").and(contains("verdict   CE")));
        assert_eq!(scratch.read(SAVED), saved);
    }
    scratch.write(MAIN, "fn main() {} // fit");
    scratch.judge(&["test", "--case=a", "--debug"]).success();
    assert!(scratch.read(SAVED).contains("// fit"));
    let run = scratch.judge(&["test", "--case=a", "--edition=2024"]).success();
    run.stdout(contains("in edition 2024, not 2021)"));
}

#[test]
fn the_last_line_after_a_compile_error_says_what_the_file_holds() {
    let scratch = on_codeforces();
    scratch.write(MAIN, "fn main() { broken }");
    let note = format!("note: {SAVED} was not saved");
    assert_eq!(stderr(&scratch.judge(&["test"])), format!("{note}, and holds an older program\n"));
    std::fs::remove_file(scratch.path(SAVED)).unwrap();
    assert_eq!(stderr(&scratch.judge(&["test"])), format!("{note}\n"));
}
