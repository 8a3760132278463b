//! Draws cases from a problem's test program, as `judge_core::stress` lays down.

use super::{Sample, Source};
use crate::cargo;
use crate::run::helper::PATIENCE;
use crate::{report, workspace::Problem};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use judge_core::excerpt::head;
use judge_core::files;
use judge_core::limits::{MB, OUTPUT_LIMIT_MB};
use judge_core::platform::{self, Group};
use judge_core::run::Runner;
use judge_core::stress::{
    ANSWER, CASE, DONE, FLAG, INPUT, NO_GENERATOR, Outcome, SHRINK_TIME, TARGET,
};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::{fs, time::Instant};

/// How much of what it prints for one case is shown. No line is held past this either.
const MOST_SHOWN: u64 = 1 << 15;

pub struct Proptest {
    program: Child,
    /// Of its stdout and stderr.
    lines: Receiver<Vec<u8>>,
    source: String,
    folder: PathBuf,
    seed: u64,
    shrinks_until: Option<Instant>,
}

impl Proptest {
    /// Each case will be written to `folder`.
    pub fn start(problem: Problem, seed: u64, runs: u64, folder: &Path) -> Result<Self> {
        let target = problem.package.targets.iter().find(|t| t.is_test() && t.name == TARGET);
        let usual = problem.folder().join("tests").join(TARGET).with_extension("rs");
        let source = files::shown(target.map_or(&usual, |target| target.src_path.as_std_path()));
        ensure!(target.is_some(), no_generator(&source));

        let (mut command, (pipe, writer)) = (Command::new(build(problem)?), io::pipe()?);
        command.args([FLAG, &seed.to_string(), &runs.to_string()]).arg(folder);
        command.current_dir(problem.folder()).stdin(Stdio::piped());
        // It ends with its stdin. If Ctrl-C ended it, that would look like its own failure.
        platform::set_group(&mut command, Group::New);
        let program = command.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        let (mut pipe, (sender, lines)) = (BufReader::new(pipe), sync_channel(1024));
        std::thread::spawn(move || {
            let mut line = Vec::new();
            while let Ok(1..) = pipe.by_ref().take(MOST_SHOWN).read_until(b'\n', &mut line) {
                sender.send(std::mem::take(&mut line)).ok()?;
            }
            Some(())
        });
        Ok(Self { program, lines, source, folder: folder.into(), seed, shrinks_until: None })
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
            match line.trim_ascii_end() {
                text if text == CASE.as_bytes() => {
                    let [input, answer] =
                        [INPUT, ANSWER].map(|name| fs::read(self.folder.join(name)));
                    fs::remove_file(self.folder.join(INPUT))?;
                    return Ok(Some(Sample { input: input?, answer: answer?, seed: self.seed }));
                }
                text if text == DONE.as_bytes() => return Ok(None),
                text if text == NO_GENERATOR.as_bytes() => bail!(no_generator(&self.source)),
                _ if printed > OUTPUT_LIMIT_MB * MB => {
                    return Err(self.blame(&format!("printed more than {OUTPUT_LIMIT_MB} MB")));
                }
                text if printed <= MOST_SHOWN && !text.is_empty() => {
                    report::note(&String::from_utf8_lossy(text))
                }
                _ => {}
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
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

fn no_generator(source: &str) -> String {
    format!(
        "there is no generator yet: write one, and a brute force, in {source}, or give --generator and --brute"
    )
}

fn build(problem: Problem) -> Result<PathBuf> {
    let mut cargo = cargo::build_command("test");
    cargo
        .args(["--no-run", "--test", TARGET, "--manifest-path"])
        .arg(&problem.package.manifest_path);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run Cargo")?;
    ensure!(output.status.success(), "the tests of {} do not build", problem.name());
    let test = cargo::artifacts(&output.stdout).into_iter().find(|it| it.target.is_test());
    Ok(test.and_then(|test| test.executable).context("Cargo built no test program")?.into())
}
