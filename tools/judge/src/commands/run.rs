use crate::build::{self, Toolchain};
use crate::{interrupt, report, run::passthrough, usage_error::UsageError, workspace::Workspace};
use anyhow::{Result, ensure};
use judge_core::{assess::Failure, limits::Limits};
use std::{fs::File, path::PathBuf, process::Stdio, time::Duration};

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, or N for boj-N
    problem: String,
    /// The input [default: stdin]
    file: Option<PathBuf>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let problem = workspace.find(&self.problem)?;
        let mut stdin = Stdio::inherit();
        if let Some(path) = &self.file {
            ensure!(!path.is_dir(), UsageError(format!("{path:?} is a folder")));
            let file = File::open(path);
            stdin =
                file.map_err(|error| UsageError(format!("cannot read {path:?}: {error}")))?.into();
        }
        let limits = Limits { time: Duration::MAX, ..problem.settings()?.limits() };
        let scratch = interrupt::scratch()?;
        report::progress("compiling");
        let (_, built) = build::build(problem, &Toolchain::default(), self.debug, scratch.path())?;
        report::warnings(&built);
        super::save_or_warn(&built.submission);
        let run = passthrough::run(&built, stdin, limits, scratch.path())?;
        let failure = Failure::of_ending(&run, limits);
        report::cases::ending(&run, failure.as_ref());
        Ok(failure.is_none())
    }
}
