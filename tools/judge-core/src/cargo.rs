//! Has Cargo build something. Every path comes from its JSON, since its folders are its own.

use crate::scratch::{self, CannotWrite};
use crate::tool::Tool;
use crate::{lock, platform};
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use itertools::Itertools;
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Errors go to stderr as text, and what was built is listed on stdout.
pub const JSON: &str = "--message-format=json-render-diagnostics";

/// Cargo's own release profile. These outrank the user's files and variables.
const RELEASE: [&str; 6] = [
    "opt-level=3",
    "debug-assertions=false",
    "overflow-checks=false",
    "lto=false",
    "panic='unwind'",
    "build-override.opt-level=0",
];

/// A package that the tools write under `target/`. No other process can use it until it is dropped.
pub struct ScratchPackage {
    folder: PathBuf,
    /// Cargo runs there, to find the user's configuration.
    workspace: PathBuf,
    cargo: OsString,
    host: String,
    _lock: File,
}

/// The Cargo that started this program, if one did.
pub fn program() -> OsString {
    env::var_os("CARGO").unwrap_or("cargo".into())
}

/// It prints only errors and warnings, and ends when this program does.
pub fn command(cargo: OsString, subcommand: &str) -> Command {
    let mut command = Command::new(cargo);
    command.args([subcommand, "--quiet"]).stdin(Stdio::null());
    platform::leave_nothing_behind(&mut command);
    command
}

/// From the stdout of a build with `JSON`. Its other messages have other fields.
pub fn artifacts(stdout: &[u8]) -> Vec<Artifact> {
    stdout.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect()
}

impl ScratchPackage {
    /// It will be built by `cargo`, for the machine that `rustc` runs on.
    pub fn open(folder: PathBuf, workspace: &Path, cargo: OsString, rustc: &Tool) -> Result<Self> {
        let lock = lock::hold(&folder).with_context(|| CannotWrite(folder.clone()))?;
        Ok(Self {
            folder,
            workspace: workspace.into(),
            cargo,
            host: rustc.host()?.into(),
            _lock: lock,
        })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        scratch::write(&self.folder, name, contents.as_ref())
    }

    /// `cargo build`, for `artifacts` to read.
    pub fn build(&self, rustflags: &[impl AsRef<str>]) -> Command {
        let mut cargo = self.in_release("build");
        // This outranks every other source of flags.
        let rustflags = rustflags.iter().map(AsRef::as_ref).join("\x1F");
        cargo.arg(JSON).env("CARGO_ENCODED_RUSTFLAGS", rustflags);
        cargo
    }

    pub fn clean(&self) -> Command {
        self.in_release("clean")
    }

    /// `cargo metadata`, with all that the package depends on.
    pub fn metadata(&self) -> Command {
        let mut cargo = self.command("metadata");
        cargo.args(["--format-version=1", "--filter-platform", &self.host]);
        cargo
    }

    fn in_release(&self, subcommand: &str) -> Command {
        let mut cargo = self.command(subcommand);
        cargo.args(["--release", "--target", &self.host]);
        cargo.args(RELEASE.map(|setting| format!("--config=profile.release.{setting}")));
        // With --target-dir, a newer `cargo clean` refuses a folder that it has not tagged.
        cargo.env("CARGO_TARGET_DIR", self.file("target"));
        cargo.env("CARGO_BUILD_BUILD_DIR", "{workspace-root}/target");
        // No source lies below this, so the paths in a dep-info file stay absolute.
        cargo.env("CARGO_BUILD_DEP_INFO_BASEDIR", self.file("none"));
        cargo
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut cargo = command(self.cargo.clone(), subcommand);
        cargo.arg("--color=never").arg("--manifest-path").arg(self.file("Cargo.toml"));
        // The user's configuration may name the lock file, which Cargo would cut to this package's.
        cargo.env("CARGO_RESOLVER_LOCKFILE_PATH", self.file("Cargo.lock"));
        cargo.current_dir(&self.workspace);
        cargo
    }
}
