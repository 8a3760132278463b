//! Finds and starts a compiler or an interpreter.

use crate::platform;
use anyhow::{Context, Result, anyhow};
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// Its hash changes with its version, so it can be part of a cache key.
#[derive(Clone, Hash)]
pub struct Tool {
    pub program: OsString,
    /// Those that came with the program in its variable.
    pub flags: Vec<OsString>,
    pub version: String,
}

impl Tool {
    /// `program` if given, or else the one that Cargo would use.
    pub fn rustc(program: Option<&Path>) -> Result<Self> {
        match program {
            Some(program) => Self::probe(program, Vec::new(), "-vV")
                .with_context(|| format!("cannot run `{}`", program.display())),
            None => Self::usual_rustc(),
        }
    }

    /// It is asked once, however many problems and helpers want it.
    fn usual_rustc() -> Result<Self> {
        static FOUND: OnceLock<Tool> = OnceLock::new();
        if let Some(rustc) = FOUND.get() {
            return Ok(rustc.clone());
        }
        let rustc = Self::named_by("RUSTC", "rustc", "-vV")?;
        Ok(FOUND.get_or_init(|| rustc).clone())
    }

    pub fn cpp() -> Result<Self> {
        Self::named_by("CXX", "c++", "--version")
    }

    pub fn python() -> Result<Self> {
        Self::named_by("PYTHON", if cfg!(windows) { "python" } else { "python3" }, "--version")
    }

    /// The platform that a `rustc` runs on, such as `x86_64-unknown-linux-gnu`.
    pub fn host(&self) -> Result<&str> {
        let host = self.version.lines().find_map(|line| line.strip_prefix("host: "));
        host.with_context(|| format!("`{} -vV` names no host", self.program.display()))
    }

    /// It works in `folder`, and keeps its temporary files there.
    pub fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.flags).current_dir(folder).env("TMPDIR", folder).stdin(Stdio::null());
        // One that starts just after Ctrl-C never gets the signal.
        platform::leave_nothing_behind(&mut command);
        command
    }

    /// The variable may hold a path, or a command with its flags.
    fn named_by(variable: &str, usual: &str, version_flag: &str) -> Result<Self> {
        let value = env::var(variable).ok().filter(|value| !value.trim().is_empty());
        let value = value.unwrap_or(usual.into());
        let mut words: Vec<OsString> = if Path::new(&value).is_file() {
            vec![value.clone().into()]
        } else {
            value.split_whitespace().map(Into::into).collect()
        };
        let program = words.remove(0);
        Self::probe(Path::new(&program), words, version_flag).map_err(|error| {
            anyhow!("cannot run `{value}`: {error}. Install it, or set {variable}")
        })
    }

    fn probe(program: &Path, flags: Vec<OsString>, version_flag: &str) -> std::io::Result<Self> {
        // A bare name is looked up in PATH. A relative path has to survive the change of folder.
        let is_bare = program.components().count() <= 1;
        let program = if is_bare { program.into() } else { std::path::absolute(program)? };
        let mut command = Command::new(&program);
        let output = command.args(&flags).arg(version_flag).stdin(Stdio::null()).output()?;
        let version = String::from_utf8_lossy(&output.stdout).into();
        Ok(Self { program: program.into(), flags, version })
    }
}
