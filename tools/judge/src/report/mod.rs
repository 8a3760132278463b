//! Everything that the commands print. Users' text passes through `excerpt`, so it stays text.

use crate::build::{Built, submission::Submission};
use crate::stress::counterexample::Counterexample;
use crate::{files::shown, run::supervisor::Run, run::verdict::Verdict, workspace::Problem};
use anstyle::{AnsiColor, Style};
use judge_core::excerpt::{head, printable, whole};
use judge_core::settings::{MB, Settings};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const WARN: Style = AnsiColor::Yellow.on_default().bold();
const BOLD: Style = Style::new().bold();

/// A reader that has gone, such as `head`, changes no verdict.
fn say(line: impl Display) {
    progress("");
    let _ = writeln!(anstream::stdout(), "{line}");
}

fn path_text(path: &Path) -> String {
    printable(shown(path).as_bytes())
}

fn error_text(error: &anyhow::Error) -> String {
    whole(format!("{error:#}").as_bytes())
}

pub fn note(text: &str) {
    progress("");
    let _ = writeln!(io::stderr(), "{}", whole(text.as_bytes()));
}

pub fn warning(text: &str) {
    progress("");
    let _ = writeln!(anstream::stderr(), "{WARN}warning{WARN:#}: {}", printable(text.as_bytes()));
}

pub fn warnings(Built { notes, warnings, .. }: &Built) {
    const MOST: usize = 5;
    notes.iter().chain(warnings.iter().take(MOST)).for_each(|text| warning(text));
    if warnings.len() > MOST {
        warning(&format!("and {} more, which `cargo check` shows", warnings.len() - MOST));
    }
}

pub fn error(error: &anyhow::Error) {
    progress("");
    let text = error_text(error);
    let _ = writeln!(anstream::stderr(), "{BAD}error{BAD:#}: {text}");
}

/// Rewrites one line of a terminal, and prints nothing elsewhere.
pub fn progress(text: &str) {
    if io::stderr().is_terminal() && io::stdout().is_terminal() {
        // Plain spaces need no escape codes, and a line that never wraps can be rewritten.
        let _ = write!(io::stderr(), "\r{text:60.60}\r");
    }
}

pub fn path(path: &Path) {
    say(path_text(path));
}

pub fn file(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub fn blank_line() {
    say("");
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
}

fn label(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{:3}{style:#}", verdict.label())
}

pub fn row(name: &str, width: usize, verdict: Verdict, run: Option<&Run>) {
    let time = run.map(|run| format!("  {:5} ms", run.time.as_millis()));
    let memory = run.and_then(|run| run.peak_bytes);
    let memory = memory.map(|bytes| format!("  {:6.1} MB", bytes as f64 / MB as f64));
    let figures = time.unwrap_or_default() + &memory.unwrap_or_default();
    say(format_args!("  {name:width$}  {}{figures}", label(verdict)));
}

/// The reason for a verdict, under its row.
pub fn reason(reason: &str, input: Option<&[u8]>) {
    let input = input.map(|input| format!("input:\n{}", head(input))).unwrap_or_default();
    for line in whole(reason.trim_end().as_bytes()).lines().chain(input.lines()) {
        say(format_args!("      {line}"));
    }
}

pub fn compile_error(error: &anyhow::Error) {
    say(format_args!("{} {}", label(Verdict::CompileError), error_text(error)));
}

pub fn summary(answers: &[Verdict], refusals: &[Verdict], judged: &Submission) {
    let tally = |verdicts: &[Verdict]| {
        let mut failures = BTreeMap::<_, u32>::new();
        for &verdict in verdicts.iter().filter(|&&verdict| verdict != Verdict::Accepted) {
            *failures.entry(verdict).or_default() += 1;
        }
        let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
        let start = format!("{passed} of {} passed", verdicts.len());
        failures
            .iter()
            .fold(start, |all, (verdict, count)| format!("{all}, {count} {}", verdict.label()))
    };
    say(format_args!("size      {}", judged.size()));
    say(format_args!("cases     {}", tally(answers)));
    if !refusals.is_empty() {
        say(format_args!("refusals  {}", tally(refusals)));
    }
    let first_failure =
        answers.iter().chain(refusals).find(|&&verdict| verdict != Verdict::Accepted);
    let verdict = judged
        .check_size()
        .map_or(Verdict::CompileError, |()| *first_failure.unwrap_or(&Verdict::Accepted));
    let verdict = label(verdict);
    say(format_args!("verdict   {verdict} {}", path_text(&judged.path)));
}

pub fn total(problems: usize, failed: &[&str]) {
    let failures =
        if failed.is_empty() { String::new() } else { format!("; failed: {}", failed.join(", ")) };
    say(format_args!("\n{} of {problems} problems passed{failures}", problems - failed.len()));
}

pub fn seed(seed: u64) {
    say(format_args!("seed {seed}"));
}

pub fn stress_passed(runs: u64) {
    say(format_args!(
        "{} {runs} of {runs} runs agree with the brute force",
        label(Verdict::Accepted)
    ));
}

pub fn counterexample(Counterexample { verdict, reason, input, answer, output }: &Counterexample) {
    say(format_args!("{} {}", label(*verdict), reason.trim_end()));
    for (name, text) in [("input", input), ("brute force", answer), ("solver", output)] {
        // Text too long to read is saved whole, or is a runaway's.
        let text = if text.len() <= 4096 { whole(text) } else { head(text) };
        say(format_args!(
            "{BOLD}{name}:{BOLD:#}\n{}",
            if text.is_empty() { "(nothing)" } else { &text }
        ));
    }
}

pub fn saved(input: &Path) {
    say(format_args!("saved as {}, with the brute force's answer", path_text(input)));
}

pub fn next_steps(name: &str, folder: &Path, cases: &Path) {
    say(format_args!("Made {name}. Next:"));
    say(format_args!(
        "  1. Put a sample in {}, and its answer in sample-1.out.",
        path_text(&cases.join("sample-1.in"))
    ));
    say(format_args!(
        "  2. Write the solution in {}.",
        path_text(&folder.join("src").join("main.rs"))
    ));
    say(format_args!("  3. Run `cargo judge test {name}`."));
    let tests = path_text(&folder.join("tests").join("problem.rs"));
    say(format_args!(
        "For `cargo judge stress {name}`, write a generator and a brute force in {tests}."
    ));
}
