use crate::compile::{self, Toolchain, submission};
use crate::report;
use crate::run::passthrough::Passthrough;
use crate::usage_error::UsageError;
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, ensure};
use judge_core::assess::Failure;
use judge_core::limits::Limits;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, its end after a dash, or its folder [default: the one you are in]
    problem: Option<PathBuf>,
    /// The input. In a problem's folder it may stand alone [default: stdin]
    file: Option<PathBuf>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let (problem, file) = self.problem_and_file(workspace)?;
        submission::watch(&problem);
        let stdin = match file {
            Some(path) => open(path)?.into(),
            None => Stdio::inherit(),
        };
        let limits = Limits { time: Duration::MAX, ..problem.settings()?.limits() };
        let passthrough = Passthrough::start(stdin)?;
        let folder = &passthrough.supervisor.folder();
        report::progress("compiling");
        let mut built = compile::build(problem, &Toolchain::default(), self.debug, folder)?;
        built.report_warnings();
        super::save_or_warn(&mut built.submission);
        let run = passthrough.run(&built, limits)?;
        let failure = Failure::of_ending(&run, limits);
        report::cases::ending(&run, failure.as_ref());
        Ok(failure.is_none())
    }

    /// A lone argument is the input if there is such a file, unless it is a problem's full name.
    fn problem_and_file<'a>(
        &self,
        workspace: &'a Workspace,
    ) -> Result<(Problem<'a>, Option<&Path>)> {
        let Some(first) = &self.problem else { return Ok((workspace.select_one(None)?, None)) };
        let name = first.to_string_lossy();
        let is_file = first.exists() && !first.is_dir();
        if self.file.is_none() && is_file && workspace.problem_named(&name).is_none() {
            return Ok((workspace.select_one(None)?, Some(first)));
        }
        Ok((workspace.select_one(Some(&name))?, self.file.as_deref()))
    }
}

fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), UsageError(format!("{path:?} is a folder")));
    File::open(path).map_err(|error| UsageError(format!("cannot read {path:?}: {error}")).into())
}
