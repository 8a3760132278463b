//! Draws cases from a problem's test program, as `judge_core::stress` lays down.

use crate::{files, workspace::Problem};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Message;
use judge_core::excerpt::head;
use judge_core::stress::{CASE, DONE, FLAG, INPUT, NO_GENERATOR, Outcome, TARGET};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Generator {
    program: Child,
    lines: Receiver<String>,
    source: String,
    input: PathBuf,
}

impl Generator {
    /// Each case will be written to `folder`.
    pub fn start(problem: Problem, seed: u64, runs: u64, folder: &Path) -> Result<Self> {
        let target = problem.package.targets.iter().find(|t| t.is_test() && t.name == TARGET);
        let usual = problem.file("tests").join(TARGET).with_extension("rs");
        let source = files::shown(target.map_or(&usual, |target| target.src_path.as_std_path()));
        ensure!(target.is_some(), no_generator(&source));

        let mut command = Command::new(build(problem)?);
        command.args([FLAG, &seed.to_string(), &runs.to_string()]).arg(folder);
        command.current_dir(problem.file("")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut program = command.spawn()?;
        let stdout = BufReader::new(program.stdout.take().expect("stdout is piped"));
        let (sender, lines) = sync_channel(0);
        std::thread::spawn(move || {
            let mut lines = stdout.split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        Ok(Self { program, lines, source, input: folder.join(INPUT) })
    }

    /// Waits for the next case, and tells whether there is one. `printed` gets the brute force's
    /// own output.
    pub fn advance(&mut self, printed: impl Fn(&str)) -> Result<bool> {
        let deadline = Instant::now() + PATIENCE;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if line.ends_with(CASE) => return Ok(true),
                Ok(line) if line.ends_with(DONE) => return Ok(false),
                Ok(line) if line.ends_with(NO_GENERATOR) => bail!(no_generator(&self.source)),
                Ok(line) => printed(&line),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    bail!("the generator or brute force in {} failed", self.source)
                }
            }
        }
        let input = head(&std::fs::read(&self.input).unwrap_or_default());
        bail!("{} took over {PATIENCE:?} for one case. Its last input:\n{input}", self.source)
    }

    pub fn reply(&mut self, outcome: Outcome) -> Result<()> {
        let stdin = self.program.stdin.as_mut().expect("stdin is piped");
        stdin.write_all(&[outcome as u8]).with_context(|| format!("{} has stopped", self.source))
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

fn no_generator(source: &str) -> String {
    format!("there is no generator yet: write one, and a brute force, in {source}")
}

fn build(problem: Problem) -> Result<PathBuf> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["test", "--no-run", "--message-format=json-render-diagnostics", "--quiet"]);
    cargo.args(["--test", TARGET, "--manifest-path", problem.package.manifest_path.as_str()]);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run Cargo")?;
    ensure!(output.status.success(), "the tests of {} do not build", problem.name());
    let program = Message::parse_stream(&output.stdout[..]).find_map(|message| match message {
        Ok(Message::CompilerArtifact(built)) if built.target.is_test() => built.executable,
        _ => None,
    });
    Ok(program.context("Cargo built no test program")?.into())
}
