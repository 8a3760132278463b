use crate::build::Toolchain;
use crate::report;
use crate::run::helper::Helper;
use crate::run::solver::BuiltSolver;
use crate::run::supervisor::Supervisor;
use crate::stress::programs::Programs;
use crate::stress::proptest::Proptest;
use crate::stress::{Search, Source};
use crate::usage_error::UsageError;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

/// A generator in C++ may read its seed as an `int`.
const FRESH_SEEDS: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, its end after a dash, or its folder [default: the one you are in]
    problem: Option<String>,
    /// How many random inputs to try
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Repeat an earlier run [default: a fresh seed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A .rs, .cpp or .py file, or an executable, that is given a seed and prints one input
    /// [default: the generator in tests/problem.rs]
    #[arg(long, value_name = "PROGRAM", requires = "brute")]
    generator: Option<PathBuf>,
    /// A program of the same kinds, that reads an input and prints its answer
    #[arg(long, value_name = "PROGRAM", requires = "generator")]
    brute: Option<PathBuf>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let problem = workspace.select_one(self.problem.as_deref())?;
        let settings = problem.settings()?;
        let advice = "an interactive problem has no answer for a brute force to give: \
                      put inputs for its interactor in testdata/, and run `cargo judge test`";
        ensure!(settings.interactor.is_none(), UsageError(advice.into()));
        let supervisor = Supervisor::start()?;
        let folder = &supervisor.folder();
        report::cases::heading(problem, &settings);
        let toolchain = Toolchain::default();
        let Some(solver) = BuiltSolver::new(problem, &settings, &toolchain, self.debug, folder)?
        else {
            return Ok(false);
        };
        super::save_or_warn(&solver.built.submission);
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % FRESH_SEEDS);
        report::stress::seed(seed);
        report::progress("building the generator");
        let mut source: Box<dyn Source> = match (&self.generator, &self.brute) {
            (Some(generator), Some(brute_force)) => {
                let generator = Helper::prepare(problem, "generator", generator, folder)?;
                let brute_force = Helper::prepare(problem, "brute force", brute_force, folder)?;
                Box::new(Programs::new(generator, brute_force, seed, self.runs, folder))
            }
            _ => Box::new(Proptest::start(problem, seed, self.runs, folder)?),
        };
        Search { solver, supervisor, cases: problem.cases(), runs: self.runs }.run(&mut *source)
    }
}
