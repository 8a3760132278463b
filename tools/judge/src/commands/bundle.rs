use crate::compile::parallel::build_each;
use crate::compile::submission::{self, Submission};
use crate::compile::{self, Builder, Built, Toolchain};
use crate::rejected::is_rejection;
use crate::usage_error::UsageError;
use crate::workspace::{Problem, Workspace};
use crate::{freshness, interrupt, report};
use anyhow::{Result, ensure};
use judge_core::files::shown;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, its end after a dash, its folder, a contest such as cf-9001, or a folder
    /// of several
    /// [default: the one you are in, or else all but the unsolved]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print the file and write nothing
    #[arg(long, conflicts_with = "check")]
    stdout: bool,
    /// Fail if a submission.rs is missing or stale, and write nothing
    #[arg(long)]
    check: bool,
}

/// What was done for one problem, and is still to be reported.
enum Outcome {
    Built {
        built: Box<Built>,
        saved: Result<()>,
    },
    /// With the file's size.
    Checked(String),
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let selection = workspace.select(&self.problems)?;
        selection.problems.iter().for_each(submission::watch);
        ensure!(
            !self.stdout || selection.is_one(),
            UsageError("--stdout takes one problem: name it".into())
        );
        let scratch = interrupt::scratch()?;
        let problems = &selection.problems;
        let outcomes: Vec<_> = if self.check {
            build_each(problems, scratch.path(), check)?
        } else {
            build_each(problems, scratch.path(), |problem, folder| self.bundle(problem, folder))?
        };
        let mut passed = true;
        for (&problem, outcome) in problems.iter().zip(outcomes) {
            match outcome.and_then(|outcome| self.conclude(problem, outcome)) {
                Ok(()) => {}
                Err(error) if error.is::<UsageError>() => return Err(error),
                Err(error) => {
                    report::error(&error.context(problem.name().to_owned()));
                    passed = false;
                }
            }
        }
        if selection.unsolved > 0 {
            report::note(&format!("{} unsolved left out", selection.unsolved));
        }
        Ok(passed)
    }

    fn bundle(&self, problem: Problem, scratch: &Path) -> Result<Outcome> {
        let mut built = compile::build(problem, &Toolchain::default(), false, scratch)?;
        let mut saved = built.submission.check_size();
        if saved.is_ok() && !self.stdout {
            saved = built.submission.save();
        }
        Ok(Outcome::Built { built: Box::new(built), saved })
    }

    fn conclude(&self, problem: Problem, outcome: Outcome) -> Result<()> {
        let size = match outcome {
            Outcome::Checked(size) => size,
            Outcome::Built { built, saved } => self.deliver(*built, saved)?.size(),
        };
        report::size(problem.name(), &size);
        Ok(())
    }

    /// Prints the file, or its path.
    fn deliver(&self, built: Built, saved: Result<()>) -> Result<Submission> {
        built.report_warnings();
        built.report_advice();
        saved?;
        if self.stdout {
            report::file(built.submission.text.as_str())?;
        } else {
            report::path(&built.submission.path);
        }
        Ok(built.submission)
    }
}

fn check(problem: Problem, scratch: &Path) -> Result<Outcome> {
    let toolchain = Toolchain::default();
    let builder = Builder::new(problem, &toolchain, scratch)?;
    let mut submission = builder.first_choice()?;
    // It may be the whole file, which stands in where the smaller one does not compile.
    if !submission.is_saved() {
        match builder.build(false) {
            Ok(built) => submission = built.submission,
            Err(error) if is_rejection(&error) => {}
            Err(error) => return Err(error),
        }
    }
    let name = problem.name();
    let path = shown(&submission.path);
    // If it is stale, the error says so.
    freshness::settle(&submission.path);
    ensure!(submission.is_saved(), "{path} is stale: run `cargo judge bundle {name}`");
    submission.check_size()?;
    Ok(Outcome::Checked(submission.size()))
}
