use crate::record::protection::Protection;
use crate::record::{Outcome, Recorder};
use crate::report;
use crate::run::helper::{Helper, PATIENCE};
use crate::run::solver::BuiltSolver;
use crate::run::supervisor::Supervisor;
use crate::usage_error::UsageError;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use judge_core::assess::Assessor;
use judge_core::cases::{self, Case};
use judge_core::helper;
use judge_core::run::Launch;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, its end after a dash, or its folder [default: the one you are in]
    problem: Option<String>,
    /// Take only the cases whose names contain this
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Also replace the answers that no longer pass. Samples, examples and stress-* stay, unless
    /// the text of --case has that word. A case's whole name frees only that case
    #[arg(long)]
    overwrite: bool,
    /// Take the answers from this .rs, .cpp or .py file or executable, not from the submission.
    /// With no PROGRAM, from the `brute` setting
    #[arg(long, value_name = "PROGRAM")]
    brute: Option<Option<PathBuf>>,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let problem = workspace.select_one(self.problem.as_deref())?;
        let (settings, _) = &problem.settings()?;
        let advice = "an interactive problem has no output to record: its cases need only inputs";
        ensure!(settings.interactor.is_none(), UsageError(advice.into()));
        let all = cases::find(&problem.cases(), false)?;
        let protection = &Protection::new(problem.cases(), &all, self.case.as_deref());
        let cases = self.to_run(all)?;
        let supervisor = &mut Supervisor::start()?;
        let folder = &supervisor.folder();
        report::cases::heading(problem.name(), settings);

        if let Some(flag) = &self.brute {
            let brute_force = Helper::prepare(
                problem,
                "brute force",
                flag.as_deref(),
                settings.brute.as_deref(),
                folder,
            )?;
            let advice = "--brute needs a program, or `brute` in the problem's settings";
            let program = brute_force.ok_or(UsageError(advice.into()))?.launch;
            let limits = helper::limits(PATIENCE);
            let assessor =
                &Assessor::new(settings, settings.limits(), &problem.helper_builder(folder))?;
            let recorder = Recorder { program, limits, assessor, supervisor };
            return self.record(recorder, &cases, protection, str::to_owned);
        }
        let built = super::build(problem, false, folder);
        let Some(built) = super::report_if_rejected(built)? else { return Ok(false) };
        ensure!(built.faults.is_empty(), "the file is unfit to submit, so nothing is recorded");
        let assessor = built.assessor(problem, folder)?;
        let solver = BuiltSolver::new(problem, built, assessor);
        let program = Launch::new(&solver.built.binary);
        let limits = solver.built.limits;
        let recorder = Recorder { program, limits, assessor: &solver.assessor, supervisor };
        self.record(recorder, &cases, protection, |reason| solver.relocated(reason))
    }

    fn to_run(&self, mut cases: Vec<Case>) -> Result<Vec<Case>> {
        if let Some(text) = &self.case {
            cases.retain(|case| case.name.contains(text));
            let advice = format!("--case: no case's name contains {text:?}");
            ensure!(!cases.is_empty(), UsageError(advice));
        }
        cases
            .retain(|case| case.lacks_answer() || (self.overwrite && case.answer_file().is_some()));
        Ok(cases)
    }

    /// `relocated` puts the user's own files and lines in the reason for a failure.
    fn record(
        &self,
        mut recorder: Recorder,
        cases: &[Case],
        protection: &Protection,
        relocated: impl Fn(&str) -> String,
    ) -> Result<bool> {
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        let mut tally = report::record::Tally::default();
        for (case, number) in cases.iter().zip(1..) {
            report::progress(&format!("case {number} of {}", cases.len()));
            match recorder.record(case, protection.covers(case))? {
                Outcome::Written(path) => {
                    report::record::written(&path);
                    tally.written += 1;
                }
                Outcome::Replaced(path, difference) => {
                    report::record::replaced(&path, difference.as_ref());
                    tally.replaced += 1;
                }
                Outcome::StillPasses => tally.unchanged += 1,
                Outcome::Protected => {
                    report::record::protected(&case.name);
                    tally.left += 1;
                }
                Outcome::Unwritten(path, reason) => {
                    report::record::unwritten(&path, &reason);
                    tally.left += 1;
                }
                Outcome::Failed { verdict, reason } => {
                    report::cases::row(&case.name, width, verdict, None);
                    report::cases::reason(&relocated(&reason));
                    tally.failed += 1;
                }
            }
        }
        report::record::summary(&tally, self.overwrite);
        Ok(tally.failed == 0)
    }
}
