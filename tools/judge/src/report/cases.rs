//! The table of verdicts.

use super::{BOLD, label, note, say, size};
use crate::submission_file::{OnDisk, Submission};
use crate::tally::Tally;
use crate::workspace::sites::Site;
use itertools::Itertools;
use judge_core::assess::{Failure, Verdict};
use judge_core::cases;
use judge_core::excerpt::{printable, whole};
use judge_core::files::path_text;
use judge_core::limits::{MB, in_kib};
use judge_core::run::Run;
use judge_core::settings::Settings;
use std::path::Path;

pub fn heading(problem: &str, settings: &Settings) {
    let mut heading = format!("{BOLD}{problem}{BOLD:#}");
    if let Some(title) = &settings.title {
        heading += &format!("  {}", printable(title.as_bytes()));
    }
    let mut rules = format!("{} ms, {} MB", settings.time_limit_ms(), settings.memory_limit_mb());
    if let Some(tolerance) = settings.tolerance {
        rules += &format!(", tolerance {tolerance:e}");
    }
    say(format_args!("{heading}  ({rules})"));
}

pub fn row(name: &str, width: usize, verdict: Verdict, run: Option<&Run>) {
    let mut row = format!("  {name:width$}  {}", label(verdict));
    if let Some(run) = run {
        row += &format!("  {:5} ms", run.time.as_millis());
        if let Some(megabytes) = peak_megabytes(run) {
            row += &format!("  {megabytes:6.1} MB");
        }
    }
    say(row);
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
    let mut figures = format!("{} ms", run.time.as_millis());
    if let Some(megabytes) = peak_megabytes(run) {
        figures += &format!(", {megabytes:.1} MB");
    }
    note(&figures);
}

pub fn compile_error(reason: &str) {
    say(format_args!("{} {}", label(Verdict::CompileError), whole(reason.trim_end().as_bytes())));
}

/// A caveat, for the verdict that names the file.
pub fn not_saved(submission: &Submission) -> &'static str {
    match submission.on_disk() {
        Ok(OnDisk::Older) => "not saved: the file holds an older program",
        Ok(OnDisk::Edited) => "not saved: the file was edited by hand",
        _ => "not saved",
    }
}

pub fn not_run(files: &[String]) {
    if let Some(line) = cases::not_run(files) {
        say(line);
    }
}

/// `caveats` say how the run was less than the judge's.
pub fn summary(
    tally: &Tally,
    verdict: Verdict,
    submission: &Submission,
    site: &Site,
    caveats: &[String],
) {
    say(format_args!("size      {}", size(submission, site)));
    say(format_args!("cases     {}", counts(&tally.answers)));
    if !tally.refusals.is_empty() {
        say(format_args!("refusals  {}", counts(&tally.refusals)));
    }
    if tally.stderr_bytes > 0 {
        let amount = amount(tally.stderr_bytes);
        say(format_args!("stderr    {amount} from accepted cases, which takes time on a site"));
    }
    let mut line = format!("verdict   {} {}", label(verdict), path_text(&submission.path));
    if !caveats.is_empty() {
        line += &format!("  ({})", caveats.join("; "));
    }
    say(line);
}

pub fn solved(manifest: &Path) {
    say(format_args!("The problem passes: remove `unsolved` from {}.", path_text(manifest)));
}

pub fn total(passed: usize, unsolved: usize, not_judged: usize, failed: &[&str]) {
    let mut line = format!("\n{passed} of {} problems passed", passed + failed.len());
    for (count, what) in [(unsolved, "unsolved"), (not_judged, "not judged")] {
        if count > 0 {
            line += &format!("; {count} {what}");
        }
    }
    if !failed.is_empty() {
        line += &format!("; failed: {}", failed.join(", "));
    }
    say(line);
}

/// Such as `3 of 6 passed, 2 WA, 1 RE`.
fn counts(verdicts: &[Verdict]) -> String {
    let failures = verdicts.iter().filter(|&&verdict| verdict > Verdict::NotJudged).sorted();
    let verb = if verdicts.contains(&Verdict::NotJudged) { "replayed" } else { "passed" };
    let mut text = format!("{} of {} {verb}", verdicts.len() - failures.len(), verdicts.len());
    for (count, verdict) in failures.dedup_with_count() {
        text += &format!(", {count} {}", verdict.label());
    }
    text
}

fn amount(bytes: usize) -> String {
    if bytes < 1024 { format!("{bytes} B") } else { in_kib(bytes) }
}

fn peak_megabytes(run: &Run) -> Option<f64> {
    Some(run.peak_bytes? as f64 / MB as f64)
}
