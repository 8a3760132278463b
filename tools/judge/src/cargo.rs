//! Runs Cargo, and reads what it says.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Source};
use judge_core::platform::{self, Group};
use judge_core::tool;
use std::process::{Command, Stdio};

pub fn metadata(command: &MetadataCommand) -> Result<Metadata> {
    let mut cargo = command.cargo_command();
    // Ctrl-C must not fail the check that ends the making of a problem.
    platform::set_group(&mut cargo, Group::New);
    let output = cargo.stdin(Stdio::null()).output().context("cannot run Cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "Cargo cannot read the workspace: {}", complaint.trim());
    Ok(MetadataCommand::parse(String::from_utf8(output.stdout)?)?)
}

/// A `cargo build` or `cargo test` that prints only errors and warnings, and lists what it built.
pub fn build_command(subcommand: &str) -> Command {
    let mut cargo = tool::cargo();
    cargo.args([subcommand, "--quiet", "--message-format=json-render-diagnostics"]);
    cargo
}

/// From the stdout of a `build_command`.
pub fn artifacts(stdout: &[u8]) -> Vec<Artifact> {
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(stdout) {
        if let Ok(Message::CompilerArtifact(artifact)) = message {
            artifacts.push(artifact);
        }
    }
    artifacts
}

/// A crate by path has no source.
pub fn is_git(source: Option<&Source>) -> bool {
    source.is_some_and(|source| source.repr.starts_with("git+"))
}
