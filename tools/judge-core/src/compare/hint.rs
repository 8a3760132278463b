//! Which keys would turn a wrong answer into a right one.

use super::{Comparison, first_mismatch};
use crate::settings::Compare;

const TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];
/// Past this, the further comparisons would be a wait.
const LARGEST: usize = 1 << 20;

pub fn keys_to_set(expected: &[u8], actual: &[u8], given: Comparison) -> Option<String> {
    let passes = |comparison| first_mismatch(expected, actual, comparison).is_none();
    // Two whole numbers that are merely close are a wrong answer.
    let has_fractions = expected.contains(&b'.') || actual.contains(&b'.');
    let tolerances =
        TOLERANCES.map(Some).into_iter().filter(|&t| has_fractions && t > given.tolerance);
    let tolerances: Vec<_> = [given.tolerance].into_iter().chain(tolerances).collect();
    let loosest =
        Comparison { compare: Compare::Tokens, ignore_case: true, tolerance: *tolerances.last()? };
    if expected.len().max(actual.len()) > LARGEST || !passes(loosest) {
        return None;
    }
    // Take back each key that is not needed.
    let mut stricter = tolerances.into_iter().map(|tolerance| Comparison { tolerance, ..loosest });
    let mut best = stricter.find(|&comparison| passes(comparison))?;
    if passes(Comparison { ignore_case: given.ignore_case, ..best }) {
        best.ignore_case = given.ignore_case;
    }
    if passes(Comparison { compare: given.compare, ..best }) {
        best.compare = given.compare;
    }

    let keys = [
        (best.compare != given.compare).then(|| "`compare = \"tokens\"`".into()),
        (best.ignore_case != given.ignore_case).then(|| "`ignore-case = true`".into()),
        best.tolerance
            .filter(|_| best.tolerance != given.tolerance)
            .map(|t| format!("`tolerance = {t:e}`")),
    ];
    let keys: Vec<String> = keys.into_iter().flatten().collect();
    Some(format!(
        "hint: this passes with {} in Cargo.toml, if the statement allows it",
        keys.join(" and ")
    ))
}

#[test]
fn it_names_just_the_keys_that_are_needed() {
    for (expected, actual, keys) in [
        ("1\n2", "1 2", Some("with `compare = \"tokens\"` in")),
        ("YES", "Yes", Some("with `ignore-case = true` in")),
        ("0.3333333", "0.33333334", Some("with `tolerance = 1e-6` in")),
        ("NO\n1", "no 1", Some("with `compare = \"tokens\"` and `ignore-case = true` in")),
        ("1000000007", "1000000008", None),
        ("0.5", "0.6", None),
    ] {
        let hint = keys_to_set(expected.as_bytes(), actual.as_bytes(), Comparison::default());
        assert_eq!(hint.is_some(), keys.is_some(), "{hint:?}");
        assert!(hint.iter().zip(keys).all(|(hint, keys)| hint.contains(keys)), "{hint:?}");
    }
}
