use crate::report::{self, cases::Tally};
use crate::run::{Bench, BuiltSolver, supervisor::Supervisor};
use crate::workspace::{Problem, Workspace};
use crate::{build::Toolchain, interrupt, usage_error::UsageError};
use anyhow::{Result, ensure};
use judge_core::assess::{KeptOutputs, Verdict};
use judge_core::cases::{self, Case, Expected};
use judge_core::settings::{Settings, TIME_LIMITS_MS};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, or N for boj-N [default: the problem whose folder you are in, or else all]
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

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let mut problems = workspace.select(&self.problems)?;
        if let Some(folder) = &self.cases {
            ensure!(folder.is_dir(), UsageError(format!("--cases: {folder:?} is no folder")));
            ensure!(problems.len() == 1, UsageError("--cases takes one problem: name it".into()));
        }
        if let Some(text) = &self.case {
            // A problem whose cases cannot be listed stays, to have that reported.
            problems.retain(|&problem| {
                let cases = problem.settings().and_then(|settings| self.cases(problem, &settings));
                cases.map_or(true, |cases| cases.iter().any(|case| self.is_chosen(case)))
            });
            ensure!(
                !problems.is_empty(),
                UsageError(format!("--case: no case's name contains {text:?}"))
            );
        }
        let scratch = interrupt::scratch()?;
        let mut bench = Bench { supervisor: Supervisor::start()?, scratch: scratch.path() };
        let mut failed = Vec::new();
        for (index, &problem) in problems.iter().enumerate() {
            if index > 0 {
                report::blank_line();
            }
            match self.test(problem, &mut bench) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) if error.is::<UsageError>() => return Err(error),
                Err(error) => report::error(&error),
            }
            failed.push(problem.name());
        }
        if problems.len() > 1 {
            report::cases::total(problems.len(), &failed);
        }
        Ok(failed.is_empty())
    }

    fn test(&self, problem: Problem, bench: &mut Bench) -> Result<bool> {
        let own = problem.settings()?;
        let time_limit_ms = self.time_limit_ms.unwrap_or(own.time_limit_ms);
        let settings = Settings { time_limit_ms, ..own.clone() };
        report::cases::heading(problem, &settings);
        let Some(mut solver) =
            BuiltSolver::new(problem, &settings, &self.toolchain, self.debug, bench)?
        else {
            return Ok(false);
        };
        solver.built.submission.save()?;
        let all = self.cases(problem, &settings)?;
        let chosen: Vec<_> = all.iter().filter(|case| self.is_chosen(case)).collect();
        let tally = run_cases(&chosen, &mut solver, bench, &KeptOutputs::of(&problem.cache()))?;

        let caveats = [
            (chosen.len() < all.len())
                .then(|| format!("only {} of {} cases", chosen.len(), all.len())),
            (settings != own)
                .then(|| format!("under {time_limit_ms} ms, not {}", own.time_limit_ms)),
            self.debug.then(|| "a debug build".into()),
        ];
        let caveats: Vec<_> = caveats.into_iter().flatten().collect();
        report::cases::summary(&tally, &solver.built.submission, &caveats);
        solver.built.submission.check_size()?;
        Ok(tally.first_failure().is_none())
    }

    fn cases(&self, problem: Problem, settings: &Settings) -> Result<Vec<Case>> {
        let folder = self.cases.clone().unwrap_or_else(|| problem.cases());
        cases::find(&folder, settings.interactor.is_some())
    }

    fn is_chosen(&self, case: &Case) -> bool {
        self.case.as_ref().is_none_or(|text| case.name.contains(text))
    }
}

fn run_cases(
    cases: &[&Case],
    solver: &mut BuiltSolver,
    bench: &mut Bench,
    kept: &KeptOutputs,
) -> Result<Tally> {
    kept.clear();
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let mut tally = Tally::default();
    let mut warning = None;
    for (case, number) in cases.iter().zip(1..) {
        report::progress(&format!("case {number} of {}", cases.len()));
        if case.has_two_answers() {
            report::warning(&format!(
                "{0}.out and {0}.ans differ: the .out is the answer",
                case.name
            ));
        }
        let (input, expected) = match case.open() {
            Ok(opened) => opened,
            Err(error) => {
                report::cases::row(&case.name, width, Verdict::JudgeError, None);
                report::cases::reason(&format!("{error:#}"));
                tally.answers.push(Verdict::JudgeError);
                continue;
            }
        };
        let assessment = solver.assess(bench, input, &expected)?;
        warning = warning.or(assessment.warning);
        let (verdict, is_refusal) =
            (assessment.verdict(), matches!(expected, Expected::Refusal(_)));
        if verdict != Verdict::Accepted || !is_refusal {
            report::cases::row(&case.name, width, verdict, Some(&assessment.run));
        }
        if verdict != Verdict::Accepted {
            report::cases::reason(
                &solver.relocated(&assessment.failure_report(case, &expected, kept)),
            );
            solver
                .overflow_hint(bench, verdict, input, &expected)
                .inspect(|it| report::cases::reason(it));
        }
        if is_refusal { &mut tally.refusals } else { &mut tally.answers }.push(verdict);
    }
    if let Some(warning) = warning {
        report::warning(warning);
    }
    Ok(tally)
}
