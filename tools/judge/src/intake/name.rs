//! Which names a new problem may take.

use crate::{usage_error::UsageError, workspace::Workspace};
use anyhow::{Result, ensure};
use judge_core::settings::read_manifest;

/// Rust's own crates, the folders that Cargo keeps for itself, and this workspace's.
const RESERVED: &str =
    "alloc core gen proc-macro std test build deps examples incremental target template testdata";

pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    let refusal = |why: &str| UsageError(format!("{name:?} cannot name a new problem: {why}"));
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_');
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(is_plain)
            && name.len() <= 64,
        refusal(
            "give a URL, a number, or up to 64 of a-z, 0-9, - and _ that start with a letter, such as abc115-d"
        )
    );
    let is_same =
        |other: &str| other.replace('-', "_").eq_ignore_ascii_case(&name.replace('-', "_"));
    let is_keyword = bundler::is_keyword(&name.replace('-', "_"));
    ensure!(
        !is_keyword && !RESERVED.split(' ').any(is_same),
        refusal("Rust, Cargo or the workspace reserves it")
    );
    let is_device = matches!(name, "aux" | "con" | "nul" | "prn")
        || matches!(
            name.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        );
    ensure!(!is_device, refusal("Windows reserves it"));
    let folder = workspace.root().join(name);
    ensure!(
        folder.symlink_metadata().is_err(),
        refusal(&format!("{} exists already", folder.display()))
    );
    let is_member = workspace.members().iter().any(|member| is_same(&member.name));
    ensure!(!is_member, refusal("a member of the workspace has that name"));
    ensure!(
        !dependencies(workspace).iter().any(|name| is_same(name)),
        refusal("a dependency has that name")
    );
    Ok(())
}

/// The registry crates in `Cargo.lock`, beside which `cargo test -p NAME` would be ambiguous.
fn dependencies(workspace: &Workspace) -> Vec<String> {
    let lock = read_manifest(&workspace.root().join("Cargo.lock")).unwrap_or_default();
    let packages = lock.get("package").and_then(|packages| packages.as_array_of_tables());
    let foreign = packages.into_iter().flatten().filter(|package| package.contains_key("source"));
    foreign.filter_map(|package| Some(package.get("name")?.as_str()?.to_owned())).collect()
}
