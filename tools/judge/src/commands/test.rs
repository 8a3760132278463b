use crate::compile::parallel::build_each;
use crate::compile::submission::{self, Outdated};
use crate::compile::{self, Built, Toolchain};
use crate::report;
use crate::report::cases::Summary;
use crate::run::cases::run_cases;
use crate::run::solver::BuiltSolver;
use crate::run::supervisor::Supervisor;
use crate::usage_error::UsageError;
use crate::workspace::{Problem, Selection, Workspace};
use anyhow::{Result, ensure};
use judge_core::assess::{Assessor, KeptOutputs, Verdict};
use judge_core::cases::{self, Case};
use judge_core::settings::{Settings, TIME_LIMITS_MS};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, its end after a dash, its folder, a contest such as cf-9001, or a folder
    /// of several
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
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    toolchain: Toolchain,
}

/// What can be done for a problem beside others, with nothing printed.
struct Prepared {
    built: Built,
    saved: Result<()>,
    assessor: Result<Assessor>,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let selection = workspace.select(&self.problems)?;
        selection.problems.iter().for_each(submission::watch);
        if let Some(folder) = &self.cases {
            ensure!(folder.is_dir(), UsageError(format!("--cases: {folder:?} is no folder")));
            ensure!(selection.is_one(), UsageError("--cases takes one problem: name it".into()));
        }
        let Selection { mut problems, unsolved } = selection;
        if let Some(text) = &self.case {
            problems.retain(|&problem| self.may_have_chosen_case(problem));
            let advice = format!("--case: no case's name contains {text:?}");
            ensure!(!problems.is_empty(), UsageError(advice));
        }
        let mut supervisor = Supervisor::start()?;
        // No case is timed until every build has ended.
        let prepare = |problem: Problem, folder: &Path| self.prepare(problem, folder);
        let prepared = build_each(&problems, &supervisor.folder(), prepare)?;
        let mut failed = Vec::new();
        for (index, (&problem, prepared)) in problems.iter().zip(prepared).enumerate() {
            if index > 0 {
                report::blank_line();
            }
            match self.test(problem, prepared, &mut supervisor) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) if error.is::<UsageError>() => return Err(error),
                Err(error) => report::error(&error),
            }
            failed.push(problem.name());
        }
        if problems.len() > 1 || unsolved > 0 {
            report::cases::total(problems.len(), unsolved, &failed);
        }
        Ok(failed.is_empty())
    }

    fn prepare(&self, problem: Problem, folder: &Path) -> Result<Prepared> {
        let settings = self.applied(&problem.settings()?.0);
        let mut built = compile::build(problem, &self.toolchain, self.debug, folder)?;
        let saved = built.submission.save();
        Ok(Prepared { built, saved, assessor: problem.assessor(&settings, folder) })
    }

    /// The problem's settings, with what the flags change.
    fn applied(&self, own: &Settings) -> Settings {
        Settings { time_limit_ms: self.time_limit_ms.or(own.time_limit_ms), ..own.clone() }
    }

    fn test(
        &self,
        problem: Problem,
        prepared: Result<Prepared>,
        supervisor: &mut Supervisor,
    ) -> Result<bool> {
        let (own_settings, _) = &problem.settings()?;
        let own_limit = own_settings.time_limit_ms();
        let settings = self.applied(own_settings);
        report::cases::heading(problem.name(), &settings);
        let Some(Prepared { built, saved, assessor }) = super::report_if_rejected(prepared)? else {
            return Ok(false);
        };
        built.report_warnings();
        built.report_advice();
        match saved {
            Err(error) if error.is::<Outdated>() => report::warning(&error.to_string()),
            saved => saved?,
        }
        let mut solver = BuiltSolver::new(built, assessor?, self.debug);
        let all = self.cases(problem, &settings)?;
        let chosen: Vec<_> = all.iter().filter(|case| self.is_chosen(case)).collect();
        let tally =
            run_cases(&chosen, &mut solver, supervisor, &KeptOutputs::of(&problem.cache()))?;

        let mut caveats = Vec::new();
        if chosen.len() < all.len() {
            caveats.push(format!("only {} of {} cases", chosen.len(), all.len()));
        }
        if settings.time_limit_ms() != own_limit {
            caveats.push(format!("under {} ms, not {own_limit}", settings.time_limit_ms()));
        }
        if settings.lacks_interactor() {
            caveats.push("interactive, but run with no interactor".into());
        }
        if self.debug {
            caveats.push("a debug build".into());
        }
        let submission = &solver.built.submission;
        if !submission.is_saved() {
            caveats.push("the file now holds other text than was judged".into());
        }
        let fits = submission.check_size();
        let verdict = if fits.is_ok() { tally.verdict() } else { Verdict::CompileError };
        let is_solved = verdict == Verdict::Accepted && caveats.is_empty();
        let file = &submission.path;
        report::cases::summary(&Summary {
            tally: &tally,
            verdict,
            file,
            size: submission.size(),
            caveats,
        });
        if is_solved && settings.unsolved == Some(true) {
            report::cases::solved(problem.package.manifest_path.as_std_path());
        }
        fits?;
        Ok(verdict == Verdict::Accepted)
    }

    fn cases(&self, problem: Problem, settings: &Settings) -> Result<Vec<Case>> {
        let folder = self.cases.clone().unwrap_or_else(|| problem.cases());
        cases::find(&folder, settings.interactor.is_some())
    }

    fn may_have_chosen_case(&self, problem: Problem) -> bool {
        match problem.settings().and_then(|(settings, _)| self.cases(problem, &settings)) {
            Ok(cases) => cases.iter().any(|case| self.is_chosen(case)),
            // It stays, to have that reported.
            Err(_) => true,
        }
    }

    fn is_chosen(&self, case: &Case) -> bool {
        self.case.as_ref().is_none_or(|text| case.name.contains(text))
    }
}
