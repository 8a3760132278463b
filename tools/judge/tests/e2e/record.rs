//! `cargo judge record`.

use crate::scratch::{Scratch, assert_rows, row, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use proptest::{collection::vec, sample::select};
use std::collections::BTreeMap;

/// Multiplies a number by `FACTOR`, unless its input is an order.
const MULTIPLY: &str = r#"fn main() {
    match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "crash" => { println!("half"); panic!("boom") }
        "refuse" => std::process::exit(2),
        "flood" => loop { print!("{}", "y".repeat(99999)) },
        number => println!("{}", number.parse::<i32>().unwrap() * FACTOR),
    } }"#;

fn multiplying(factor: &str, keys: &str) -> Scratch {
    let scratch = Scratch::new();
    let keys = format!("time-limit-ms = 60000\n{keys}");
    scratch.problem("boj-1", &keys, &MULTIPLY.replace("FACTOR", factor));
    scratch
}

fn answer(scratch: &Scratch, file: &str) -> String {
    scratch.read(&format!("testdata/boj-1/{file}"))
}

#[test]
fn it_writes_the_missing_answers_of_runs_that_ended_well() {
    let scratch = multiplying("2", "");
    scratch.case("old.out", "1", "2");
    scratch.write("testdata/boj-1/new.in", "2");
    scratch.write("testdata/boj-1/in/other.in", "3");
    for order in ["crash", "refuse", "flood"] {
        scratch.write(format!("testdata/boj-1/{order}.in"), order);
    }
    scratch.judge(&["test", "--case", "new"]).code(1).stdout(contains("cargo judge record"));

    let report = stdout(&scratch.judge(&["record", "1"]).code(1));
    assert!(report.contains("wrote testdata/boj-1/new.out\n"), "{report}");
    assert!(report.ends_with("2 written, 3 failed\n"), "{report}");
    let rows = [("crash", "RE", "src/main.rs:3"), ("refuse", "RE", ": 2"), ("flood", "OLE", "")];
    assert_rows(&report, &rows);
    for (name, ..) in rows {
        assert!(!scratch.path(format!("testdata/boj-1/{name}.out")).exists());
    }
    let answers = ["old.out", "new.out", "out/other.out"].map(|file| answer(&scratch, file));
    assert_eq!(answers, ["2", "4\n", "6\n"]);
}

#[test]
fn nothing_comes_from_a_program_that_fails_a_known_answer() {
    let scratch = multiplying("3", "");
    scratch.write("boj-1/slow.rs", MULTIPLY.replace("FACTOR", "3"));
    scratch.case("secret/01.out", "21", "42");
    scratch.write("testdata/boj-1/new.in", "2");
    scratch.judge(&["bundle"]).success();
    let is_refused = |flags: &[&str], case| {
        let before = scratch.snapshot();
        let report = stdout(&scratch.judge(&[&["record"], flags].concat()).code(1));
        assert_rows(&report, &[(case, "WA", "")]);
        assert!(scratch.snapshot() == before, "{flags:?}");
    };
    is_refused(&[], "secret/01");
    is_refused(&["--case=new"], "secret/01");
    scratch.case("sample-1.out", "2", "4");
    for flags in [&["--overwrite"][..], &["--overwrite", "--case=01"], &["--brute=slow.rs"]] {
        is_refused(flags, "sample-1");
    }
}

#[test]
fn a_protected_name_gets_no_answer_unless_it_is_asked_for() {
    let scratch = multiplying("3", "");
    scratch.write("testdata/boj-1/sample-1.in", "2");
    for flags in [&["record"][..], &["record", "--overwrite", "--case=1"]] {
        scratch.judge(flags).success().stdout(contains("1 left"));
        assert!(!scratch.path("testdata/boj-1/sample-1.out").exists());
    }
    scratch.judge(&["record", "--case=sample-1"]).success();
    assert_eq!(answer(&scratch, "sample-1.out"), "6\n");
}

#[test]
fn overwrite_replaces_what_fails_and_keeps_the_old_answer() {
    let scratch = multiplying("3", "");
    scratch.case("changed.out", "1", "2");
    scratch.case("same.out", "0", "0 \r\n");
    scratch.case("sample-1.out", "2", "6");
    scratch.case("bad.err", "5", "no good");
    let run = scratch.judge(&["record", "--overwrite"]).success();
    let report = stdout(&run.stdout(contains("was: 2").and(contains("now: 3"))));
    let files = ["changed.out", "same.out", "sample-1.out", "bad.err"];
    assert_eq!(files.map(|file| answer(&scratch, file)), ["3\n", "0 \r\n", "6", "no good"]);

    scratch.case("changed.out", "1", "9");
    scratch.judge(&["record", "--overwrite"]).success();
    let (_, backup) = report.lines().find_map(|line| line.split_once("kept as ")).unwrap();
    assert_eq!(scratch.read(backup), "2");

    scratch.case("sample-1.out", "2", "4");
    scratch.case("sample-10.out", "2", "4");
    scratch.judge(&["record", "--overwrite", "--case=sample-1"]).success();
    assert_eq!(["sample-1.out", "sample-10.out"].map(|file| answer(&scratch, file)), ["6\n", "4"]);
    scratch.write("testdata/boj-1/sample-3.in", "3");
    scratch.judge(&["record", "--overwrite", "--case=sample"]).success();
    assert_eq!(["sample-3.out", "sample-10.out"].map(|it| answer(&scratch, it)), ["9\n", "6\n"]);
    scratch.judge(&["record", "--case", "none"]).code(2);
}

#[test]
fn a_compile_error_writes_nothing_and_a_brute_force_needs_no_solver() {
    let scratch = multiplying("\"\"", "");
    scratch.case("old.out", "1", "2");
    scratch.write("testdata/boj-1/new.in", "2");
    scratch.write("boj-1/slow.rs", MULTIPLY.replace("FACTOR", "10"));
    let before = scratch.snapshot();
    scratch.judge(&["record", "--overwrite"]).code(1).stdout(contains("CE "));
    assert_eq!(scratch.snapshot(), before);

    scratch.judge(&["record", "--brute", "slow.rs"]).success();
    assert_eq!(answer(&scratch, "new.out"), "20\n");

    scratch.write("boj-1/src/main.rs", "fn main() {}");
    scratch.judge(&["bundle"]).success();
    scratch.judge(&["record", "--brute", "slow.rs"]).success().stderr("");
}

#[test]
fn what_the_checker_rejects_is_not_written() {
    let scratch = multiplying("1", "checker = 'even.rs'");
    let checker = "fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit(output.trim().parse::<i32>().unwrap() % 2) }";
    scratch.write("boj-1/even.rs", checker);
    scratch.write("testdata/boj-1/even.in", "4");
    scratch.write("testdata/boj-1/odd.in", "5");
    scratch.case("other.out", "6", "8");
    let report = stdout(&scratch.judge(&["record", "--overwrite"]).code(1));
    assert_rows(&report, &[("odd", "WA", "the checker says")]);
    assert_eq!(["even.out", "other.out"].map(|file| answer(&scratch, file)), ["4\n", "8"]);
    assert!(!scratch.path("testdata/boj-1/odd.out").exists());
}

#[test]
fn an_interactive_problem_is_refused() {
    let scratch = multiplying("1", "interactor = 'i.rs'");
    scratch.judge(&["record"]).code(2).stderr(contains("an interactive problem"));
}

#[test]
fn an_answer_on_which_the_checker_breaks_is_err_and_stays() {
    let scratch = multiplying("2", "checker = 'check.rs'");
    let checker = "fn main() {
        let answer = std::fs::read_to_string(std::env::args().nth(3).unwrap()).unwrap();
        std::process::exit(if answer.trim() == \"true\" { 3 } else { 0 }) }";
    scratch.write("boj-1/check.rs", checker);
    scratch.case("a.out", "1", "true");
    let report = stdout(&scratch.judge(&["record", "--overwrite"]).code(1));
    assert_rows(&report, &[("a", "ERR", "the checker failed")]);
    assert_eq!(answer(&scratch, "a.out"), "true");
}

#[test]
fn an_answer_that_is_read_only_or_saved_during_the_run_stays() {
    let scratch = Scratch::new();
    let saves_an_answer = "fn main() {
        let _ = std::fs::write(std::io::read_to_string(std::io::stdin()).unwrap(), \"mine\");
        print!(\"wrong\") }";
    scratch.problem("boj-1", "time-limit-ms = 60000", saves_an_answer);
    let path = |file| scratch.path("testdata/boj-1").join(file);
    scratch.write("testdata/boj-1/new.in", path("new.out").to_str().unwrap());
    scratch.case("old.out", path("old.out").to_str().unwrap(), "old");
    scratch.case("locked.out", "", "mine");
    let mut permissions = path("locked.out").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path("locked.out"), permissions).unwrap();

    let run = scratch.judge(&["record", "--overwrite"]).success().stdout(contains("3 left"));
    run.stderr(
        contains("locked.out: it is read-only").and(contains("new.out: something else saved it")),
    );
    for file in ["new.out", "old.out", "locked.out"] {
        assert_eq!(answer(&scratch, file), "mine");
    }
}

#[test]
fn samples_by_any_name_and_counterexamples_stay_unless_the_text_asks_for_them() {
    let scratch = multiplying("3", "");
    let protected = [
        "stress-1",
        "sample/1",
        "example_01",
        "00_sample_01",
        "sample1",
        "Sample-1",
        "Examples/a/1",
    ];
    for name in protected.iter().chain(&["large-1"]) {
        scratch.case(&format!("{name}.out"), "1", "2");
    }
    for flags in [&["--case=1"][..], &[]] {
        let mut run = scratch.judge(&[&["record", "--overwrite"], flags].concat()).code(1);
        for name in protected.iter().chain(&["large-1"]) {
            assert_eq!(answer(&scratch, &format!("{name}.out")), "2");
        }
        for name in protected {
            run = run.stdout(contains(format!("  {name}  WA")));
        }
    }
    for (text, name) in [("stress", "stress-1"), ("Sample-1", "Sample-1"), ("sample", "sample/1")] {
        scratch.judge(&["record", "--overwrite", "--case", text]).success();
        assert_eq!(answer(&scratch, &format!("{name}.out")), "3\n");
    }
}

#[test]
#[cfg(unix)]
fn a_linked_answer_is_replaced_behind_its_link_unless_that_is_a_sample() {
    let scratch = multiplying("3", "");
    for (name, target) in [("a", "data/large.ans"), ("b", "data/sample.ans")] {
        scratch.write(target, "2");
        scratch.write(format!("testdata/boj-1/{name}.in"), "1");
        let link = scratch.path(format!("testdata/boj-1/{name}.out"));
        std::os::unix::fs::symlink(format!("../../{target}"), link).unwrap();
    }
    scratch.judge(&["record", "--overwrite"]).code(1);
    scratch.write("testdata/boj-1/b.in", "0");
    scratch.write("data/sample.ans", "0");
    scratch.judge(&["record", "--overwrite"]).success();
    assert_eq!([scratch.read("data/large.ans"), scratch.read("data/sample.ans")], ["3\n", "0"]);
    assert!(scratch.path("testdata/boj-1/a.out").is_symlink());
}

#[test]
#[cfg(unix)]
fn a_linked_folder_of_samples_stays_too() {
    for link in ["testdata/boj-1", "testdata/boj-1/official"] {
        let scratch = multiplying("3", "");
        scratch.write("data/sample/1.in", "1");
        scratch.write("data/sample/1.out", "2");
        std::fs::create_dir_all(scratch.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(scratch.path("data/sample"), scratch.path(link)).unwrap();
        scratch.judge(&["record", "--overwrite"]).code(1);
        assert_eq!(scratch.read("data/sample/1.out"), "2");
    }
}

#[test]
fn in_any_folder_only_the_out_or_ans_of_an_in_changes() {
    const FOLDERS: [&str; 5] = ["", "", "in/", "out/", "tests/"];
    // Each folder has its own number for `#`, so that its stray files stop no other's recording.
    const STEMS: [&str; 7] = ["a#", "#", "vip#-in", "vip#-out", "input#", "output#", "ok#"];
    const ENDINGS: [&str; 13] = [
        ".in", ".in", ".IN", ".out", ".ans", ".sol", ".stdin", ".in.txt", ".txt", "", ".a",
        ".in.1a", ".out.1a",
    ];
    let folder = vec((select(&FOLDERS), select(&STEMS), select(&ENDINGS)), 2..16);
    let folders = vec(folder, 150).new_tree(&mut TestRunner::deterministic()).unwrap().current();

    // Each file holds its own path, so that a new answer tells which input it came from.
    let scratch = Scratch::new();
    let echo = "fn main() {
        print!(\"from {}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";
    scratch.problem("boj-1", "time-limit-ms = 60000", echo);
    for (number, files) in folders.into_iter().enumerate() {
        for (folder, stem, ending) in files {
            let path = format!("testdata/boj-1/#/{folder}{stem}{ending}");
            let path = path.replace('#', &(number + 100).to_string());
            scratch.write(&path, &path);
        }
    }
    scratch.judge(&["bundle"]).success();
    let before: BTreeMap<_, _> = scratch.snapshot().into_iter().collect();
    let run = scratch.judge(&["record", "--overwrite"]);
    run.stdout(contains("replaced testdata").and(contains("wrote testdata")));

    let after: BTreeMap<_, _> = scratch.snapshot().into_iter().collect();
    assert!(before.keys().all(|path| after.contains_key(path)));
    for (path, bytes) in after.iter().filter(|(path, bytes)| before.get(*path) != Some(bytes)) {
        let Some(bytes) = bytes else { continue };
        let text = String::from_utf8_lossy(bytes).to_lowercase();
        let is_answer = path.extension().is_some_and(|it| it == "out" || it == "ans");
        assert!(is_answer && text.ends_with(".in"), "{path:?} was written {text}");
    }
}

#[test]
fn another_layout_is_judged_but_never_written_and_no_message_advises_record() {
    let scratch = multiplying("2", "");
    for file in ["in/point_in.txt", "in/point_out.txt", "out/point_out.txt", "a.in", "a.sol"] {
        scratch.write(format!("testdata/boj-1/{file}"), "1");
    }
    for file in ["input7.txt", "expected_output7.txt"] {
        scratch.write(format!("testdata/boj-1/{file}"), "1");
    }
    let run = scratch.judge(&["test"]).code(1).stdout(contains("record").not());
    let rows = [
        ("point_in", "ERR", "add out/point_in.txt"),
        ("point_out", "WA", ""),
        ("input7", "ERR", "if expected_output7.txt is the answer, rename it to output7.txt"),
    ];
    assert_rows(&stdout(&run), &rows);

    let before = scratch.snapshot();
    scratch.judge(&["record"]).code(1).stderr(contains("--overwrite").not());
    let run = scratch.judge(&["record", "--overwrite"]).stdout(contains("4 left"));
    run.stderr(contains("--case").not());
    scratch.judge(&["record", "--overwrite", "--case=input7"]).stdout(contains("1 left"));
    assert!(scratch.snapshot() == before);
}

#[test]
#[cfg(unix)]
fn no_link_lets_another_kind_of_file_be_replaced() {
    // The last answer is the input of `in/b.out`, which twin folders make a case.
    for target in ["a.in", "notes.txt", "in/b.out"] {
        let scratch = multiplying("2", "");
        for file in ["a.in", "notes.txt", "in/b.out", "out/b.out"] {
            scratch.write(format!("testdata/boj-1/{file}"), "1");
        }
        std::os::unix::fs::symlink(target, scratch.path("testdata/boj-1/a.out")).unwrap();
        scratch.judge(&["record", "--overwrite"]).success().stderr(contains("delete the link"));
        assert_eq!(answer(&scratch, target), "1");
    }
}

#[test]
fn no_answer_is_written_beside_an_unknown_file_that_is_named_after_the_input() {
    let scratch = multiplying("2", "");
    for file in ["t1.in", "t1_expected.txt", "t2.in", "t2.key", "t3.in", "t3.md", "t30.key"] {
        scratch.write(format!("testdata/boj-1/{file}"), "1");
    }
    scratch.write("testdata/boj-1/notes.txt", "");
    let report = stdout(&scratch.judge(&["test"]).code(1));
    let rows = [("t1", "ERR", "t1_expected.txt"), ("t2", "ERR", "t2.key"), ("t3", "ERR", "record")];
    assert_rows(&report, &rows);
    assert!(!row(&report, "t1").1.contains("record"), "{report}");
    let run = scratch.judge(&["record"]).success().stderr(contains("t1_expected.txt"));
    run.stdout(contains("t3.out").and(contains("1 written, 2 left")));
    assert!(!scratch.path("testdata/boj-1/t1.out").exists());
    scratch.judge(&["record", "--case=t1"]).success();
    assert_eq!(answer(&scratch, "t1.out"), "2\n");
}

#[test]
fn an_answer_with_no_input_stops_the_recording_only_if_its_input_may_be_there() {
    let scratch = multiplying("2", "");
    for file in ["t1.in", "t10.out", "SUM.INP", "SUM.OUT", "001.dat", "001.ans"] {
        scratch.write(format!("testdata/boj-1/{file}"), "1");
    }
    let rows = [
        ("SUM", "ERR", "if SUM.INP is the input, rename it to SUM.in"),
        ("001", "ERR", "if 001.dat is the input, rename it to 001.in"),
    ];
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &rows);
    let run = scratch.judge(&["record"]).code(1).stderr(contains("mend the program").not());
    assert_rows(&stdout(&run), &rows);
    assert!(!scratch.path("testdata/boj-1/t1.out").exists());

    for file in ["SUM.OUT", "001.ans"] {
        std::fs::remove_file(scratch.path("testdata/boj-1").join(file)).unwrap();
    }
    assert_rows(&stdout(&scratch.judge(&["record"]).code(1)), &[("t10", "ERR", "add t10.in")]);
    assert_eq!(answer(&scratch, "t1.out"), "2\n");
}
