//! The verdicts, and the reason for each.

use crate::compare::{Difference, mentions};
use crate::excerpt::{head, lines, tail};
use crate::limits::{Limit, Limits, MB};
use crate::platform;
use crate::run::{Run, Timeout};
use std::time::Duration;

/// The exit code with which a solver refuses its input.
pub const REFUSAL_CODE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// An interactive problem with no interactor has replayed its cases.
    NotJudged,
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
pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// Where it was the comparison that failed.
    pub difference: Option<Difference>,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::NotJudged => "--",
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

impl Failure {
    pub fn new(verdict: Verdict, reason: String) -> Self {
        Self { verdict, reason: reason.trim_end().into(), difference: None }
    }

    /// Fails a run that passed a limit.
    pub fn of_limits(run: &Run, limits: Limits) -> Option<Self> {
        // A request too big for the system to grant never shows as resident memory.
        let was_denied = || run.code != Some(0) && mentions(&run.stderr, b"memory allocation of ");
        let limit = match run.exceeded {
            Some(limit) => limit,
            None if was_denied() => Limit::Memory,
            None => return None,
        };
        Some(match limit {
            Limit::Time => Self::new(Verdict::TimeLimit, too_slow(run, limits)),
            Limit::Memory => Self::new(Verdict::MemoryLimit, too_large(run, limits)),
            Limit::Output(bytes) => Self::new(Verdict::OutputLimit, too_long(run, bytes)),
        })
    }

    /// Fails a run that passed a limit, or did not exit with 0.
    pub fn of_ending(run: &Run, limits: Limits) -> Option<Self> {
        if let Some(failure) = Self::of_limits(run, limits) {
            return Some(failure);
        }
        if run.code == Some(0) {
            return None;
        }
        Some(Self::new(Verdict::RuntimeError, run.status.clone() + &stack_hint(run, limits)))
    }

    /// Fails a run that did not refuse its input with `text` on stderr.
    pub fn of_refusal(run: &Run, limits: Limits, text: &[u8]) -> Option<Self> {
        let has_refused = run.code == Some(REFUSAL_CODE);
        let ending =
            if has_refused { Self::of_limits(run, limits) } else { Self::of_ending(run, limits) };
        if ending.is_some() {
            return ending;
        }
        let reason = if !has_refused {
            let rule = "expected a refusal, with exit code 2";
            format!("{rule}; got {}\n{}", run.status, head(&run.stdout))
        } else if !mentions(&run.stderr, text) {
            format!(
                "the refusal differs\nexpected: {}\nactual:   {}",
                head(text),
                tail(&run.stderr)
            )
        } else {
            return None;
        };
        Some(Self::new(Verdict::WrongAnswer, reason))
    }
}

/// How a program other than the solver went wrong, to follow its name.
pub fn describe_ending(run: &Run) -> String {
    match run.exceeded {
        Some(Limit::Time) => "took too long".into(),
        Some(Limit::Memory) => "took too much memory".into(),
        Some(Limit::Output(bytes)) => too_long(run, bytes),
        None => format!("failed, with {}", run.status),
    }
}

fn too_large(run: &Run, limits: Limits) -> String {
    let Some(limit) = limits.memory else {
        return "needed more memory than this machine has".into();
    };
    let reason = format!("needed more than {} MB", limit / MB);
    let hint = "the recursion may be endless";
    // Beside a large `Vec`, an ordinary stack is not the cause.
    let smallest_to_name = limit / 8;
    if has_overflowed_stack(run) {
        format!("{reason}, and overflowed its stack: {hint}")
    } else if let Some(bytes) = run.stack_bytes
        && bytes >= smallest_to_name
    {
        format!("{reason}, and had {} MB on its stack: {hint}", bytes / MB)
    } else {
        reason
    }
}

fn has_overflowed_stack(run: &Run) -> bool {
    mentions(&run.stderr, b"has overflowed its stack")
}

fn too_long(run: &Run, limit: u64) -> String {
    let stream = if run.stderr.len() as u64 > limit { "stderr" } else { "stdout" };
    format!("wrote more than {} MB to {stream}", limit / MB)
}

fn too_slow(run: &Run, limits: Limits) -> String {
    let limit = limits.time.as_millis();
    let cpu = run.cpu.unwrap_or(run.time);
    let waiting = format!("with {} ms of CPU time: it was waiting", cpu.as_millis());
    let Some(dialogue) = &run.dialogue else {
        let hint = output_hint(run, cpu);
        if cpu < run.time / 2 {
            return format!("ran past {limit} ms, {waiting}, or the machine is busy{hint}");
        }
        return format!("ran past {limit} ms{hint}");
    };
    match dialogue.timeout.filter(|_| cpu <= limits.time) {
        None => format!("ran past {limit} ms of CPU time"),
        Some(Timeout::SolverPaused) => {
            format!("paused for more than {limit} ms, {waiting}, or the machine is busy")
        }
        Some(Timeout::Stalled) if dialogue.last_lines.is_empty() => format!(
            "neither the solver nor the interactor spoke in {limit} ms\n\
             hint: the side that should speak first must print a whole line, and flush it, \
             before it reads"
        ),
        Some(Timeout::Stalled) => format!(
            "nothing was said for more than {limit} ms, {waiting}\n\
             hint: end each message with a line end, and flush it unless shared_io both prints \
             and reads"
        ),
        Some(Timeout::Jammed) => {
            "both sides are blocked writing\nhint: read the replies before you send more".into()
        }
        Some(Timeout::DraggedOn(time)) => format!(
            "the exchange went on for more than {} ms, {waiting}, or the interactor is slow",
            time.as_millis()
        ),
    }
}

/// Empty unless the solver seems to have made a system call for each of many lines.
fn output_hint(run: &Run, cpu: Duration) -> String {
    const MANY_LINES: usize = 10_000;
    let printed = lines(&run.stdout).count();
    if printed < MANY_LINES || run.system_cpu <= Some(cpu / 2) {
        return String::new();
    }
    format!(
        "\nhint: it printed {printed} lines, and spent most of its CPU time in the system. To \
         buffer the output, both read and print with shared_io inside `shared_io::buffered`, or, \
         beside proconio, put `#[fastout]` on the function that prints"
    )
}

/// Empty unless the stack overflowed under a cap that is the system's or the site's.
fn stack_hint(run: &Run, limits: Limits) -> String {
    const AMPLE: u64 = 1024 * MB;
    if !has_overflowed_stack(run) {
        return String::new();
    }
    let stack = limits.stack.unwrap_or(AMPLE).min(AMPLE);
    // Under `cargo test` no size is given, and the program is as Cargo linked it.
    match platform::stack_ceiling(limits.stack.is_some()) {
        Some(ceiling) if ceiling < stack => {
            format!("\nhint: this system caps the stack at {} MB; a site may not", ceiling / MB)
        }
        _ if limits.stack < limits.memory => {
            format!("\nhint: the site caps the stack at {} MB", stack / MB)
        }
        _ => String::new(),
    }
}
