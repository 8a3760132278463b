//! The course of a stress test.

use super::{BOLD, label, note, path_text, say};
use crate::stress::counterexample::Counterexample;
use judge_core::assess::Verdict;
use judge_core::excerpt::{whole, whole_if_small};
use std::path::Path;

pub fn progress(run: u64, runs: u64, shrinks: u64) {
    let shrinking =
        if shrinks > 0 { format!(" failed; simpler case {shrinks}") } else { String::new() };
    super::progress(&format!("run {run} of {runs}{shrinking}"));
}

pub fn found(verdict: Verdict, run: u64) {
    note(&format!(
        "run {run} got {}: looking for a simpler case; Ctrl-C keeps the best so far",
        verdict.label()
    ));
}

pub fn seed(seed: u64) {
    say(format_args!("seed {seed}"));
}

pub fn passed(runs: u64) {
    say(format_args!(
        "{} {runs} of {runs} runs agree with the brute force",
        label(Verdict::Accepted)
    ));
}

pub fn counterexample(Counterexample { verdict, reason, input, answer, output }: &Counterexample) {
    say(format_args!("{} {}", label(*verdict), whole(reason.as_bytes())));
    for (name, text) in [("input", input), ("brute force", answer), ("solver", output)] {
        let text = whole_if_small(text);
        say(format_args!(
            "{BOLD}{name}:{BOLD:#}\n{}",
            if text.is_empty() { "(nothing)" } else { &text }
        ));
    }
}

pub fn saved(input: &Path) {
    say(format_args!("saved as {}, with the brute force's answer", path_text(input)));
}
