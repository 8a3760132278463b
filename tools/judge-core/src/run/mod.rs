//! Runs one program under its limits.

mod dialogue;
mod effort;
mod exchange;
mod job;
mod log;
mod relay;
mod watch;

pub use job::{Dialogue, Interactor, Job, Launch, Run, Streams, Timeout};
pub use watch::Local;

use crate::{platform, scratch};
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::process::Stdio;
use watch::{TICK, Watched};

// The files in a job's folder that hold what was printed.
const STDOUT: &str = "stdout";
const STDERR: &str = "stderr";
const INTERACTOR_STDERR: &str = "interactor-stderr";
const EXCHANGE: &str = "exchange";
// The folders there in which programs run.
pub const WORK: &str = "work";
const INTERACTOR_WORK: &str = "interactor-work";

/// Where jobs are executed: in this process, or in a supervisor.
pub trait Runner {
    /// Leaves the output in the job's folder.
    fn execute(&mut self, job: &Job) -> Result<Run>;

    /// Like `execute`, with the output read.
    fn run(&mut self, job: &Job) -> Result<Run> {
        let mut run = self.execute(job)?;
        run.stderr = fs::read(job.folder.join(STDERR))?;
        match &mut run.dialogue {
            Some(dialogue) => {
                dialogue.interactor.stderr = fs::read(job.folder.join(INTERACTOR_STDERR))?;
            }
            None => run.stdout = fs::read(job.folder.join(STDOUT))?,
        }
        Ok(run)
    }
}

impl Local {
    fn spawn_on_files(&self, job: &Job, stdin: Option<&OsStr>) -> Result<Watched> {
        let stdin = match stdin {
            Some(path) => File::open(path).with_context(|| format!("cannot read {path:?}"))?.into(),
            None => Stdio::null(),
        };
        let stdout = scratch::create(&job.folder, STDOUT)?;
        let stderr = scratch::create(&job.folder, STDERR)?;
        let mut command = job.launch.command();
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        command.current_dir(scratch::empty_folder(&job.folder, WORK)?);
        Watched::spawn(command, self.group(), job.limits, vec![stdout, stderr])
    }

    /// Waits for a program that has no interactor.
    fn watch(&self, mut watched: Watched) -> Result<Run> {
        while watched.process.wait(TICK)?.is_none() && !self.is_abandoned() {
            watched.sample_memory();
            if watched.exceeded(watched.start.elapsed(), 0).is_some() {
                break;
            }
        }
        let exit = watched.process.stop()?;
        Ok(watched.finish(exit, exit.at - watched.start, 0))
    }
}

impl Runner for Local {
    fn execute(&mut self, job: &Job) -> Result<Run> {
        if let Some(stack) = job.limits.stack {
            platform::allow_stack(stack)?;
        }
        let run = match &job.streams {
            Streams::Files { stdin } => self.watch(self.spawn_on_files(job, stdin.as_deref())?),
            Streams::Inherited(group) => {
                self.watch(Watched::spawn(job.launch.command(), *group, job.limits, Vec::new())?)
            }
            Streams::Dialogue(interactor) => dialogue::run(*self, job, interactor),
        };
        self.kill_strays(None);
        run
    }
}
