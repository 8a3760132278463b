use crate::compile::parallel::build_each;
use crate::compile::{self, Built, Options};
use crate::report;
use crate::run::cases::run_cases;
use crate::run::solver::BuiltSolver;
use crate::supervisor::Supervisor;
use crate::usage_error::UsageError;
use crate::workspace::{Problem, Selection, Workspace};
use anyhow::{Result, ensure};
use itertools::Itertools;
use judge_core::assess::{Assessor, Verdict};
use judge_core::cases::{self, Case, Contents};
use judge_core::settings::{Settings, TIME_LIMITS_MS};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name (cf-9001a), the end of that name (9001a), its folder, a contest
    /// (cf-9001), or a folder of several problems
    /// [default: the one you are in, or else all but the unsolved]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take the cases from this folder in place of testdata/
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run only the cases whose names contain this
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Use this time limit in place of the problem's
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(TIME_LIMITS_MS))]
    time_limit_ms: Option<u64>,
    #[command(flatten)]
    options: Options,
}

/// A problem that is ready for its cases.
struct Entry {
    built: Built,
    assessor: Result<Assessor>,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let selection = workspace.select(&self.problems)?;
        let is_one = selection.is_one();
        if let Some(folder) = &self.cases {
            ensure!(folder.is_dir(), UsageError(format!("--cases: {folder:?} is not a folder")));
            ensure!(is_one, UsageError("--cases takes one problem: name it".into()));
        }
        let Selection { mut problems, named, unsolved } = selection;
        if let Some(text) = &self.case {
            problems.retain(|&problem| self.may_have_chosen_case(problem));
            let advice = format!("--case: no case's name contains {text:?}");
            ensure!(!problems.is_empty(), UsageError(advice));
        }
        let mut supervisor = Supervisor::start()?;
        // No case is timed until every build has ended.
        let prepare = |problem: Problem, folder: &Path| self.prepare(problem, folder);
        let prepared = build_each(&problems, &supervisor.folder(), prepare)?;
        let mut passed = 0;
        let mut not_judged = 0;
        let mut failed = Vec::new();
        for (index, (&problem, prepared)) in problems.iter().zip(prepared).enumerate() {
            if index > 0 {
                report::say("");
            }
            let is_asked_for = is_one || named.contains(&problem.name());
            match self.test(problem, prepared, &mut supervisor) {
                Ok(Verdict::Accepted) => passed += 1,
                Ok(Verdict::NotJudged) if !is_asked_for => not_judged += 1,
                Ok(_) => failed.push(problem.name()),
                Err(error) if error.is::<UsageError>() => return Err(error),
                Err(error) => {
                    report::error(&error);
                    failed.push(problem.name());
                }
            }
        }
        if problems.len() > 1 || unsolved > 0 {
            report::cases::total(passed, unsolved, not_judged, &failed);
        }
        Ok(failed.is_empty())
    }

    /// What can be done beside other problems, with nothing printed.
    fn prepare(&self, problem: Problem, folder: &Path) -> Result<Entry> {
        let built = compile::build(problem, &self.options, folder)?;
        let mut limits = built.recipe.limits;
        if let Some(milliseconds) = self.time_limit_ms {
            limits.time = Duration::from_millis(milliseconds);
        }
        let (settings, _) = problem.settings()?;
        let assessor = Assessor::new(settings, limits, &problem.helper_builder(folder));
        Ok(Entry { built, assessor })
    }

    fn test(
        &self,
        problem: Problem,
        prepared: Result<Entry>,
        supervisor: &mut Supervisor,
    ) -> Result<Verdict> {
        if let Ok((settings, _)) = problem.settings() {
            let time_limit_ms = self.time_limit_ms.or(settings.time_limit_ms);
            report::cases::heading(problem.name(), &Settings { time_limit_ms, ..settings.clone() });
        }
        let prepared = super::report_if_rejected(prepared);
        if !matches!(&prepared, Ok(Some(it)) if it.built.was_saved()) {
            report::not_saved(problem);
        }
        let Some(Entry { built, assessor }) = prepared? else {
            return Ok(Verdict::CompileError);
        };
        report::notes(&built.notes);
        let mut solver = BuiltSolver::new(problem, built, assessor?);
        let (settings, site) = problem.settings()?;
        let Contents { cases: all, others } = self.contents(problem, settings)?;
        let chosen: Vec<_> = all.iter().filter(|case| self.is_chosen(case)).collect();
        let tally = run_cases(&chosen, &mut solver, supervisor)?;

        let built = &solver.built;
        let mut verdict = tally.verdict();
        let mut caveats = Vec::new();
        if !built.faults.is_empty() {
            report::cases::compile_error(&built.faults.iter().join("\n"));
            verdict = Verdict::CompileError;
            caveats.push(report::cases::not_saved(&built.submission).into());
        } else if let Some(error) = &built.save_error {
            report::error(error);
            verdict = Verdict::JudgeError;
            caveats.push(report::cases::not_saved(&built.submission).into());
        } else if !built.submission.is_saved() {
            verdict = Verdict::JudgeError;
            caveats.push("the file changed during the run: test it again".into());
        }
        if settings.lacks_interactor() {
            verdict = verdict.max(Verdict::NotJudged);
            caveats.push("not judged: the problem is interactive, so set `interactor`".into());
        }
        if chosen.len() < all.len() {
            caveats.push(format!("only {} of {} cases", chosen.len(), all.len()));
        }
        caveats.extend(self.caveats(built, settings));
        report::cases::not_run(&others);
        report::cases::summary(&tally, verdict, &built.submission, site, &caveats);
        if verdict == Verdict::Accepted && caveats.is_empty() && problem.is_unsolved() {
            report::cases::solved(problem.manifest());
        }
        Ok(verdict)
    }

    /// How the flags make the run differ from the site's.
    fn caveats(&self, built: &Built, settings: &Settings) -> Vec<String> {
        let mut caveats = Vec::new();
        let own_limit = settings.time_limit_ms();
        if let Some(limit) = self.time_limit_ms.filter(|&limit| limit != own_limit) {
            caveats.push(format!("under {limit} ms, not {own_limit}"));
        }
        let own_edition = built.recipe.edition.as_str();
        if let Some(edition) = self.options.edition.as_ref().filter(|&it| it != own_edition) {
            caveats.push(format!("in edition {edition}, not {own_edition}"));
        }
        if self.options.debug {
            caveats.push("a debug build".into());
        }
        caveats
    }

    fn contents(&self, problem: Problem, settings: &Settings) -> Result<Contents> {
        let folder = self.cases.clone().unwrap_or_else(|| problem.cases());
        cases::contents(&folder, settings)
    }

    fn may_have_chosen_case(&self, problem: Problem) -> bool {
        match problem.settings().and_then(|(settings, _)| self.contents(problem, settings)) {
            Ok(contents) => contents.cases.iter().any(|case| self.is_chosen(case)),
            // The problem stays in the run, so that its error is reported.
            Err(_) => true,
        }
    }

    fn is_chosen(&self, case: &Case) -> bool {
        self.case.as_ref().is_none_or(|text| case.name.contains(text))
    }
}
