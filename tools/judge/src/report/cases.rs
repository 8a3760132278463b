//! The table of verdicts.

use super::{BOLD, error_text, label, note, path_text, say, warning};
use crate::{build::submission::Submission, workspace::Problem};
use itertools::Itertools;
use judge_core::assess::{Failure, Verdict};
use judge_core::excerpt::{printable, whole};
use judge_core::limits::MB;
use judge_core::run::Run;
use judge_core::settings::Settings;

/// The verdicts on the cases that expect an answer, and on those that expect a refusal.
#[derive(Default)]
pub struct Tally {
    pub answers: Vec<Verdict>,
    pub refusals: Vec<Verdict>,
}

impl Tally {
    pub fn first_failure(&self) -> Option<Verdict> {
        self.answers.iter().chain(&self.refusals).copied().find(|&it| it != Verdict::Accepted)
    }
}

pub fn heading(problem: Problem, settings: &Settings) {
    let title = settings.title.iter().map(|title| format!("  {}", printable(title.as_bytes())));
    let tolerance = settings.tolerance.map(|tolerance| format!(", tolerance {tolerance:e}"));
    say(format_args!(
        "{BOLD}{}{BOLD:#}{}  ({} ms, {} MB{})",
        problem.name(),
        title.collect::<String>(),
        settings.time_limit_ms,
        settings.memory_limit_mb,
        tolerance.unwrap_or_default(),
    ));
    settings.warning().inspect(|text| warning(text));
}

pub fn row(name: &str, width: usize, verdict: Verdict, run: Option<&Run>) {
    say(format_args!(
        "  {name:width$}  {}{}",
        label(verdict),
        run.map(figures).unwrap_or_default()
    ));
}

fn figures(run: &Run) -> String {
    let memory = run.peak_bytes.map(|bytes| format!("  {:6.1} MB", bytes as f64 / MB as f64));
    format!("  {:5} ms{}", run.time.as_millis(), memory.unwrap_or_default())
}

/// The reason for a verdict, under its row.
pub fn reason(reason: &str) {
    for line in whole(reason.trim_end().as_bytes()).lines() {
        say(format_args!("      {line}"));
    }
}

/// After `cargo judge run`.
pub fn ending(run: &Run, failure: Option<&Failure>) {
    if let Some(failure) = failure {
        note(&format!("{} {}", failure.verdict.label(), failure.reason));
    }
    note(&figures(run).split_whitespace().join(" ").replace(" ms ", " ms, "));
}

pub fn compile_error(error: &anyhow::Error) {
    say(format_args!("{} {}", label(Verdict::CompileError), error_text(error)));
}

/// `caveats` say how the run was less than the judge's.
pub fn summary(tally: &Tally, judged: &Submission, caveats: &[String]) {
    let count = |verdicts: &[Verdict]| {
        let failures = verdicts.iter().filter(|&&verdict| verdict != Verdict::Accepted).sorted();
        let passed = format!("{} of {} passed", verdicts.len() - failures.len(), verdicts.len());
        failures
            .dedup_with_count()
            .fold(passed, |all, (count, it)| format!("{all}, {count} {}", it.label()))
    };
    say(format_args!("size      {}", judged.size()));
    say(format_args!("cases     {}", count(&tally.answers)));
    if !tally.refusals.is_empty() {
        say(format_args!("refusals  {}", count(&tally.refusals)));
    }
    let verdict = match judged.check_size() {
        Ok(()) => tally.first_failure().unwrap_or(Verdict::Accepted),
        Err(_) => Verdict::CompileError,
    };
    let caveats =
        if caveats.is_empty() { String::new() } else { format!("  ({})", caveats.join("; ")) };
    say(format_args!("verdict   {} {}{caveats}", label(verdict), path_text(&judged.path)));
}

pub fn total(problems: usize, failed: &[&str]) {
    let failures =
        if failed.is_empty() { String::new() } else { format!("; failed: {}", failed.join(", ")) };
    say(format_args!("\n{} of {problems} problems passed{failures}", problems - failed.len()));
}
