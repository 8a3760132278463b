use crate::build::{Builder, Toolchain};
use crate::workspace::{Problem, Workspace};
use crate::{interrupt, report, usage_error::UsageError};
use anyhow::{Result, ensure};
use judge_core::files;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, or N for boj-N [default: the problem whose folder you are in, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print the file and write nothing
    #[arg(long, conflicts_with = "check")]
    stdout: bool,
    /// Fail if a submission.rs is missing or stale, and write nothing
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let problems = workspace.select(&self.problems)?;
        ensure!(
            !self.stdout || problems.len() == 1,
            UsageError("--stdout takes one problem: name it".into())
        );
        let scratch = interrupt::scratch()?;
        let mut passed = true;
        for problem in problems {
            match self.bundle(problem, scratch.path()) {
                Err(error) if !error.is::<UsageError>() => {
                    report::error(&error.context(problem.name().to_owned()));
                    passed = false;
                }
                result => result?,
            }
        }
        Ok(passed)
    }

    fn bundle(&self, problem: Problem, scratch: &Path) -> Result<()> {
        let toolchain = Toolchain::default();
        let builder = Builder::new(problem, &toolchain, scratch)?;
        if self.check {
            let mut submission = builder.first_choice()?;
            if !submission.is_saved()? {
                // It may be the whole file, which stands in where the smaller does not compile.
                submission = builder.build(false).map_or(submission, |built| built.submission);
            }
            let (path, name) = (files::shown(&submission.path), problem.name());
            ensure!(submission.is_saved()?, "{path} is stale: run `cargo judge bundle {name}`");
            return submission.check_size().map(|()| report::size(name, &submission));
        }
        let built = builder.build(false)?;
        report::warnings(&built);
        let submission = built.submission;
        submission.check_size()?;
        if self.stdout {
            report::file(submission.text.as_str())?;
        } else {
            submission.save()?;
            report::path(&submission.path);
        }
        report::size(problem.name(), &submission);
        Ok(())
    }
}
