//! Predicates on a solver's output. Their rules are judge-core's, which `cargo judge` uses too.

use anyhow::Result;
use judge_core::assess::{Attempt, Failure, Referee};
use judge_core::compare::{Comparison, mentions};
use judge_core::run::Local;
use predicates::Predicate;
use predicates::function::function;
use std::cell::OnceCell;

/// A checker's own verdict, or why it could not be asked.
pub type Ruling = Result<Option<Failure>>;

pub fn matches(answer: &[u8], comparison: Comparison) -> impl Predicate<[u8]> {
    function(move |output: &[u8]| comparison.matches(answer, output)).fn_name("matches")
}

/// Runs the checker on `case` with the output in it. What it said is left in `ruling`.
pub fn accepted_by(
    checker: &Referee,
    case: Attempt,
    ruling: &OnceCell<Ruling>,
) -> impl Predicate<[u8]> {
    let accepts = move |output: &[u8]| {
        let ask = || checker.check(&mut Local::Shared, &Attempt { output, ..case });
        matches!(ruling.get_or_init(ask), Ok(None))
    };
    function(accepts).fn_name("accepted_by")
}

pub fn contains(text: &[u8]) -> impl Predicate<[u8]> {
    function(move |stderr: &[u8]| mentions(stderr, text)).fn_name("contains")
}
