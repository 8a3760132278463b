//! Finds a crate and its binary while its test runs.
//!
//! Cargo does not rebuild a test whose workspace was copied or moved, so the paths that it was
//! compiled with may be another workspace's. They serve only where nothing else tells.

use judge_core::settings::read_manifest;
use std::env;
use std::path::{Path, PathBuf};

pub fn folder(name: &str) -> Option<PathBuf> {
    // Under another crate's `cargo run`, the variables describe that crate.
    if env::var_os("CARGO_PKG_NAME")? != name {
        return None;
    }
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

/// Cargo says this from 1.94 on.
pub fn binary(name: &str) -> Option<PathBuf> {
    env::var_os(format!("CARGO_BIN_EXE_{name}")).map(PathBuf::from)
}

/// Where `old_file` is now, if it lay in the workspace and so has moved with the crate.
pub fn moved(old_file: &Path, old_folder: &Path, folder: &Path) -> Option<PathBuf> {
    let workspace = workspace(folder);
    let depth = folder.ancestors().position(|it| it == workspace)?;
    let old_workspace = old_folder.ancestors().nth(depth)?;
    let file = workspace.join(old_file.strip_prefix(old_workspace).ok()?);
    file.is_file().then_some(file)
}

/// A crate that is in none is its own.
pub fn workspace(folder: &Path) -> &Path {
    let is_workspace = |folder: &&Path| {
        let manifest = read_manifest(&folder.join("Cargo.toml"));
        manifest.is_ok_and(|manifest| manifest.contains_key("workspace"))
    };
    folder.ancestors().find(is_workspace).unwrap_or(folder)
}
