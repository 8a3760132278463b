//! Runs jobs from a small process of their own.
//!
//! The judge starts itself again as that process, for two reasons. A child's peak memory starts
//! from its parent's size, and the judge holds case files. And the supervisor sees the judge go,
//! however it was killed, and can still stop the solver.

use crate::interrupt;
use anyhow::{Context, Result, anyhow};
use judge_core::platform::{self, Group};
use judge_core::run::{Job, Local, Run, Runner};
use judge_core::scratch;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use tempfile::TempDir;

pub const COMMAND: &str = "supervise";
/// Where a job that has the supervisor's own streams leaves its reply.
const REPLY: &str = "reply";

/// It takes one job a line, and answers each with a line.
pub struct Supervisor {
    process: Child,
    replies: BufReader<ChildStdout>,
    scratch: TempDir,
}

type Reply = Result<Run, String>;

impl Supervisor {
    /// Call it early: except on Linux, a rebuild of the judge replaces the file that it starts.
    pub fn start() -> Result<Self> {
        let scratch = interrupt::scratch()?;
        let process = command()?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.context("cannot start the supervisor")?;
        let replies = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self { process, replies, scratch })
    }

    /// A temporary folder for the command's programs and jobs.
    pub fn folder(&self) -> PathBuf {
        self.scratch.path().into()
    }
}

impl Runner for Supervisor {
    fn execute(&mut self, job: &Job) -> Result<Run> {
        let jobs = self.process.stdin.as_mut().expect("stdin is piped");
        let (line, mut reply) = (serde_json::to_string(job)? + "\n", String::new());
        let asked =
            jobs.write_all(line.as_bytes()).and_then(|()| self.replies.read_line(&mut reply));
        asked.context("the supervisor has stopped")?;
        open(&reply)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // This closes its stdin, which ends it.
        let _ = self.process.wait();
    }
}

/// A supervisor for one job that inherits its streams. Give it those, and then call `reply`.
pub fn for_one(job: &Job) -> Result<Command> {
    let mut command = command()?;
    command.arg(serde_json::to_string(job)?);
    Ok(command)
}

pub fn reply(job: &Job) -> Result<Run> {
    open(&std::fs::read_to_string(job.folder.join(REPLY)).unwrap_or_default())
}

fn command() -> Result<Command> {
    let mut command = Command::new(platform::own_program()?);
    command.args([COMMAND, &std::process::id().to_string()]);
    // It has to outlive a Ctrl-C, to clean up after the solver. On Windows, job objects do that.
    if cfg!(unix) {
        platform::set_group(&mut command, Group::New);
    }
    Ok(command)
}

fn open(reply: &str) -> Result<Run> {
    let reply: Reply = serde_json::from_str(reply).context("the supervisor has stopped")?;
    reply.map_err(|error| anyhow!(error))
}

/// The supervisor's `main`.
pub fn supervise(judge: u32, only_job: Option<&str>) -> Result<()> {
    let mut local = Local::supervisor(judge)?;
    let mut answer = |job: &Job| {
        let reply: Reply = local.execute(job).map_err(|error| format!("{error:#}"));
        serde_json::to_string(&reply).map(|reply| reply + "\n")
    };
    // Where a reply cannot be given, the judge has gone, or will say that it got none.
    if let Some(job) = only_job {
        let job: Job = serde_json::from_str(job)?;
        let _ = scratch::write(&job.folder, REPLY, answer(&job)?.as_bytes());
        return Ok(());
    }
    for job in io::stdin().lines() {
        let _ = io::stdout().write_all(answer(&serde_json::from_str(&job?)?)?.as_bytes());
    }
    Ok(())
}
