//! A generator or a brute force that is a program of its own.

use crate::usage_error::UsageError;
use crate::workspace::Problem;
use anyhow::{Result, bail};
use judge_core::files::shown;
use judge_core::run::Launch;
use std::path::Path;
use std::time::Duration;

/// How long it may take for one input, or one answer.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Helper {
    /// Such as `the generator gen.py`.
    pub name: String,
    pub launch: Launch,
}

impl Helper {
    /// `path` is from the current folder, or else from the crate's. It is built into `folder`.
    pub fn prepare(problem: Problem, role: &str, path: &Path, folder: &Path) -> Result<Self> {
        let places = [path.into(), problem.folder().join(path)];
        let Some(path) = places.iter().find(|path| path.is_file()) else {
            bail!(UsageError(format!("the {role} {path:?} is no file, here or in the crate")));
        };
        let launch = problem.helper_builder(folder).prepare(role, path)?;
        Ok(Self { name: format!("the {role} {}", shown(path)), launch })
    }
}
