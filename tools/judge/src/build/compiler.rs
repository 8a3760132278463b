//! Runs `rustc` on one file, with nothing else in reach.

use super::submission::FILE;
use crate::usage_error::UsageError;
use anyhow::{Error, Result};
use cargo_metadata::diagnostic::Diagnostic;
use judge_core::{cache::Build, scratch};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

#[derive(Hash)]
pub struct Compiler {
    pub program: PathBuf,
    version: Vec<u8>,
}

/// What the compiler said, as lines of JSON.
#[derive(Debug)]
pub struct Messages(String);

impl Compiler {
    /// `program` if given, or else the one that Cargo would use.
    pub fn find(program: Option<&Path>) -> Result<Self> {
        let program = program.map(PathBuf::from).or(env::var_os("RUSTC").map(PathBuf::from));
        let mut program = program.unwrap_or("rustc".into());
        // A bare name is looked up in PATH. A relative path has to survive the change of folder.
        if program.components().count() > 1 {
            program = std::path::absolute(program)?;
        }
        let compiler = Self { program, version: Vec::new() };
        let version = compiler.output(Command::new(&compiler.program).arg("-vV"))?.stdout;
        Ok(Self { version, ..compiler })
    }

    /// Compiles `source` in `folder`, and tells whether that worked.
    pub fn run(&self, source: &str, flags: &[OsString], folder: &Path) -> Result<(bool, Messages)> {
        scratch::write(folder, FILE, source.as_bytes())?;
        let mut command = Command::new(&self.program);
        command
            .args(flags)
            .args(["--error-format=json", FILE])
            .current_dir(folder)
            .env("TMPDIR", folder);
        // What Cargo tells a crate about itself is not there on a judge.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"CARGO_") && name != "CARGO_HOME" {
                command.env_remove(name);
            }
        }
        let Output { status, stderr, .. } = self.output(&mut command)?;
        Ok((status.success(), Messages(String::from_utf8_lossy(&stderr).into())))
    }

    /// Where two globs clash, a compiler may only warn, and take the wrong one. This flag makes
    /// that an error. Before Rust 1.73 there is no such lint to name.
    pub fn strict_globs(&self) -> Option<&'static str> {
        let version = str::from_utf8(&self.version).ok()?.strip_prefix("rustc 1.")?;
        let minor: u32 = version.split('.').next()?.parse().ok()?;
        (minor >= 73).then_some("-Dambiguous_glob_imports")
    }

    pub fn unusable(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(UsageError(format!("cannot run {:?}: {cause}", self.program)))
    }

    fn output(&self, command: &mut Command) -> Result<Output> {
        command.stdin(Stdio::null()).output().map_err(|error| self.unusable(error))
    }
}

impl Messages {
    const FILE: &str = "messages";

    /// Keeps them with the build that is being made in `draft`.
    pub fn keep(&self, draft: &Path) -> Result<()> {
        Ok(fs::write(draft.join(Self::FILE), &self.0)?)
    }

    pub fn of(build: &Build) -> Result<Self> {
        Ok(Self(fs::read_to_string(build.file(Self::FILE))?))
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.0.lines().filter_map(|line| serde_json::from_str(line).ok())
    }

    /// What is no diagnostic, such as the report of a crash.
    pub fn plain_lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines().filter(|line| !line.starts_with('{'))
    }
}

impl std::fmt::Display for Messages {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the compiler rejected it")
    }
}

impl std::error::Error for Messages {}
