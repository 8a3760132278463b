//! Draws cases from a problem's test program, as `judge_core::stress` lays down.

use super::{Sample, Source};
use crate::run::helper::PATIENCE;
use crate::{report, workspace::Problem};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use judge_core::cargo;
use judge_core::excerpt::head;
use judge_core::files;
use judge_core::limits::{MB, USUAL_OUTPUT};
use judge_core::platform::{self, Group};
use judge_core::run::Runner;
use judge_core::stress::{
    ANSWER, CASE, DONE, FLAG, INPUT, NO_GENERATOR, Outcome, SHRINK_TIME, TARGET,
};
use std::fs;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Instant;

/// How much of what it prints for one case is shown. No line is held past this either.
const MOST_SHOWN: u64 = 1 << 15;

pub struct Proptest {
    program: Child,
    /// Of its stdout and stderr.
    lines: Receiver<Vec<u8>>,
    /// The path of `tests/problem.rs`, for messages.
    source: String,
    folder: PathBuf,
    seed: u64,
    shrinks_until: Option<Instant>,
}

impl Proptest {
    /// Each case will be written to `folder`.
    pub fn start(problem: Problem, seed: u64, runs: u64, folder: &Path) -> Result<Self> {
        let target = problem.package.targets.iter().find(|it| it.is_test() && it.name == TARGET);
        let usual = problem.folder().join("tests").join(TARGET).with_extension("rs");
        let source = files::shown(target.map_or(&usual, |target| target.src_path.as_std_path()));
        ensure!(target.is_some(), no_generator(&source));

        let (pipe, writer) = io::pipe()?;
        let mut command = Command::new(build(problem)?);
        command.args([FLAG, &seed.to_string(), &runs.to_string()]).arg(folder);
        command.current_dir(problem.folder());
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        // It ends with its stdin. If Ctrl-C ended it, that would look like its own failure.
        platform::set_group(&mut command, Group::New);
        let program = command.spawn()?;
        let lines = read_lines(pipe);
        Ok(Self { program, lines, source, folder: folder.into(), seed, shrinks_until: None })
    }

    fn take_sample(&self) -> Result<Sample> {
        let input = fs::read(self.folder.join(INPUT))?;
        let answer = fs::read(self.folder.join(ANSWER))?;
        fs::remove_file(self.folder.join(INPUT))?;
        Ok(Sample { input, answer, seed: self.seed })
    }

    /// The input is written before the brute force starts, which tells whose fault this is.
    fn blame(&self, fault: &str) -> Error {
        let Self { source, seed, .. } = self;
        match fs::read(self.folder.join(INPUT)) {
            Ok(input) => anyhow!(
                "the brute force in {source} {fault}, on this input from seed {seed}:\n{}",
                head(&input)
            ),
            Err(_) => anyhow!("the generator in {source} {fault}, with seed {seed}"),
        }
    }
}

impl Source for Proptest {
    fn has_answers(&self) -> bool {
        true
    }

    fn next(&mut self, _: &mut dyn Runner) -> Result<Option<Sample>> {
        let deadline = self.shrinks_until.unwrap_or(Instant::now() + PATIENCE);
        let mut printed = 0;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let line = match self.lines.recv_timeout(left) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(self.blame("failed")),
            };
            printed += line.len() as u64;
            let line = String::from_utf8_lossy(line.trim_ascii_end());
            match &*line {
                CASE => return self.take_sample().map(Some),
                DONE => return Ok(None),
                NO_GENERATOR => bail!(no_generator(&self.source)),
                _ => {}
            }
            if printed > USUAL_OUTPUT {
                return Err(self.blame(&format!("printed more than {} MB", USUAL_OUTPUT / MB)));
            }
            if printed <= MOST_SHOWN && !line.is_empty() {
                report::note(&line);
            }
        }
        match self.shrinks_until {
            Some(_) => Ok(None),
            None => Err(self.blame(&format!("took over {PATIENCE:?}"))),
        }
    }

    fn reply(&mut self, outcome: Outcome) -> Result<()> {
        if outcome != Outcome::Pass {
            self.shrinks_until.get_or_insert(Instant::now() + SHRINK_TIME);
        }
        let stdin = self.program.stdin.as_mut().expect("stdin is piped");
        stdin.write_all(&[outcome as u8]).with_context(|| format!("{} has stopped", self.source))
    }
}

impl Drop for Proptest {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

/// Reads on a thread, so that the judge can stop waiting.
fn read_lines(pipe: PipeReader) -> Receiver<Vec<u8>> {
    let (sender, lines) = sync_channel(1024);
    std::thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        let mut line = Vec::new();
        while let Ok(1..) = pipe.by_ref().take(MOST_SHOWN).read_until(b'\n', &mut line) {
            if sender.send(std::mem::take(&mut line)).is_err() {
                break;
            }
        }
    });
    lines
}

fn no_generator(source: &str) -> String {
    format!(
        "there is no generator yet: write one, and a brute force, in {source}, or give \
         --generator and --brute"
    )
}

fn build(problem: Problem) -> Result<PathBuf> {
    let mut cargo = cargo::command(cargo::program(), "test");
    cargo
        .args([cargo::JSON, "--no-run", "--test", TARGET, "--manifest-path"])
        .arg(&problem.package.manifest_path);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run Cargo")?;
    ensure!(output.status.success(), "the tests of {} do not build", problem.name());
    let test = cargo::artifacts(&output.stdout).into_iter().find(|it| it.target.is_test());
    Ok(test.and_then(|test| test.executable).context("Cargo built no test program")?.into())
}
