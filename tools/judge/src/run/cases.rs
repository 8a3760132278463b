//! Judges a solver on its cases, one after another, with a row for each.

use super::solver::BuiltSolver;
use super::supervisor::Supervisor;
use crate::report;
use crate::report::cases::Tally;
use anyhow::Result;
use judge_core::assess::{KeptOutputs, Verdict};
use judge_core::cases::{Case, Expected};

pub fn run_cases(
    cases: &[&Case],
    solver: &mut BuiltSolver,
    supervisor: &mut Supervisor,
    kept: &KeptOutputs,
) -> Result<Tally> {
    kept.clear();
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let mut tally = Tally::default();
    let mut warning = None;
    for (case, number) in cases.iter().zip(1..) {
        let name = &case.name;
        report::progress(&format!("case {number} of {}", cases.len()));
        if case.has_two_answers() {
            report::warning(&format!("{name}.out and {name}.ans differ: the .out is the answer"));
        }
        let (input, expected) = match case.open() {
            Ok(opened) => opened,
            Err(error) => {
                report::cases::row(name, width, Verdict::JudgeError, None);
                report::cases::reason(&format!("{error:#}"));
                tally.answers.push(Verdict::JudgeError);
                continue;
            }
        };
        let assessment = solver.assess(supervisor, input, &expected)?;
        let verdict = assessment.verdict();
        warning = warning.or(assessment.warning);
        let expects_refusal = matches!(expected, Expected::Refusal(_));
        if expects_refusal {
            tally.refusals.push(verdict);
        } else {
            tally.answers.push(verdict);
            if verdict == Verdict::Accepted {
                tally.stderr_bytes += assessment.run.stderr.len();
            }
        }
        if verdict != Verdict::Accepted || !expects_refusal {
            report::cases::row(name, width, verdict, Some(&assessment.run));
        }
        if verdict != Verdict::Accepted {
            let reason = assessment.failure_report(case, &expected, kept);
            report::cases::reason(&solver.relocated(&reason));
            if let Some(hint) =
                solver.panic_hint(supervisor, verdict, &assessment.run.stderr, input, &expected)
            {
                report::cases::reason(&hint);
            }
        }
    }
    if let Some(warning) = warning {
        report::warning(warning);
    }
    Ok(tally)
}
