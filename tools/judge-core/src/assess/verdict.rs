//! The verdicts, and those that a run earns whatever it printed.

use crate::compare::mentions;
use crate::excerpt::{head, tail};
use crate::limits::{Limit, Limits, MB, OUTPUT_LIMIT_MB};
use crate::platform;
use crate::run::{Run, Timeout};

/// The exit code with which a solver refuses its input.
pub const REFUSAL_CODE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    /// The case's own files, the checker or the interactor is at fault.
    JudgeError,
}

/// A verdict other than `Accepted`, and its reason.
pub type Failure = (Verdict, String);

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
            Self::JudgeError => "ERR",
        }
    }
}

/// Fails a run that passed a limit, or that did not end with one of `codes`.
pub fn check_ending(run: &Run, limits: Limits, codes: &[i32]) -> Result<(), Failure> {
    // A request too big for the system to grant never shows as resident memory.
    let was_denied = || run.code != Some(0) && mentions(&run.stderr, b"memory allocation of ");
    Err(match run.exceeded.or_else(|| was_denied().then_some(Limit::Memory)) {
        Some(Limit::Time) => (Verdict::TimeLimit, too_slow(run, limits)),
        Some(Limit::Memory) => {
            let limit =
                limits.memory.map_or("there is".into(), |bytes| format!("{} MB", bytes / MB));
            (Verdict::MemoryLimit, format!("needed more than {limit}"))
        }
        Some(Limit::Output) => {
            let stream =
                if run.stderr.len() as u64 > OUTPUT_LIMIT_MB * MB { "stderr" } else { "stdout" };
            (Verdict::OutputLimit, format!("wrote more than {OUTPUT_LIMIT_MB} MB to {stream}"))
        }
        None if run.code.is_some_and(|code| codes.contains(&code)) => return Ok(()),
        None => (Verdict::RuntimeError, run.status.clone() + &stack_hint(run, limits)),
    })
}

fn too_slow(run: &Run, limits: Limits) -> String {
    let limit = limits.time.as_millis();
    let cpu = run.cpu.unwrap_or(run.time);
    let waiting = format!("with {} ms of CPU time: it was waiting", cpu.as_millis());
    let Some(dialogue) = &run.dialogue else {
        if cpu < run.time / 2 {
            return format!("ran past {limit} ms, {waiting}, or the machine is busy");
        }
        return format!("ran past {limit} ms");
    };
    match dialogue.timeout.filter(|_| cpu <= limits.time) {
        None => format!("ran past {limit} ms of CPU time"),
        Some(Timeout::SolverPaused) => {
            format!("paused for more than {limit} ms, {waiting}, or the machine is busy")
        }
        Some(Timeout::Stalled) => format!(
            "nothing was said for more than {limit} ms, {waiting}\n\
             hint: end each message with a line end, and flush it with `out.flush()?`"
        ),
        Some(Timeout::DraggedOn(time)) => format!(
            "the exchange went on for more than {} ms, {waiting}, or the interactor is slow",
            time.as_millis()
        ),
    }
}

fn stack_hint(run: &Run, limits: Limits) -> String {
    let is_low =
        |&ceiling: &u64| limits.memory.is_none_or(|memory| ceiling < memory) && ceiling < 1024 * MB;
    match platform::stack_ceiling().filter(is_low) {
        Some(ceiling) if mentions(&run.stderr, b"has overflowed its stack") => format!(
            "\nhint: this system caps the stack at {} MB (`ulimit -Hs`), so a judge may allow more",
            ceiling / MB
        ),
        _ => String::new(),
    }
}

/// `text` is what stderr must contain.
pub fn check_refusal(run: &Run, text: &[u8]) -> Result<(), Failure> {
    let reason = if run.code != Some(REFUSAL_CODE) || !run.stdout.is_empty() {
        let (status, stdout) = (&run.status, head(&run.stdout));
        format!("expected a refusal, with exit code 2 and no output; got {status}\n{stdout}")
    } else if !mentions(&run.stderr, text) {
        format!("the refusal differs\nexpected: {}\nactual:   {}", head(text), tail(&run.stderr))
    } else {
        return Ok(());
    };
    Err((Verdict::WrongAnswer, reason))
}
