use crate::report;
use crate::run::passthrough::Passthrough;
use crate::usage_error::UsageError;
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, bail, ensure};
use judge_core::assess::Failure;
use judge_core::cases;
use judge_core::limits::Limits;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name (cf-9001a), the end of that name (9001a), or its folder
    /// [default: the one you are in]
    problem: Option<PathBuf>,
    /// The input: a file, or else a case's name. In a problem's folder it may stand alone
    /// [default: stdin]
    file: Option<PathBuf>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let (problem, file) = self.problem_and_file(workspace)?;
        let stdin = match file {
            Some(path) => open(&input_path(problem, path)?)?.into(),
            None => Stdio::inherit(),
        };
        let passthrough = Passthrough::start(stdin)?;
        let built = super::build(problem, self.debug, &passthrough.supervisor.folder())?;
        let limits = Limits { time: Duration::MAX, ..built.recipe.limits };
        let run = passthrough.run(&built, limits)?;
        let failure = Failure::of_ending(&run, limits);
        report::cases::ending(&run, failure.as_ref());
        Ok(failure.is_none())
    }

    /// A lone argument is the input if there is such a file, unless it is a problem's full name.
    /// It is a case's name only if it can be nothing else.
    fn problem_and_file<'a>(
        &self,
        workspace: &'a Workspace,
    ) -> Result<(Problem<'a>, Option<&Path>)> {
        let Some(first) = &self.problem else { return Ok((workspace.select_one(None)?, None)) };
        let name = first.to_string_lossy();
        if self.file.is_none() && is_file(first) && workspace.problem_named(&name).is_none() {
            return Ok((workspace.select_one(None)?, Some(first)));
        }
        let named = workspace.select_one(Some(&name));
        if named.is_err()
            && self.file.is_none()
            && let Ok(problem) = workspace.select_one(None)
            && case_input(problem, first).is_some()
        {
            return Ok((problem, Some(first)));
        }
        Ok((named?, self.file.as_deref()))
    }
}

fn input_path(problem: Problem, given: &Path) -> Result<PathBuf> {
    if is_file(given) {
        return Ok(given.into());
    }
    let Some(input) = case_input(problem, given) else { return Ok(given.into()) };
    let (settings, _) = problem.settings()?;
    if settings.interactor.is_some() {
        bail!(UsageError(format!(
            "that case's input is for the interactor, not for the solver: run \
             `cargo judge test {} --case {}`, or give `run` a file of replies",
            problem.name(),
            given.display()
        )));
    }
    Ok(input)
}

/// A pipe counts too.
fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

fn case_input(problem: Problem, name: &Path) -> Option<PathBuf> {
    let cases = cases::find(&problem.cases()).ok()?;
    let case = cases.iter().find(|case| Path::new(&case.name) == name)?;
    Some(case.input().ok()?.into())
}

fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), UsageError(format!("{path:?} is a folder: name an input file")));
    ensure!(
        path.exists(),
        UsageError(format!("cannot read {path:?}: no file or case has that name"))
    );
    File::open(path).map_err(|error| UsageError(format!("cannot read {path:?}: {error}")).into())
}
