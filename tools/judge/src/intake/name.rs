//! Which names a new problem may take.

use crate::usage_error::UsageError;
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use judge_core::settings::read_manifest;

const LONGEST: usize = 64;
/// Rust's own crates, the folders that Cargo keeps for itself, and this workspace's.
const RESERVED: &str =
    "alloc core gen proc-macro std test build deps examples incremental target template testdata";

pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    let folder = workspace.root().join(name);
    let reason = if !is_well_formed(name) {
        format!(
            "give a URL, a number, or up to {LONGEST} of a-z, 0-9, - and _ that start with a \
             letter, such as abc115-d"
        )
    } else if is_reserved(name) {
        "Rust, Cargo or the workspace reserves it".into()
    } else if is_windows_device(name) {
        "Windows reserves it".into()
    } else if folder.symlink_metadata().is_ok() {
        format!("{} exists already", folder.display())
    } else if workspace.members().iter().any(|member| is_same(&member.name, name)) {
        "a member of the workspace has that name".into()
    } else if dependencies(workspace).iter().any(|dependency| is_same(dependency, name)) {
        "a dependency has that name".into()
    } else {
        return Ok(());
    };
    bail!(UsageError(format!("{name:?} cannot name a new problem: {reason}")))
}

/// As the names of crates.
pub fn is_same(a: &str, b: &str) -> bool {
    a.replace('-', "_").eq_ignore_ascii_case(&b.replace('-', "_"))
}

fn is_well_formed(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_');
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(is_plain)
        && name.len() <= LONGEST
}

fn is_reserved(name: &str) -> bool {
    bundler::is_keyword(&name.replace('-', "_")) || RESERVED.split(' ').any(|it| is_same(it, name))
}

fn is_windows_device(name: &str) -> bool {
    match name.strip_suffix(|c: char| c.is_ascii_digit()) {
        Some(port) => matches!(port, "com" | "lpt"),
        None => matches!(name, "aux" | "con" | "nul" | "prn"),
    }
}

/// The registry crates in `Cargo.lock`, beside which `cargo test -p NAME` would be ambiguous.
fn dependencies(workspace: &Workspace) -> Vec<String> {
    let lock = read_manifest(&workspace.root().join("Cargo.lock")).unwrap_or_default();
    let packages = lock.get("package").and_then(|packages| packages.as_array_of_tables());
    let foreign = packages.into_iter().flatten().filter(|package| package.contains_key("source"));
    foreign.filter_map(|package| Some(package.get("name")?.as_str()?.to_owned())).collect()
}
