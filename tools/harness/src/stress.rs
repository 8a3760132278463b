//! A problem's generator and brute force, and the seeded test that `cargo test` makes of them.

use crate::search::search;
use crate::solver::{Solver, TimedOut};
use anyhow::{Result, anyhow};
use judge_core::{excerpt::whole, stress::Outcome};
use proptest::strategy::Strategy;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

const SEED: u64 = 1;
const RUNS: u64 = 300;

/// Judges one input. The answer comes on demand, so the input can be kept before a brute force
/// that crashes or hangs is started.
type Check<'a> = dyn FnMut(&str, &dyn Fn() -> Result<String>) -> Result<Outcome> + 'a;
type Search = dyn Fn(u64, u64, &mut Check) -> Result<()> + Send;

pub struct Stress(Box<Search>);

impl Stress {
    pub fn new<G: Strategy + Send + 'static, A: Display>(
        generator: G,
        to_input: impl Fn(&G::Value) -> String + Send + 'static,
        brute_force: impl Fn(&G::Value) -> A + Send + 'static,
    ) -> Self {
        Self(Box::new(move |seed, runs, check| {
            search(&generator, seed, runs, |case| {
                let input = to_input(case);
                check(&input, &|| {
                    let answer = catch_unwind(AssertUnwindSafe(|| brute_force(case).to_string()));
                    let shown = || whole(input.as_bytes());
                    answer.map_err(|_| anyhow!("the brute force panicked on:\n{}", shown()))
                })
            })
        }))
    }

    pub fn search(&self, seed: u64, runs: u64, check: &mut Check) -> Result<()> {
        self.0(seed, runs, check)
    }

    pub fn test(&self, solver: &Solver) -> Result<()> {
        let mut failure = None;
        self.search(SEED, RUNS, &mut |input, answer| {
            let Err(error) = solver.answers(input.as_bytes(), answer()?.as_bytes()) else {
                return Ok(Outcome::Pass);
            };
            let outcome = if error.is::<TimedOut>() { Outcome::Hang } else { Outcome::Fail };
            if outcome.is_counterexample(failure.is_some()) {
                let input = whole(input.as_bytes());
                failure = Some(anyhow!("against the brute force, {error}\ninput:\n{input}"));
            }
            Ok(outcome)
        })?;
        failure.map_or(Ok(()), Err)
    }
}
