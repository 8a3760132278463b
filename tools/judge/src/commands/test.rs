use crate::build::{Builder, Built, Toolchain};
use crate::run::{
    supervisor,
    verdict::{Verdict, judge},
};
use crate::workspace::{Problem, Workspace};
use crate::{files, report, wrong_call::WrongCall};
use anyhow::{Result, ensure};
use judge_core::cases::{self, Case, Expected};
use judge_core::settings::Settings;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A crate's name, or N for boj-N [default: the problem whose folder you are in, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take the cases from this folder in place of testdata/
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    toolchain: Toolchain,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let problems = workspace.select(&self.problems)?;
        if let Some(folder) = &self.cases {
            ensure!(folder.is_dir(), WrongCall(format!("--cases: {folder:?} is no folder")));
            ensure!(problems.len() == 1, WrongCall("--cases takes one problem: name it".into()));
        }
        let scratch = files::scratch()?;
        let mut failed = Vec::new();
        for (index, &problem) in problems.iter().enumerate() {
            if index > 0 {
                report::blank_line();
            }
            match self.test(problem, scratch.path()) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) if error.is::<WrongCall>() => return Err(error),
                Err(error) => report::error(&error),
            }
            failed.push(problem.name());
        }
        if problems.len() > 1 {
            report::total(problems.len(), &failed);
        }
        Ok(failed.is_empty())
    }

    fn test(&self, problem: Problem, scratch: &Path) -> Result<bool> {
        let settings = problem.settings()?;
        report::heading(problem, &settings);
        let Some(Built { submission, binary, .. }) = build(problem, &self.toolchain, scratch)?
        else {
            return Ok(false);
        };
        submission.save()?;
        let cases = cases::find(&self.cases.clone().unwrap_or_else(|| problem.cases()))?;
        let (answers, refusals) = run_cases(&cases, &binary, &settings, scratch)?;
        report::summary(&answers, &refusals, &submission);
        submission.check_size()?;
        Ok(answers.iter().chain(&refusals).all(|&verdict| verdict == Verdict::Accepted))
    }
}

/// The submission and its binary, or `None` once a CE has been reported.
pub fn build(problem: Problem, toolchain: &Toolchain, scratch: &Path) -> Result<Option<Built>> {
    report::progress("compiling");
    let built = Builder::new(problem, toolchain).and_then(|it| it.build(false, scratch));
    match built {
        Err(error) if !error.is::<WrongCall>() => {
            report::compile_error(&error);
            Ok(None)
        }
        built => built.inspect(report::warnings).map(Some),
    }
}

/// The verdicts on the cases that expect an answer, and on those that expect a refusal.
fn run_cases(
    cases: &[Case],
    binary: &Path,
    settings: &Settings,
    scratch: &Path,
) -> Result<(Vec<Verdict>, Vec<Verdict>)> {
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let (mut answers, mut refusals) = (Vec::new(), Vec::new());
    for (case, number) in cases.iter().zip(1..) {
        report::progress(&format!("case {number} of {}", cases.len()));
        let (input, expected) = match case.open() {
            Ok(opened) => opened,
            Err(error) => {
                report::row(&case.name, width, Verdict::BadCase, None);
                report::reason(&format!("{error:#}"), None);
                answers.push(Verdict::BadCase);
                continue;
            }
        };
        let run = supervisor::run(binary, input, settings, scratch)?;
        let (verdict, reason) = judge(&run, &expected, settings);
        let is_refusal = matches!(expected, Expected::Refusal(_));
        if verdict != Verdict::Accepted || !is_refusal {
            report::row(&case.name, width, verdict, Some(&run));
        }
        if verdict != Verdict::Accepted {
            let shows_input = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
            report::reason(
                &reason,
                shows_input.then(|| std::fs::read(input)).transpose()?.as_deref(),
            );
        }
        if is_refusal { &mut refusals } else { &mut answers }.push(verdict);
    }
    Ok((answers, refusals))
}
