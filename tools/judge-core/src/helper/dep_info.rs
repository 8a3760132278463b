//! Reads the list of sources that a compiler writes for `make`.

use crate::cache::Inputs;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// Only the file's first rule counts.
pub fn read(file: &Path) -> Result<Inputs> {
    /// Stands in for an escaped space while the list is split at the real ones.
    const SPACE: &str = "\0";
    let text = fs::read_to_string(file)?.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = text.lines().next().unwrap_or_default();
    let (_, sources) = rule.split_once(": ").context("the compiler listed no sources")?;
    let mut inputs = Inputs::default();
    for word in sources.replace("\\ ", SPACE).split_ascii_whitespace() {
        inputs.files.push(word.replace(SPACE, " ").replace("\\#", "#").replace("$$", "$").into());
    }
    // A file that cannot be found could change unseen.
    inputs.is_partial = !inputs.files.iter().all(|file| file.is_file());
    for variable in text.lines().filter_map(|line| line.strip_prefix("# env-dep:")) {
        inputs.variables.extend(variable.split('=').next().map(String::from));
    }
    Ok(inputs)
}
