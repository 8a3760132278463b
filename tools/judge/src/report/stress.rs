//! The course of a stress test.

use super::{BOLD, label, note, say};
use judge_core::assess::Verdict;
use judge_core::excerpt::{whole, whole_if_small};
use judge_core::files::path_text;
use judge_core::stress::Variety;
use std::path::Path;

pub fn progress(run: u64, runs: u64, shrinks: u64) {
    let mut text = format!("run {run} of {runs}");
    if shrinks > 0 {
        text += &format!(" failed; simpler case {shrinks}");
    }
    super::progress(&text);
}

pub fn found(verdict: Verdict, run: u64) {
    let verdict = verdict.label();
    note(&format!(
        "run {run} got {verdict}: looking for a simpler case; Ctrl-C keeps the best so far"
    ));
}

pub fn seed(seed: u64) {
    say(format_args!("seed {seed}"));
}

pub fn passed(tried: &Variety, has_brute_force: bool, unsaved: Option<&Path>) {
    let runs = tried.runs;
    let how = if has_brute_force { "agree with the brute force" } else { "pass the checker" };
    let inputs = match tried.different() {
        1 => "only 1 input".into(),
        count => format!("{count} different inputs"),
    };
    let mut line = format!("{} {runs} of {runs} runs {how}, on {inputs}", label(Verdict::Accepted));
    if let Some(file) = unsaved {
        line += &format!("  ({} was not saved)", path_text(file));
    }
    say(line);
}

pub fn failure(verdict: Verdict, reason: &str) {
    say(format_args!("{} {}", label(verdict), whole(reason.as_bytes())));
}

pub fn section(name: &str, text: &[u8]) {
    let text = whole_if_small(text);
    say(format_args!("{BOLD}{name}:{BOLD:#}"));
    say(if text.is_empty() { "(nothing)" } else { &text });
}

pub fn saved(input: &Path, has_brute_force: bool) {
    let answer = if has_brute_force { "the brute force's answer" } else { "an empty answer" };
    say(format_args!("saved as {}, with {answer}", path_text(input)));
}
