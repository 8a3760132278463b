//! A problem with `unsolved = true`.

use crate::scratch::{Scratch, judge_program, stdout};
use predicates::prelude::*;
use predicates::str::contains;

#[test]
fn cargo_test_ignores_it_unless_asked() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "given-up", "--unsolved"]).success();
    let test = |flag| scratch.cargo(&["test", "-p", "given-up", "--test=problem", "--", flag]);
    test("--no-capture").success().stdout(contains("0 failed; 1 ignored"));

    scratch.write("testdata/given-up/a.in", "1 5");
    scratch.write("testdata/given-up/a.out", "5");
    test("--no-capture").success().stdout(contains("golden::a ... ignored"));
    test("--ignored").failure().stdout(contains("golden::a ... FAILED"));
}
