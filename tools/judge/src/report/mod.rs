//! Everything that the commands print. Users' text passes through `excerpt`, so it stays text.

pub mod cases;
pub mod intake;
pub mod record;
pub mod stress;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use judge_core::assess::Verdict;
use judge_core::excerpt::{printable, whole};
use judge_core::files::path_text;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const WARN: Style = AnsiColor::Yellow.on_default().bold();
const BOLD: Style = Style::new().bold();

/// A reader that has gone, such as `head`, changes no verdict.
fn say(line: impl Display) {
    progress("");
    let _ = writeln!(anstream::stdout(), "{line}");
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

/// Once for each text, however many problems it is true of.
pub fn advice(text: &str) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().is_ok_and(|mut given| given.insert(text.into())) {
        note(&format!("note: {text}"));
    }
}

/// The first few of the compiler's warnings.
pub fn compiler_warnings(warnings: &[String]) {
    const MOST: usize = 5;
    progress("");
    for text in warnings.iter().take(MOST) {
        warning(text);
    }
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
    static IS_SHOWN: AtomicBool = AtomicBool::new(false);
    let was_shown = IS_SHOWN.swap(!text.is_empty(), Ordering::Relaxed);
    // With no progress to wipe, the line may hold the end of a solver's output.
    if text.is_empty() && !was_shown {
        return;
    }
    if io::stderr().is_terminal() && io::stdout().is_terminal() {
        // Plain spaces need no escape codes, and a line that never wraps can be rewritten.
        let _ = write!(io::stderr(), "\r{text:60.60}\r");
    }
}

pub fn path(path: &Path) {
    say(path_text(path));
}

/// On stderr, since stdout may be the file itself.
pub fn size(problem: &str, size: &str) {
    note(&format!("{problem}: {size}"));
}

pub fn stale(submission: &Path) {
    note(&format!("note: {} is from before this edit", path_text(submission)));
}

pub fn not_refreshed(submissions: &[PathBuf]) {
    const MOST: usize = 3;
    let mut files = submissions.iter().take(MOST).map(|file| path_text(file)).join(", ");
    if submissions.len() > MOST {
        files += &format!(" and {} more", submissions.len() - MOST);
    }
    if !submissions.is_empty() {
        note(&format!("note: not refreshed, and may be stale: {files}"));
    }
}

pub fn file(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// As it is, since the user asked to see the program run.
pub fn solver_stderr(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}

pub fn blank_line() {
    say("");
}

pub fn in_kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / 1024.0)
}

fn label(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{:3}{style:#}", verdict.label())
}
