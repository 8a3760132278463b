//! A problem's generator and brute force, and the seeded test that `cargo test` makes of them.

use crate::search::search;
use crate::solver::Solver;
use anyhow::{Result, anyhow, ensure};
use judge_core::{assess::Verdict, cases::Expected, excerpt::whole_if_small, stress::Outcome};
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
                    let shown = || whole_if_small(input.as_bytes());
                    answer.map_err(|_| anyhow!("the brute force panicked on:\n{}", shown()))
                })
            })
        }))
    }

    pub fn search(&self, seed: u64, runs: u64, check: &mut Check) -> Result<()> {
        self.0(seed, runs, check)
    }

    pub fn test(&self, solver: &Solver) -> Result<()> {
        let mut failure: Option<(Outcome, String)> = None;
        self.search(SEED, RUNS, &mut |input, answer| {
            let (input, expected) = (input.as_bytes(), Expected::Answer(answer()?.into()));
            let assessment = solver.assess(input, &expected)?;
            let (verdict, outcome) = (assessment.verdict, Outcome::of(assessment.verdict));
            let account = || {
                let (reason, last_words) = (assessment.reason.trim_end(), assessment.last_words());
                format!("{reason}\ninput:\n{}\n{last_words}", whole_if_small(input))
            };
            ensure!(verdict != Verdict::JudgeError, account());
            if assessment.is_refusal() {
                let advice = "the solver refuses an input, which may be the generator's fault";
                ensure!(failure.is_some(), "{advice}: {}", account());
                return Ok(Outcome::Pass);
            }
            if outcome.is_counterexample(failure.as_ref().map(|failure| failure.0)) {
                failure = Some((outcome, account()));
            }
            Ok(outcome)
        })?;
        failure.map_or(Ok(()), |(_, account)| Err(anyhow!("against the brute force, {account}")))
    }
}
