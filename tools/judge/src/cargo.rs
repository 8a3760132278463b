//! Asks Cargo about packages.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Source};
use judge_core::platform::{self, Group};
use std::process::Stdio;

pub fn metadata(command: &MetadataCommand) -> Result<Metadata> {
    let mut cargo = command.cargo_command();
    // Ctrl-C must not fail the check that ends the making of a problem.
    platform::set_group(&mut cargo, Group::New);
    let output = cargo.stdin(Stdio::null()).output().context("cannot run Cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "Cargo cannot read the workspace: {}", complaint.trim());
    Ok(MetadataCommand::parse(String::from_utf8(output.stdout)?)?)
}

/// A crate by path has no source.
pub fn is_git(source: Option<&Source>) -> bool {
    source.is_some_and(|source| source.repr.starts_with("git+"))
}
