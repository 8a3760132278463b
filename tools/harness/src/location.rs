//! Finds a crate and its binary while its test runs.
//!
//! Cargo does not rebuild a test whose workspace was copied or moved, so the paths that it was
//! compiled with may be another workspace's. They serve only where nothing else tells.

use std::env;
use std::path::PathBuf;

pub fn folder(name: &str) -> Option<PathBuf> {
    // Under another crate's `cargo run`, the variables describe that crate.
    if env::var_os("CARGO_PKG_NAME")? != name {
        return None;
    }
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

pub fn binary(name: &str) -> Option<PathBuf> {
    if let Some(path) = env::var_os(format!("CARGO_BIN_EXE_{name}")) {
        return Some(path.into());
    }
    // Before 1.94 Cargo does not say. The test is then in `deps/`, just below the binary.
    let test = env::current_exe().ok()?;
    let binary = test.ancestors().nth(2)?.join(format!("{name}{}", env::consts::EXE_SUFFIX));
    binary.is_file().then_some(binary)
}
