//! Looks for an input on which the solver fails, and then for a simpler one.

pub mod counterexample;
pub mod programs;
pub mod proptest;

use crate::run::{Bench, BuiltSolver};
use crate::{interrupt, report};
use anyhow::{Context, Result, bail};
use counterexample::Counterexample;
use judge_core::assess::Verdict;
use judge_core::{cases::Expected, excerpt::head, run::Runner, stress::Outcome};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// For one input, or one answer.
const PATIENCE: Duration = Duration::from_secs(60);

/// A generator with its brute force. After a failure it gives only simpler cases, for a while.
pub trait Source {
    fn next(&mut self, runner: &mut dyn Runner) -> Result<Option<Sample>>;
    fn reply(&mut self, outcome: Outcome) -> Result<()>;
}

pub struct Sample {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// What gives this input again.
    pub seed: u64,
}

/// Tells whether the solver passed. A counterexample is saved in `cases`, on Ctrl-C too.
pub fn search(
    source: &mut dyn Source,
    runs: u64,
    solver: &mut BuiltSolver,
    bench: &mut Bench,
    cases: PathBuf,
) -> Result<bool> {
    let mut found: Option<Counterexample> = None;
    let (mut tried, mut shrinks) = (0, 0);
    let mut search = || {
        while let Some(Sample { input, answer, seed }) = source.next(&mut bench.supervisor)? {
            *if found.is_none() { &mut tried } else { &mut shrinks } += 1;
            report::stress::progress(tried, runs, shrinks);
            let assessment = solver.assess(bench, &input, &Expected::Answer(answer.clone()))?;
            let (verdict, is_refused) = (assessment.verdict, assessment.is_refusal());
            let reason = || {
                let last_words = solver.relocated(&assessment.last_words());
                format!("{}\n{last_words}", assessment.reason.trim_end()).trim_end().to_owned()
            };
            let shown = || format!("{}\ninput:\n{}", reason(), head(&input));
            if verdict == Verdict::JudgeError {
                bail!("with seed {seed}, {}", shown());
            } else if is_refused && found.is_none() {
                bail!(
                    "the solver refuses an input from seed {seed} as outside the statement. That \
                     may be the generator's fault, so it is not saved.\n{}",
                    shown()
                );
            }
            let outcome = if is_refused { Outcome::Pass } else { Outcome::of(verdict) };
            if outcome.is_counterexample(found.as_ref().map(|found| Outcome::of(found.verdict))) {
                let best = Counterexample {
                    verdict,
                    reason: reason(),
                    input,
                    answer,
                    output: assessment.run.stdout,
                };
                let (copy, cases) = (best.clone(), cases.clone());
                interrupt::hold().last_words = Some(Box::new(move || {
                    conclude(&copy, &cases).unwrap_or_else(|error| report::error(&error))
                }));
                if found.replace(best).is_none() {
                    report::stress::found(verdict, tried);
                }
            }
            source.reply(outcome)?;
        }
        Ok(())
    };
    let searched = search();
    let Some(mut found) = found else {
        return searched.map(|()| report::stress::passed(tried)).map(|()| true);
    };
    let expected = Expected::Answer(found.answer.clone());
    if let Some(hint) = solver.overflow_hint(bench, found.verdict, &found.input, &expected) {
        found.reason += &format!("\n{hint}");
    }
    let mut plan = interrupt::hold();
    plan.last_words = None;
    if searched.is_err() {
        report::stress::counterexample(&found);
    }
    searched.context("that case is not saved, since its answer cannot be trusted")?;
    conclude(&found, &cases).map(|()| false)
}

fn conclude(found: &Counterexample, cases: &Path) -> Result<()> {
    report::stress::counterexample(found);
    report::stress::saved(&found.save(cases).context("cannot save the counterexample")?);
    Ok(())
}
