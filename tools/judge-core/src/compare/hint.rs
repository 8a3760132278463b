//! Which keys would turn a wrong answer into a right one.

use super::Comparison;
use crate::settings::Compare;

const TOLERANCES: [f64; 3] = [1e-9, 1e-6, 1e-4];
/// In bytes. Past this, the further comparisons would be a wait.
const LARGEST: usize = 1 << 20;

pub fn keys_to_set(answer: &[u8], output: &[u8], given: Comparison) -> Option<String> {
    if answer.len().max(output.len()) > LARGEST {
        return None;
    }
    let needed = strictest_that_passes(answer, output, given)?;
    let mut keys = Vec::new();
    if needed.compare != given.compare {
        keys.push(r#"`compare = "tokens"`"#.to_owned());
    }
    if needed.ignore_case != given.ignore_case {
        keys.push("`ignore-case = true`".to_owned());
    }
    if let Some(tolerance) = needed.tolerance
        && needed.tolerance != given.tolerance
    {
        keys.push(format!("`tolerance = {tolerance:e}`"));
    }
    let keys = keys.join(" and ");
    Some(format!("hint: this passes with {keys} in Cargo.toml, if the statement allows it"))
}

/// Loosens every key, and then takes back each one that is not needed.
fn strictest_that_passes(answer: &[u8], output: &[u8], given: Comparison) -> Option<Comparison> {
    let passes = |comparison: Comparison| comparison.matches(answer, output);
    let mut tolerances = vec![given.tolerance];
    // Two whole numbers that are merely close are a wrong answer.
    if answer.contains(&b'.') || output.contains(&b'.') {
        tolerances.extend(TOLERANCES.map(Some).into_iter().filter(|&it| it > given.tolerance));
    }
    let loosened =
        |tolerance| Comparison { compare: Compare::Tokens, ignore_case: true, tolerance };
    let mut best = tolerances.into_iter().map(loosened).find(|&comparison| passes(comparison))?;
    if passes(Comparison { ignore_case: given.ignore_case, ..best }) {
        best.ignore_case = given.ignore_case;
    }
    if passes(Comparison { compare: given.compare, ..best }) {
        best.compare = given.compare;
    }
    Some(best)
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
