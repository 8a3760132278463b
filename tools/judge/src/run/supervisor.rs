//! Runs a solver under its limits, from a small process of its own.
//!
//! The judge starts itself again as that process, for two reasons. A child's peak memory starts
//! from its parent's size, and the judge holds case files. And the supervisor sees the judge go,
//! however it was killed, and can still stop the solver.

use anyhow::{Context, Result, ensure};
use judge_core::platform::{self, Solver};
use judge_core::settings::{MB, Settings};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

pub const COMMAND: &str = "supervise";
pub const OUTPUT_LIMIT_MB: u64 = 64;

#[derive(Serialize, Deserialize)]
struct Job {
    binary: PathBuf,
    folder: PathBuf,
    time: Duration,
    memory: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub exceeded: Option<Limit>,
    /// `None` after a signal.
    pub code: Option<i32>,
    /// The exit code or the signal, in words.
    pub status: String,
    pub time: Duration,
    pub peak_bytes: Option<u64>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    #[serde(skip)]
    pub stderr: Vec<u8>,
}

/// Runs `binary` on a copy of `input`, in `folder`.
pub fn run(binary: &Path, input: &Path, settings: &Settings, folder: &Path) -> Result<Run> {
    let copy = || io::copy(&mut File::open(input)?, &mut File::create(folder.join("stdin"))?);
    copy().with_context(|| format!("cannot read {}", input.display()))?;
    let job = Job {
        binary: binary.into(),
        folder: folder.into(),
        time: Duration::from_millis(settings.time_limit_ms),
        memory: settings.memory_limit_mb * MB,
    };
    let mut command = Command::new(env::current_exe()?);
    command.arg(COMMAND).arg(serde_json::to_string(&job)?);
    platform::shield_from_ctrl_c(&mut command);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut supervisor = command.spawn().context("cannot start the supervisor")?;
    let _lifeline = supervisor.stdin.take();
    let output = supervisor.wait_with_output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the supervisor failed ({}) {complaint}", output.status);
    let (stdout, stderr) = (fs::read(folder.join("stdout"))?, fs::read(folder.join("stderr"))?);
    Ok(Run { stdout, stderr, ..serde_json::from_slice(&output.stdout)? })
}

/// The supervisor's `main`. It prints the `Run` for the judge.
pub fn supervise(job: &str) -> Result<()> {
    let job: Job = serde_json::from_str(job)?;
    // Stdin ends when the judge does.
    let lifeline = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));

    // Files, unlike pipes, cannot block either side, whatever the solver reads or writes.
    let stdout = File::create(job.folder.join("stdout"))?;
    let stderr = File::create(job.folder.join("stderr"))?;
    let mut command = Command::new(&job.binary);
    command.stdin(File::open(job.folder.join("stdin"))?);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    // A backtrace would push a panic's message out of the excerpt.
    command.current_dir(&job.folder).env_remove("RUST_BACKTRACE");
    let exceeded = |time, memory: Option<u64>| {
        let is_full =
            |file: &File| file.metadata().is_ok_and(|file| file.len() > OUTPUT_LIMIT_MB * MB);
        let limits = [
            (Limit::Memory, memory > Some(job.memory)),
            (Limit::Output, is_full(&stdout) || is_full(&stderr)),
            (Limit::Time, time > job.time),
        ];
        limits.into_iter().find_map(|(limit, is_exceeded)| is_exceeded.then_some(limit))
    };

    platform::allow_stack(job.memory)?;
    let start = Instant::now();
    let mut solver = Solver::spawn(&mut command).context("cannot start the solver")?;
    let mut seen = None;
    while !solver.has_exited()? && !lifeline.is_finished() {
        seen = seen.max(solver.resident_bytes());
        if exceeded(start.elapsed(), seen).is_some() {
            break;
        }
        // Short runs are timed closely, and long ones are not slowed.
        thread::sleep((start.elapsed() / 16).min(Duration::from_millis(2)));
    }
    let time = start.elapsed();
    let (status, peak_bytes) = solver.stop()?;
    let peak_bytes = peak_bytes.max(seen);
    let run = Run {
        exceeded: exceeded(time, peak_bytes),
        code: status.code(),
        status: status.to_string(),
        time,
        peak_bytes,
        stdout: Vec::new(),
        stderr: Vec::new(),
    };
    Ok(serde_json::to_writer(io::stdout(), &run)?)
}
