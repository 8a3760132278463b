//! Picks the compiler for a submission: the site's own version, where rustup has it.

use super::compiler::Compiler;
use crate::workspace::RustVersion;
use crate::workspace::sites::Site;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;

/// `given` outranks the site.
pub fn choose(given: Option<&Path>, site: &Site) -> Result<Compiler> {
    let local = Compiler::find(given)?;
    match site.rust {
        Some(wanted) if given.is_none() && local.version() != Some(wanted) => {
            Ok(installed(wanted, local.tool.host()?).unwrap_or(local))
        }
        _ => Ok(local),
    }
}

/// Rustup is asked once for each version, however many problems want it.
fn installed(version: RustVersion, host: &str) -> Option<Compiler> {
    static FOUND: Mutex<BTreeMap<RustVersion, Option<Compiler>>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().ok()?;
    found.entry(version).or_insert_with(|| ask_rustup(version, host)).clone()
}

/// A toolchain has a name such as `1.89-HOST` or `1.89.0-HOST`. One for another host may run here,
/// and then have no linker.
fn ask_rustup(version: RustVersion, host: &str) -> Option<Compiler> {
    let list = rustup(&["toolchain", "list"])?;
    let names = list.lines().filter_map(|line| line.split_whitespace().next());
    let fitting = names.filter(|name| RustVersion::at_start_of(name) == Some(version));
    for name in fitting {
        if let Some(path) = rustup(&["which", "--toolchain", name, "rustc"])
            && let Ok(compiler) = Compiler::find(Some(Path::new(path.trim_end())))
            && compiler.tool.host().is_ok_and(|its_host| its_host == host)
        {
            return Some(compiler);
        }
    }
    None
}

/// What it prints. `None` if it fails, or is not there.
fn rustup(arguments: &[&str]) -> Option<String> {
    let mut rustup = Command::new("rustup");
    rustup.args(arguments).stdin(Stdio::null());
    rustup.env("RUSTUP_AUTO_INSTALL", "0").env("RUSTUP_TERM_COLOR", "never");
    let output = rustup.output().ok().filter(|output| output.status.success())?;
    String::from_utf8(output.stdout).ok()
}
