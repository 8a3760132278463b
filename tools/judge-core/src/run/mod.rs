//! Runs one program under its limits.

mod dialogue;
mod exchange;
mod watch;

pub use dialogue::Dialogue;

use crate::limits::{Limit, Limits};
use crate::platform::{self, Group};
use crate::scratch;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;
use watch::{TICK, Watched};

/// The file in a job's folder that holds what the program printed.
pub const STDOUT: &str = "stdout";
const STDERR: &str = "stderr";

/// A program, and its arguments.
#[derive(Clone, Serialize, Deserialize)]
pub struct Launch(pub PathBuf, pub Vec<PathBuf>);

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub launch: Launch,
    pub streams: Streams,
    pub limits: Limits,
    /// It runs here, and its output is kept here.
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub enum Streams {
    /// Unlike pipes, files cannot block either side, whatever the program reads or writes.
    Files { stdin: Option<PathBuf> },
    /// It talks to an interactor, which ends with the code `accepts` if all is well.
    Dialogue { interactor: Launch, limits: Limits, accepts: i32 },
    /// It has the runner's own, and joins a group that may read the terminal.
    Inherited(Group),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    pub exceeded: Option<Limit>,
    /// `None` after a signal.
    pub code: Option<i32>,
    /// The exit code or the signal, in words.
    pub status: String,
    pub time: Duration,
    pub cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
    pub dialogue: Option<Box<Dialogue>>,
    #[serde(skip)]
    pub exit: ExitStatus,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    #[serde(skip)]
    pub stderr: Vec<u8>,
}

/// Where jobs are executed: in this process, or in a supervisor.
pub trait Runner {
    /// Leaves the output in the job's folder.
    fn execute(&mut self, job: &Job) -> Result<Run>;

    fn run(&mut self, job: &Job) -> Result<Run> {
        let mut run = self.execute(job)?;
        run.stderr = fs::read(job.folder.join(STDERR))?;
        match &mut run.dialogue {
            Some(it) => it.interactor.stderr = fs::read(job.folder.join(dialogue::STDERR))?,
            None => run.stdout = fs::read(job.folder.join(STDOUT))?,
        }
        Ok(run)
    }
}

/// Executes jobs as children of this process.
pub struct Local {
    /// A supervisor's parent. A supervisor owns every process below it, and stops them when its
    /// parent goes.
    parent: Option<u32>,
}

impl Local {
    /// For a process that runs several jobs at once. Ctrl-C reaches them directly.
    pub fn shared() -> Self {
        Self { parent: None }
    }

    pub fn supervisor(parent: u32) -> Result<Self> {
        platform::adopt_orphans()?;
        Ok(Self { parent: Some(parent) })
    }

    fn is_abandoned(&self) -> bool {
        self.parent.is_some_and(platform::has_lost_parent)
    }

    fn group(&self) -> Group {
        self.parent.map_or_else(platform::own_group, |_| Group::New)
    }

    fn sweep(&self, except: Option<u32>) {
        if self.parent.is_some() {
            platform::kill_family(except);
        }
    }

    fn spawn_on_files(&self, job: &Job, stdin: Option<&Path>) -> Result<Watched> {
        let [stdout, stderr] = [STDOUT, STDERR].map(|name| scratch::create(&job.folder, name));
        let (mut command, stdout, stderr) = (job.launch.command(), stdout?, stderr?);
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        command.stdin(stdin.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from));
        command.current_dir(&job.folder);
        Watched::spawn(command, self.group(), job.limits, vec![stdout, stderr])
    }

    /// Waits for a program that has no interactor.
    fn watch(&self, mut watched: Watched) -> Result<Run> {
        while watched.process.wait(TICK)?.is_none() && !self.is_abandoned() {
            watched.sample(None);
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
        if let Some(memory) = job.limits.memory {
            platform::allow_stack(memory)?;
        }
        let run = match &job.streams {
            Streams::Files { stdin } => self.watch(self.spawn_on_files(job, stdin.as_deref())?),
            Streams::Inherited(group) => {
                self.watch(Watched::spawn(job.launch.command(), *group, job.limits, Vec::new())?)
            }
            Streams::Dialogue { interactor, limits, accepts } => {
                dialogue::run(self, job, interactor, *limits, *accepts)
            }
        };
        self.sweep(None);
        run
    }
}

impl Launch {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self(program.into(), Vec::new())
    }

    pub fn with(&self, arguments: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(self.0.clone(), self.1.iter().cloned().chain(arguments).collect())
    }

    fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.0);
        // A backtrace would push a panic's message out of the excerpt, and no judge sets the other.
        command.args(&self.1).env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        command
    }
}
