//! Runs the binary that Cargo built, and asserts on what it does.

use anyhow::{Context, Result, anyhow};
use assert_cmd::{Command, assert::Assert};
use judge_core::cases::{Case, Expected};
use judge_core::compare::{REFUSAL_CODE, first_mismatch, mentions};
use judge_core::excerpt::{head, tail};
use judge_core::settings::{MB, Settings};
use predicates::prelude::predicate;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// An unoptimised build needs more time and stack than a judge's. Limits are `cargo judge`'s job.
const TIME_FACTOR: u64 = 10;
const STACK_FACTOR: u64 = 4;
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Solver {
    binary: PathBuf,
    timeout: Duration,
    tolerance: Option<f64>,
}

#[derive(Debug)]
pub struct TimedOut(Duration);

impl std::fmt::Display for TimedOut {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the solver was stopped after {:?}", self.0)
    }
}

impl Solver {
    pub fn new(binary: &Path, settings: &Settings) -> Result<Self> {
        judge_core::platform::allow_stack(settings.memory_limit_mb * MB * STACK_FACTOR)?;
        let timeout = Duration::from_millis(settings.time_limit_ms * TIME_FACTOR);
        let timeout = timeout.max(SHORTEST_TIMEOUT);
        Ok(Self { binary: binary.into(), timeout, tolerance: settings.tolerance })
    }

    pub fn check(&self, case: &Case) -> Result<()> {
        let (path, expected) = case.open()?;
        let input =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        match expected {
            Expected::Answer(answer) => self.answers(&input, &answer),
            Expected::Refusal(text) => self.refuses(&input, &text),
        }
        .map_err(|error| anyhow!("{error}\ninput:\n{}", head(&input)))
    }

    pub fn answers(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        let run = self.run(input)?;
        let summary = summary(&run);
        let run = run.try_success().map_err(|_| anyhow!("expected an answer, got {summary}"))?;
        let mismatch = first_mismatch(answer, &run.get_output().stdout, self.tolerance);
        mismatch.map_or(Ok(()), |mismatch| Err(anyhow!("{mismatch}")))
    }

    fn refuses(&self, input: &[u8], text: &[u8]) -> Result<()> {
        let run = self.run(input)?;
        let summary = summary(&run);
        let failed = |rule: &str| anyhow!("expected a refusal with {rule}, got {summary}");
        run.try_code(REFUSAL_CODE)
            .map_err(|_| failed("exit code 2"))?
            .try_stdout(predicate::function(<[u8]>::is_empty))
            .map_err(|_| failed("an empty stdout"))?
            .try_stderr(predicate::function(|stderr| mentions(stderr, text)))
            .map_err(|_| failed(&format!("`{}` on stderr", head(text))))?;
        Ok(())
    }

    fn run(&self, input: &[u8]) -> Result<Assert> {
        let start = Instant::now();
        let mut command = Command::new(&self.binary);
        // A backtrace would push the panic's message out of the excerpt.
        command.env_remove("RUST_BACKTRACE").timeout(self.timeout).write_stdin(input);
        let output = command.output().context("cannot run the solver")?;
        anyhow::ensure!(
            output.status.success() || start.elapsed() < self.timeout,
            TimedOut(self.timeout)
        );
        Ok(Assert::new(output))
    }
}

fn summary(run: &Assert) -> String {
    let output = run.get_output();
    let streams = [("stdout", head(&output.stdout)), ("stderr", tail(&output.stderr))];
    let streams = streams.iter().filter(|(_, text)| !text.is_empty());
    streams.fold(output.status.to_string(), |all, (name, text)| format!("{all}\n{name}:\n{text}"))
}
