//! A problem's generator and brute force, and the seeded test that `cargo test` makes of them.

use crate::search::search;
use crate::solver::Solver;
use anyhow::{Result, anyhow, bail};
use judge_core::excerpt::whole_if_small;
use judge_core::stress::{Outcome, Variety};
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
                let answer = || {
                    catch_unwind(AssertUnwindSafe(|| brute_force(case).to_string())).map_err(|_| {
                        let input = whole_if_small(input.as_bytes());
                        anyhow!("the brute force panicked on:\n{input}")
                    })
                };
                check(&input, &answer)
            })
        }))
    }

    pub fn search(&self, seed: u64, runs: u64, check: &mut Check) -> Result<()> {
        self.0(seed, runs, check)
    }

    pub fn test(&self, solver: &Solver) -> Result<()> {
        let mut best = None;
        let mut report = String::new();
        let mut tried = Variety::default();
        let mut check = |input: &str, answer: &dyn Fn() -> Result<String>| {
            let input = input.as_bytes();
            tried.add(input);
            let assessment = solver.assess_generated(input, answer()?.into_bytes())?;
            let outcome = Outcome::of(&assessment, input, best)?;
            if outcome.replaces(best) {
                best = Some(outcome);
                report = assessment.report_on_input(input);
            }
            Ok(outcome)
        };
        let searched = catch_unwind(AssertUnwindSafe(|| self.search(SEED, RUNS, &mut check)));
        let searched = searched.unwrap_or_else(|_| bail!("the generator panicked"));
        if best.is_some() {
            if let Err(error) = searched {
                report += &format!("\nthe search for a simpler case was cut short: {error:#}");
            }
            bail!("against the brute force, {report}");
        }
        searched?;
        tried.check(SEED)
    }
}
