use crate::run::verdict::{Verdict, judge};
use crate::stress::counterexample::Counterexample;
use crate::{
    build::{Built, Toolchain},
    files, report,
    run::supervisor,
    stress::generator::Generator,
    workspace::Workspace,
};
use anyhow::{Context, Result};
use judge_core::cases::Expected;
use judge_core::stress::{ANSWER, INPUT, Outcome};
use std::fs;
use std::hash::{BuildHasher, RandomState};

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, or N for boj-N
    problem: String,
    /// How many random inputs to try
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Repeat an earlier run [default: a fresh seed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let problem = workspace.find(&self.problem)?;
        let settings = problem.settings()?;
        let scratch = files::scratch()?;
        let scratch = scratch.path();
        report::heading(problem, &settings);
        let Some(Built { binary, .. }) =
            super::test::build(problem, &Toolchain::default(), scratch)?
        else {
            return Ok(false);
        };
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        report::seed(seed);
        report::progress("building the generator");
        let mut generator = Generator::start(problem, seed, self.runs, scratch)?;

        let (mut found, mut runs, mut shrinks) = (None, 0, 0);
        let mut search = || {
            while generator.advance(report::note)? {
                *if found.is_none() { &mut runs } else { &mut shrinks } += 1;
                let shrinking = if shrinks > 0 {
                    format!(" failed; shrinking, step {shrinks}")
                } else {
                    String::new()
                };
                report::progress(&format!("run {runs} of {}{shrinking}", self.runs));

                let (input, answer) = (scratch.join(INPUT), fs::read(scratch.join(ANSWER))?);
                let run = supervisor::run(&binary, &input, &settings, scratch)?;
                let (verdict, reason) = judge(&run, &Expected::Answer(answer.clone()), &settings);
                let outcome = match verdict {
                    Verdict::Accepted => Outcome::Pass,
                    Verdict::TimeLimit | Verdict::OutputLimit => Outcome::Hang,
                    _ => Outcome::Fail,
                };
                if outcome.is_counterexample(found.is_some()) {
                    let (input, output) = (fs::read(input)?, run.stdout);
                    found = Some(Counterexample { verdict, reason, input, answer, output });
                }
                generator.reply(outcome)?;
            }
            anyhow::Ok(())
        };
        // A counterexample is worth keeping even if the brute force fails on a smaller input.
        let searched = search();
        let Some(found) = found else {
            return searched.map(|()| report::stress_passed(runs)).map(|()| true);
        };
        report::counterexample(&found);
        report::saved(&found.save(&problem.cases()).context("cannot save the counterexample")?);
        searched.map(|()| false)
    }
}
