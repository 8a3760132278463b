//! A problem's `submission.rs`: bundled, proven by compiling, and only then saved.

use crate::{build::compiler::Compiler, bundle, files, workspace::Problem};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub const FILE: &str = "submission.rs";

pub struct Submission {
    pub text: String,
    pub path: PathBuf,
    edition: &'static str,
}

impl Submission {
    pub fn bundle(problem: Problem) -> Result<Self> {
        let (text, edition) = bundle::bundle(problem)?;
        Ok(Self { text, path: problem.file(FILE), edition })
    }

    pub fn compile(&self, compiler: &Compiler, scratch: &Path) -> Result<PathBuf> {
        compiler.compile(&self.text, self.edition, scratch)
    }

    pub fn is_saved(&self) -> Result<bool> {
        Ok(self.saved()? == self.text.as_bytes())
    }

    pub fn save(&self) -> Result<()> {
        let saved = self.saved()?;
        if saved == self.text.as_bytes() {
            return Ok(());
        }
        let saved = String::from_utf8_lossy(&saved);
        ensure!(
            saved.is_empty() || saved.contains(bundle::MARK),
            "{} was not generated, so it is left alone: move it away or delete it",
            files::shown(&self.path)
        );
        files::replace(&self.path, &self.text)
    }

    /// Empty where there is no file, which no bundle is.
    fn saved(&self) -> Result<Vec<u8>> {
        match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read.with_context(|| format!("cannot read {}", self.path.display())),
        }
    }
}
