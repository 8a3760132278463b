//! What is asked of a runner, and what it gives back.

use crate::limits::{Limit, Limits};
use crate::platform::Group;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

// Paths of the user's files are `OsString`s, which serde takes even when they are not UTF-8.

/// A program, and its arguments.
#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    program: OsString,
    arguments: Vec<OsString>,
    /// Its `RUST_BACKTRACE`. A backtrace would push a panic's message out of an excerpt.
    backtrace: Option<OsString>,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub launch: Launch,
    pub streams: Streams,
    pub limits: Limits,
    /// Its output is kept here, and it runs in an empty folder inside.
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub enum Streams {
    /// Unlike pipes, files cannot block either side, whatever the program reads or writes.
    Files {
        stdin: Option<OsString>,
    },
    Dialogue(Interactor),
    /// It has the runner's own, and joins a group that may read the terminal.
    Inherited(Group),
}

#[derive(Serialize, Deserialize)]
pub struct Interactor {
    pub launch: Launch,
    pub limits: Limits,
    /// The exit code with which it accepts.
    pub accepts: i32,
    /// A checker may still reject what it accepts.
    pub has_checker: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    pub exceeded: Option<Limit>,
    /// `None` after a signal.
    pub code: Option<i32>,
    /// The exit code or the signal, in words.
    pub status: String,
    /// What counts against the limit: wall time, or an interactive solver's CPU time.
    pub time: Duration,
    pub cpu: Option<Duration>,
    /// The part of `cpu` that was spent in the system.
    pub system_cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
    /// What its stack held, if it was stopped for its memory.
    pub stack_bytes: Option<u64>,
    pub dialogue: Option<Box<Dialogue>>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    #[serde(skip)]
    pub stderr: Vec<u8>,
}

/// How a solver's exchange with an interactor went.
#[derive(Serialize, Deserialize)]
pub struct Dialogue {
    pub interactor: Run,
    /// The interactor ended before it could know that the solver had.
    pub ended_first: bool,
    pub timeout: Option<Timeout>,
    pub last_lines: String,
    /// The file in the job's folder that holds the exchange from its start, if it may have failed.
    pub log: Option<PathBuf>,
}

/// Why the clock ended an exchange.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Timeout {
    /// The solver went on after a pause that was longer than its limit.
    SolverPaused,
    /// Neither side went on.
    Stalled,
    /// Each side was waiting for the other to read.
    Jammed,
    /// The whole exchange took longer than this.
    DraggedOn(Duration),
}

impl Launch {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), arguments: Vec::new(), backtrace: None }
    }

    /// With these arguments after its own.
    pub fn with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut launch = self.clone();
        launch.arguments.extend(arguments.into_iter().map(Into::into));
        launch
    }

    pub fn with_backtrace(self, backtrace: Option<OsString>) -> Self {
        Self { backtrace, ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        match &self.backtrace {
            Some(value) => command.env("RUST_BACKTRACE", value),
            None => command.env_remove("RUST_BACKTRACE"),
        };
        // No judge sets it.
        command.env_remove("RUST_MIN_STACK");
        command
    }
}

impl Job {
    /// With no `stdin` it reads nothing.
    pub fn on_files(launch: Launch, stdin: Option<&Path>, limits: Limits, folder: &Path) -> Self {
        let streams = Streams::Files { stdin: stdin.map(OsString::from) };
        Self { launch, streams, limits, folder: folder.into() }
    }
}

impl Run {
    pub fn has_succeeded(&self) -> bool {
        self.has_exited_with(0)
    }

    /// Within its limits.
    pub fn has_exited_with(&self, code: i32) -> bool {
        self.code == Some(code) && self.exceeded.is_none()
    }
}
