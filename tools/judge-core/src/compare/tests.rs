use super::*;

fn mismatch(expected: &str, actual: &str, tolerance: Option<f64>) -> Option<Difference> {
    let comparison = Comparison { tolerance, ..Comparison::default() };
    comparison.difference(expected.as_bytes(), actual.as_bytes())
}

#[test]
fn ignores_what_judges_ignore() {
    for same in ["1 2\n3", "1 2 \t\n3  \n\n \n", "1 2\r\n3\r\n", "1 2\r3\r", "\u{FEFF}1 2\n3"] {
        assert!(mismatch("1 2\n3\n", same, None).is_none(), "{same:?}");
        assert!(mismatch(same, "1 2\n3\n", None).is_none(), "{same:?}");
    }
}

#[test]
fn finds_the_first_line_that_differs() {
    for (actual, line) in [
        ("", 1),
        (" 1 2\n3", 1),
        ("1  2\n3", 1),
        ("1 2 3", 1),
        ("1 2", 2),
        ("1 2\n\n3", 2),
        ("1 2\n3.0", 2),
        ("1 2\n3\n4", 3),
    ] {
        let difference = mismatch("1 2\n3\n", actual, None).unwrap();
        assert_eq!(difference.first_output_line(), line, "{actual:?}");
    }
}

#[test]
fn shows_a_difference_late_in_a_long_line() {
    for tolerance in [None, Some(1e-6)] {
        let line = |middle| format!("{0}{middle} {0}", "1 ".repeat(9000));
        let shown = mismatch(&line(777), &line(888), tolerance).unwrap().to_string();
        assert!(shown.contains(" 777 ") && shown.contains(" 888 "), "{shown}");
        let (quoted, caret) = shown.rsplit_once('\n').unwrap();
        assert!(quoted.len() < 300 && caret.trim() == "^" && caret.len() < 100, "{shown}");
    }
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    for (expected, actual, matches) in [
        ("0", "0.001", true),
        ("1", "1.001", true),
        ("0", "-0.0011", false),
        ("-5000", "-5005", true),
        ("5000", "5005.1", false),
        ("x 1.0", "x 1", true),
        ("x 1.0", "y 1.0", false),
        ("1 2", "1", false),
        ("1", "1 2", false),
        ("1", "NaN", false),
        ("NaN", "1", false),
        ("inf", "1e308", false),
        ("1e999", "2e999", false),
    ] {
        let matched = mismatch(expected, actual, Some(0.001)).is_none();
        assert_eq!(matched, matches, "{expected} against {actual}");
    }
}

#[test]
fn a_tolerance_of_zero_is_exact() {
    assert!(mismatch("9007199254740993", "9007199254740992", Some(0.0)).is_some());
}

#[test]
fn tokens_and_case_are_ignored_only_when_asked() {
    let passes = |actual: &str, compare, ignore_case| {
        let comparison = Comparison { compare, ignore_case, tolerance: None };
        comparison.matches(b"YES\n1 2\n", actual.as_bytes())
    };
    assert!(passes(" YES 1\r\n\n\t2", Compare::Tokens, false));
    assert!(passes("yes\n1 2", Compare::Lines, true));
    assert!(passes("Yes 1 2", Compare::Tokens, true));
    assert!(!passes("Yes 1 2", Compare::Tokens, false));
    assert!(!passes("Yes 1 2", Compare::Lines, true));
    for actual in ["YES 12", "YES 1", "YES 1 2 3", ""] {
        assert!(!passes(actual, Compare::Tokens, true), "{actual}");
    }
}

#[test]
fn only_the_answer_may_end_its_lines_with_web_spaces() {
    let copied = "1 2\u{A0} \u{200B}\r\n3\n\u{A0}\n";
    assert!(mismatch(copied, "1 2\n3", None).is_none() && mismatch(copied, copied, None).is_none());
    assert!(mismatch("1 2\n3", copied, None).is_some());
}

#[test]
fn a_caret_points_at_the_difference_in_a_longer_line() {
    let shown = mismatch("10 20 30 40", "10 20 31 40", None).unwrap().to_string();
    assert!(shown.ends_with("actual:   10 20 31 40\n                 ^"), "{shown}");
}

#[test]
fn a_refusal_is_matched_by_part() {
    assert!(mentions(b"line 2: d must be\n", "\u{FEFF}d must\r\n\r\n".as_bytes()));
    assert!(!mentions(b"line 2: d must be\n", b"line 3"));
}

#[test]
fn the_lines_that_differ_are_counted_and_the_first_few_quoted() {
    let numbers = |offset: fn(u32) -> u32| (1..=300).map(|n| n + offset(n)).join("\n");
    let answer = numbers(|_| 0);
    for compare in [Compare::Lines, Compare::Tokens] {
        let comparison = Comparison { compare, ..Comparison::default() };
        let shown = |output: &str| {
            comparison.difference(answer.as_bytes(), output.as_bytes()).unwrap().to_string()
        };
        assert_eq!(
            shown(&numbers(|n| u32::from(n == 150))),
            "1 of 300 lines differs\nline 150 differs\nexpected: 150\nactual:   151"
        );
        let all_wrong = shown(&numbers(|_| 1));
        assert!(all_wrong.starts_with("300 of 300 lines differ; the first 3:\n"), "{all_wrong}");
        assert!(all_wrong.ends_with("line 3 differs\nexpected: 3\nactual:   4"), "{all_wrong}");
        assert!(shown("1\n2\n").starts_with("298 of 300 lines differ"));
    }
}

#[test]
fn several_wrong_tokens_on_a_line_count_once() {
    let by_tokens = Comparison { compare: Compare::Tokens, ..Comparison::default() };
    let difference = by_tokens.difference(b"1 2 3\n4\n5", b"7 8 9\n4\n6").unwrap();
    assert!(difference.to_string().starts_with("2 of 3 lines differ\n"), "{difference}");
}
