//! `cargo judge new`, and `cargo test` on what it makes.

use crate::scratch::Scratch;
use judge_core::settings::{Compare, Protocol, Settings};
use predicates::{prelude::*, str::contains};

const AWKWARD_TITLE: &str = "\"낚시왕\" '''\\n\r\n*/ {{name}}\t\u{202e}\x1b[0m\n[package]\n";

/// What `new` writes where it is told nothing.
fn usual() -> Settings {
    Settings { time_limit_ms: Some(2000), memory_limit_mb: Some(256), ..Settings::default() }
}

#[test]
fn from_an_empty_folder_to_a_verdict() {
    let scratch = Scratch::with_template();
    let made =
        scratch.judge(&["new", "abc-third", "--tolerance", "1e-3", "--title", AWKWARD_TITLE]);
    made.success().stdout(contains("cargo judge test abc-third"));
    let test = || scratch.cargo(&["test", "-p", "abc-third"]);
    test().failure().stdout(contains("sample-1.in").and(contains("sample-1.out")));

    let main = "fn main() { shared_io::run(|input, _| Ok(println!(\"{}\", input.parse::<f64>(\"x\")? / 3.0))) }";
    scratch.write("abc-third/src/main.rs", main);
    let write = |name: &str, text| scratch.write(format!("testdata/abc-third/{name}"), text);
    write("one.in", "1");
    write("one.out", "0.333");
    test().success().stdout(contains("test golden::one ... ok"));
    scratch.judge(&["test", "abc-third"]).success();

    for (name, text) in [
        ("wrong.in", "3"),
        ("wrong.out", "1.01"),
        ("alone.in", "3"),
        ("answered.in", "3"),
        ("answered.err", "x must"),
        ("reworded.in", "y"),
        ("reworded.err", "other words"),
        ("refused.in", "y"),
        ("refused.out", ""),
    ] {
        write(name, text);
    }
    let before = scratch.snapshot();
    let mut run = test().failure().stdout(contains("1 passed; 5 failed"));
    for reason in [
        "expected: 1.01\nactual:   1\n",
        "add alone.out",
        "with exit code 2",
        "expected: other words",
        "RE exit",
    ] {
        run = run.stdout(contains(reason));
    }
    assert_eq!(scratch.snapshot(), before);
}

#[test]
#[ignore = "needs rustfmt and clippy; .ci/run runs it"]
fn a_new_crate_is_clean() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "7001", "--title", AWKWARD_TITLE]).success();
    scratch.cargo(&["fmt", "-p", "boj-7001", "--check"]).success();
    scratch.cargo(&["clippy", "-p", "boj-7001", "--all-targets", "--", "-D", "warnings"]).success();
}

#[test]
fn settings_are_stored_as_given() {
    let scratch = Scratch::with_template();
    let manifest = scratch.read("Cargo.toml");
    let stored = |name: &str| Settings::read(&scratch.path(name).join("Cargo.toml")).unwrap();
    scratch.judge(&["new", "2"]).success();
    assert_eq!(stored("boj-2"), Settings { site: Some("boj".into()), ..usual() });
    assert!(scratch.path("testdata/boj-2").is_dir());

    let limits = ["--time-limit-ms", "500", "--memory-limit-mb", "8", "--tolerance", "0.5"];
    scratch
        .judge(&[&["new", "3", "--title", AWKWARD_TITLE, "--url", "a\"b"], &limits[..]].concat())
        .success();
    let expected = Settings {
        title: Some(AWKWARD_TITLE.into()),
        url: Some("a\"b".into()),
        site: Some("boj".into()),
        time_limit_ms: Some(500),
        memory_limit_mb: Some(8),
        tolerance: Some(0.5),
        ..usual()
    };
    assert_eq!(stored("boj-3"), expected);
    assert_eq!(scratch.read("Cargo.toml"), manifest);
}

#[test]
fn a_wrong_call_changes_nothing() {
    let scratch = Scratch::with_template();
    scratch.write("notes/mine.txt", "mine");
    let before = scratch.snapshot();
    let names = [
        "1",
        "boj_1",
        "notes",
        "",
        "../up",
        "a b",
        "1a",
        "BOJ-1",
        "한",
        "fn",
        "std",
        "deps",
        "target",
        "nul",
        "itertools",
    ];
    for name in names {
        scratch.judge(&["new", name]).code(2).stderr(contains("cannot name a new problem"));
    }
    scratch.judge(&["new", "2", "fn"]).code(2);
    scratch.judge(&["new", "2", "boj-2"]).code(2);
    scratch.judge(&["new", "2", "3", "--title", "One"]).code(2);
    for flag in [
        "--site=moon",
        "--time-limit-ms=0",
        "--memory-limit-mb=x",
        "--tolerance=NaN",
        "--tolerance=-1",
        "--tolerance=1",
    ] {
        scratch.judge(&["new", "2", flag]).code(2);
    }
    assert_eq!(scratch.snapshot(), before);
}

#[test]
fn it_is_all_or_nothing() {
    for (path, text) in [
        ("testdata", "a file in the folder's way"),
        ("template/Cargo.toml.tmpl", "[not toml"),
        ("template/Cargo.toml.tmpl", "[package]\nname = '{{name}}'\nedition = '1999'"),
    ] {
        let scratch = Scratch::with_template();
        scratch.write(path, text);
        let before = scratch.snapshot();
        scratch.judge(&["new", "2"]).code(1);
        scratch.judge(&["new", "abc"]).code(1);
        assert_eq!(scratch.snapshot(), before, "{text}");
    }
}

#[test]
fn it_uses_the_users_template_and_keeps_their_cases() {
    let scratch = Scratch::with_template();
    scratch.write("template/NOTES.md.tmpl", "{{name}}: {{title}}");
    scratch.write("testdata/boj-2/mine.in", "mine");
    scratch.judge(&["new", "2", "--title", "A\n+ B"]).success();
    assert_eq!(scratch.read("boj-2/NOTES.md"), "boj-2: A + B");
    assert_eq!(scratch.read("testdata/boj-2/mine.in"), "mine");
}

#[test]
fn several_at_once_by_url_or_name() {
    let scratch = Scratch::with_template();
    let template = scratch.read("template/Cargo.toml.tmpl");
    scratch.write(
        "template/Cargo.toml.tmpl",
        template.replace("judge]", "judge]\ntime-limit-ms = 3000"),
    );
    let [atcoder, kattis] = [
        "https://atcoder.jp/contests/abc300/tasks/abc300_a",
        "https://open.kattis.com/problems/hello",
    ];
    let others = ["https://example.org/a_b", "https://example.org/a-b", "CF-1A"];
    scratch.judge(&[&["new", atcoder, kattis], &others[..]].concat()).success();

    let stored = |name: &str| Settings::read(&scratch.path(name).join("Cargo.toml")).unwrap();
    let expected = Settings {
        url: Some(kattis.into()),
        site: Some("kattis".into()),
        time_limit_ms: Some(3000),
        memory_limit_mb: Some(1024),
        compare: Some(Compare::Tokens),
        ignore_case: Some(true),
        protocol: Some(Protocol::Kattis),
        ..usual()
    };
    assert_eq!(stored("kattis-hello"), expected);
    assert_eq!(stored("example-a-b-2").url.unwrap(), others[1]);
    assert!(scratch.read("abc300-a/Cargo.toml").contains("edition = \"2024\""));
    scratch.judge(&["bundle", "CF-1A", "abc300-a"]).success().stderr(contains("warning").not());
    scratch.write("template/Cargo.toml.tmpl", template);
    scratch.judge(&["new", "https://judge.yosupo.jp/problem/many_aplusb", "4949"]).success();
    let yosupo = stored("yosupo-many-aplusb");
    assert_eq!((yosupo.time_limit_ms(), yosupo.memory_limit_mb()), (5000, 1024));
    assert_eq!(stored("boj-4949").site.unwrap(), "boj");
    scratch.judge(&["bundle", "many_aplusb"]).success();
    scratch.judge(&["new", kattis]).code(2).stderr(contains("here already, as kattis-hello"));
}

#[test]
fn a_workspace_that_lists_its_members_gains_the_new_one() {
    let scratch = Scratch::with_template();
    scratch.edit("Cargo.toml", "*/src/..", "boj-*");
    scratch.judge(&["new", "abc"]).success();
    assert!(scratch.read("Cargo.toml").contains(r#"members = ["boj-*", "templat[e]", "abc"]"#));
}

#[test]
fn folders_may_come_and_go_by_hand() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "daring"]).success();
    scratch.write(
        "daring/src/main.rs",
        "fn main() { print!(\"{}\", unsafe { *[7].get_unchecked(0) }) }",
    );
    std::fs::rename(scratch.path("daring"), scratch.path("renamed")).unwrap();
    std::fs::remove_dir_all(scratch.path("boj-1")).unwrap();
    scratch.write("boj-9999/notes.txt", "");
    scratch.cargo(&["run", "--quiet"]).success().stdout("7");
    scratch.judge(&["run", "daring"]).success().stdout("7");
}

#[test]
fn a_template_may_hold_its_settings_inline() {
    let scratch = Scratch::with_template();
    scratch.write("template/Cargo.toml.tmpl", "[package]\nname = '{{name}}'\nmetadata.judge = {}");
    scratch.judge(&["new", "two"]).success();
    assert_eq!(Settings::read(&scratch.path("two/Cargo.toml")).unwrap(), usual());
}
