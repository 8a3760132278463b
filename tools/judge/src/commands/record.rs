use crate::compile::Built;
use crate::compile::locate::relocate_text;
use crate::record::plan::{Plan, Request};
use crate::record::{Recorder, Recording, protection};
use crate::report;
use crate::report::record::Tally;
use crate::run::helper::{Helper, PATIENCE};
use crate::supervisor::Supervisor;
use crate::usage_error::UsageError;
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use judge_core::assess::{Assessor, Verdict};
use judge_core::cases::{self, Case};
use judge_core::helper;
use judge_core::run::Launch;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name (cf-9001a), the end of that name (9001a), or its folder
    /// [default: the one you are in]
    problem: Option<String>,
    /// Write only the cases whose names contain this. A sample, an example or a stress-* case
    /// is written only if TEXT is its whole name, or holds the word sample, example or stress
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Also replace the answers that no longer pass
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
        let (settings, _) = problem.settings()?;
        let advice = "an interactive problem has no output to record: its cases need only inputs";
        ensure!(settings.interactor.is_none(), UsageError(advice.into()));
        let testdata = problem.cases();
        let all = cases::find(&testdata)?;
        let plan = self.plan(&all, &testdata)?;
        let supervisor = Supervisor::start()?;
        let folder = &supervisor.folder();
        report::cases::heading(problem.name(), settings);

        let mut solver = None;
        let program;
        let limits;
        if let Some(flag) = &self.brute {
            let brute_force =
                Helper::prepare(problem, "brute force", flag, &settings.brute, folder)?;
            let advice = "--brute needs a program, or `brute` in the problem's settings";
            program = brute_force.ok_or(UsageError(advice.into()))?.launch;
            limits = helper::limits(PATIENCE);
        } else {
            let built = super::build(problem, false, folder);
            let Some(built) = super::report_if_rejected(built)? else { return Ok(false) };
            ensure!(built.faults.is_empty(), "nothing is recorded until you mend the fault above");
            program = Launch::new(&built.binary);
            limits = built.recipe.limits;
            solver = Some(built);
        }
        let assessor = &Assessor::new(settings, limits, &problem.helper_builder(folder))?;
        let backups = problem.cache().join("replaced");
        let real_inputs = protection::real_inputs(&all);
        self.record(Recorder { program, assessor, supervisor, backups, real_inputs }, &plan, solver)
    }

    fn plan<'a>(&'a self, all: &'a [Case], folder: &'a Path) -> Result<Plan<'a>> {
        let text = self.case.as_deref().unwrap_or_default();
        let advice = format!("--case: no case's name contains {text:?}");
        ensure!(all.iter().any(|case| case.name.contains(text)), UsageError(advice));
        let has_brute_force = self.brute.is_some();
        Ok(Request { all, folder, text, overwrite: self.overwrite, has_brute_force }.plan())
    }

    fn record(&self, mut recorder: Recorder, plan: &Plan, solver: Option<Built>) -> Result<bool> {
        let mut tally = Tally::default();
        let report = |tally: &mut Tally, case: &Case, mut recording| {
            if let (Recording::Failed(_, reason), Some(built)) = (&mut recording, &solver) {
                *reason = relocate_text(reason, &built.submission.text);
            }
            tally.report(&case.name, recording);
        };
        let mut first_remedy = None;
        for case in &plan.to_pass {
            report::progress(&format!("checking {}", case.name));
            let recording = recorder.check(case)?;
            if let Recording::Failed(verdict, _) = recording {
                first_remedy.get_or_insert(remedy(case, verdict));
            }
            report(&mut tally, case, recording);
        }
        if let Some(remedy) = first_remedy {
            bail!("nothing is recorded until the program passes the known answers: {remedy}");
        }
        for (case, reason) in &plan.to_leave {
            report(&mut tally, case, Recording::Left(reason.clone()));
        }
        for case in &plan.to_record {
            report::progress(&format!("recording {}", case.name));
            report(&mut tally, case, recorder.record(case)?);
        }
        tally.summary(self.overwrite);
        Ok(tally.failed == 0)
    }
}

/// For a known answer that the program did not pass.
fn remedy(case: &Case, verdict: Verdict) -> &'static str {
    if verdict == Verdict::JudgeError {
        "mend the fault that is named under ERR"
    } else if case.is_recordable() {
        "mend the program, or, if that answer is wrong, replace it with `--overwrite --case NAME`"
    } else {
        "mend the program, or that answer if it is wrong"
    }
}
