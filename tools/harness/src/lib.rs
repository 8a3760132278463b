//! Runs a problem's golden files and stress test under `cargo test`.
//!
//! A problem's `tests/problem.rs` is one call: `harness::problem!().test()`, with
//! [`Problem::stress`] in between once there is a brute force.
//!
//! Each case is run by `assert_cmd` and judged by predicates, in `assertions.rs`. In outline:
//!
//! ```text
//! Command::from_std(solver).timeout(limit) … .success().stdout(matches(answer, comparison))
//!                                          … .code(2).stdout(is_empty()).stderr(contains(text))
//! ```

#[cfg(unix)]
mod assertions;
#[cfg(unix)]
mod predicate;
mod search;
mod serve;
mod solver;
mod stress;

use anyhow::{Context, Result};
use judge_core::cases::{self, Case};
use judge_core::settings::read_manifest;
use libtest_mimic::{Arguments, Trial};
use proptest::strategy::Strategy;
use solver::Solver;
use std::path::{Path, PathBuf};
use std::{fmt::Display, process::ExitCode, sync::Arc};
use stress::Stress;

/// The [`Problem`] of the crate whose tests call this.
#[macro_export]
macro_rules! problem {
    () => {
        $crate::Problem::new(
            env!("CARGO_PKG_NAME"),
            env!("CARGO_MANIFEST_DIR"),
            env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
        )
    };
}

/// A problem's tests, to be run by [`test`](Self::test).
#[must_use]
pub struct Problem {
    name: String,
    folder: PathBuf,
    binary: PathBuf,
    stress: Option<Stress>,
}

impl Problem {
    #[doc(hidden)]
    pub fn new(name: &str, folder: impl Into<PathBuf>, binary: impl Into<PathBuf>) -> Self {
        Self { name: name.into(), folder: folder.into(), binary: binary.into(), stress: None }
    }

    /// Adds a test of the solver against a brute force, which `cargo judge stress` runs too.
    ///
    /// `generator` makes a case, `to_input` writes it as the solver reads it, and `brute_force`
    /// gives its answer. Every case must be valid, however it is shrunk.
    ///
    /// ```
    /// fn a_plus_b(problem: harness::Problem) -> std::process::ExitCode {
    ///     problem.stress((0..10, 0..10), |(a, b)| format!("{a} {b}\n"), |(a, b)| a + b).test()
    /// }
    /// ```
    pub fn stress<G, A>(
        self,
        generator: G,
        to_input: impl Fn(&G::Value) -> String + Send + 'static,
        brute_force: impl Fn(&G::Value) -> A + Send + 'static,
    ) -> Self
    where
        G: Strategy + Send + 'static,
        A: Display,
    {
        Self { stress: Some(Stress::new(generator, to_input, brute_force)), ..self }
    }

    /// Runs one test for each case in `testdata/<crate>/`, and the stress test if there is one.
    pub fn test(self) -> ExitCode {
        if std::env::args().nth(1).is_some_and(|flag| flag == judge_core::stress::FLAG) {
            return serve::serve(self.stress);
        }
        let trials = self.trials().unwrap_or_else(|error| vec![trial("setup", || Err(error))]);
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    }

    /// Runs the golden cases one after another, up to the first that fails.
    #[doc(hidden)]
    pub fn check_cases(&self) -> Result<()> {
        let (solver, cases) = self.open()?;
        cases?.iter().try_for_each(|case| solver.check(case).context(case.name.clone()))
    }

    fn trials(self) -> Result<Vec<Trial>> {
        let (solver, cases) = self.open()?;
        solver.settings.warning().inspect(|text| eprintln!("warning: {text}"));
        let (solver, mut trials) = (Arc::new(solver), Vec::new());
        match cases {
            Ok(cases) => trials.extend(cases.into_iter().map(|case| {
                let solver = solver.clone();
                trial(&format!("golden::{}", case.name), move || solver.check(&case))
            })),
            Err(error) => trials.push(trial("golden", || Err(error))),
        }
        trials.extend(self.stress.map(|stress| trial("stress", move || stress.test(&solver))));
        Ok(trials)
    }

    /// The stress test can run even where the cases cannot be found.
    fn open(&self) -> Result<(Solver, Result<Vec<Case>>)> {
        let is_workspace = |folder: &&Path| {
            read_manifest(&folder.join("Cargo.toml"))
                .is_ok_and(|toml| toml.contains_key("workspace"))
        };
        let workspace = self.folder.ancestors().find(is_workspace);
        let workspace = workspace.context("the crate is in no workspace")?;
        let solver = Solver::new(&self.name, &self.binary, &self.folder, workspace)?;
        let is_interactive = solver.settings.interactor.is_some();
        Ok((solver, cases::find(&cases::folder(workspace, &self.name), is_interactive)))
    }
}

fn trial(name: &str, run: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || run().map_err(|error| format!("{error:#}").into()))
}
