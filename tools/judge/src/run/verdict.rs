//! Turns a run into a verdict.

use crate::run::supervisor::{Limit, OUTPUT_LIMIT_MB, Run};
use judge_core::compare::{REFUSAL_CODE, first_mismatch, mentions};
use judge_core::excerpt::{head, tail};
use judge_core::{cases::Expected, settings::Settings};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    /// The case's own files are at fault.
    BadCase,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::BadCase => "ERR",
        }
    }
}

/// The verdict, and the reason for any but `Accepted`.
pub fn judge(run: &Run, expected: &Expected, settings: &Settings) -> (Verdict, String) {
    // A request too big for the system to grant never shows as resident memory.
    let was_denied = || run.code != Some(0) && mentions(&run.stderr, b"memory allocation of ");
    match run.exceeded.or_else(|| was_denied().then_some(Limit::Memory)) {
        Some(Limit::Time) => {
            (Verdict::TimeLimit, format!("ran past {} ms", settings.time_limit_ms))
        }
        Some(Limit::Memory) => {
            (Verdict::MemoryLimit, format!("needed more than {} MB", settings.memory_limit_mb))
        }
        Some(Limit::Output) => {
            let stream = if run.stdout.len() >= run.stderr.len() { "stdout" } else { "stderr" };
            (Verdict::OutputLimit, format!("wrote more than {OUTPUT_LIMIT_MB} MB to {stream}"))
        }
        None => match (expected, run.code) {
            (Expected::Answer(answer), Some(0)) => {
                let mismatch = first_mismatch(answer, &run.stdout, settings.tolerance);
                wrong_if(mismatch.map(|mismatch| mismatch.to_string()))
            }
            (Expected::Refusal(text), Some(0 | REFUSAL_CODE)) => wrong_if(unmet_refusal(run, text)),
            _ => (Verdict::RuntimeError, format!("{}\n{}", run.status, tail(&run.stderr))),
        },
    }
}

fn wrong_if(reason: Option<String>) -> (Verdict, String) {
    reason.map_or((Verdict::Accepted, String::new()), |reason| (Verdict::WrongAnswer, reason))
}

fn unmet_refusal(run: &Run, text: &[u8]) -> Option<String> {
    let (stdout, stderr) = (head(&run.stdout), tail(&run.stderr));
    if run.code != Some(REFUSAL_CODE) || !run.stdout.is_empty() {
        Some(format!(
            "expected a refusal, with exit code 2 and no output; got {}\n{stdout}",
            run.status
        ))
    } else if !mentions(&run.stderr, text) {
        Some(format!("the refusal differs\nexpected: {}\nactual:   {stderr}", head(text)))
    } else {
        None
    }
}
