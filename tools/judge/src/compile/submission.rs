//! A problem's `submission.rs`.

use crate::report::in_kib;
use crate::snapshot::Snapshot;
use crate::workspace::Problem;
use crate::{freshness, interrupt};
use anyhow::{Context, Result, bail, ensure};
use bundler::{MARK, Text};
use judge_core::cache;
use judge_core::files::{self, shown};
use judge_core::scratch::CannotWrite;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io, mem};

pub const FILE: &str = "submission.rs";
const KIB: usize = 1024;
const MODULES_NAMED: usize = 5;

pub struct Submission {
    pub text: Text,
    pub path: PathBuf,
    /// The problem's own part of the cache.
    pub cache: PathBuf,
    pub sources: Vec<Snapshot>,
    pub limit: Option<SizeLimit>,
    /// Their places in the solver. They are looked for only if the file is too large.
    pub unused_imports: Vec<String>,
}

/// Why a text was not saved: a file that it was made from has changed since.
#[derive(Debug)]
pub struct Outdated {
    source: PathBuf,
    file: PathBuf,
}

pub struct SizeLimit {
    pub site: String,
    pub kib: usize,
}

impl SizeLimit {
    pub fn admits(&self, text: &Text) -> bool {
        text.as_str().len() <= self.kib.saturating_mul(KIB)
    }
}

impl Submission {
    /// Such as `12.3 KiB of 64`.
    pub fn size(&self) -> String {
        let size = in_kib(self.text.as_str().len());
        match &self.limit {
            Some(limit) => format!("{size} of {}", limit.kib),
            None => size,
        }
    }

    pub fn is_too_large(&self) -> bool {
        self.exceeded_limit().is_some()
    }

    fn exceeded_limit(&self) -> Option<&SizeLimit> {
        self.limit.as_ref().filter(|limit| !limit.admits(&self.text))
    }

    pub fn check_size(&self) -> Result<()> {
        let size = self.text.as_str().len();
        let Some(SizeLimit { site, kib }) = self.exceeded_limit() else {
            return Ok(());
        };
        let mut report = format!(
            "the file is {size} bytes, past the {kib} KiB that {site} takes. The largest modules:"
        );
        for (file, bytes) in self.text.shares().into_iter().take(MODULES_NAMED) {
            report += &format!("\n{:>11}  {}", in_kib(bytes), shown(file));
        }
        if !self.unused_imports.is_empty() {
            report += "\nRemove the unused imports, which bring their code along: ";
            report += &self.unused_imports.join(", ");
        }
        bail!(report)
    }

    /// Whether the file holds this text.
    pub fn is_saved(&self) -> bool {
        read_saved(&self.path).is_ok_and(|saved| saved == self.text.as_str())
    }

    /// Every command saves through this, once, as soon as the text has compiled.
    pub fn save(&mut self) -> Result<()> {
        // Taken, to free their memory while this problem waits for its cases to run.
        let sources = mem::take(&mut self.sources);
        // Without it, another command could save newer text between the check and the write.
        let _lock = cache::lock(&self.cache).with_context(|| CannotWrite(self.cache.clone()))?;
        let saved = read_saved(&self.path)?;
        if saved != self.text.as_str() {
            ensure!(
                saved.is_empty() || saved.contains(MARK),
                "{} was not generated, so it is left alone: move it away or delete it",
                shown(&self.path)
            );
            if let Some(source) = sources.into_iter().find(Snapshot::has_changed) {
                freshness::settle(&self.path);
                bail!(Outdated { source: source.path, file: self.path.clone() });
            }
            let _uninterrupted = interrupt::hold();
            files::replace(&self.path, self.text.as_str())?;
        }
        freshness::settle(&self.path);
        Ok(())
    }
}

impl fmt::Display for Outdated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let source = shown(&self.source);
        write!(f, "{source} changed during the build, so {} is not saved", shown(&self.file))
    }
}

/// From now on, the command may not end in silence with this problem's file out of date.
pub fn watch(problem: &Problem) {
    let path = problem.folder().join(FILE);
    if read_saved(&path).is_ok_and(|saved| saved.contains(MARK)) {
        freshness::watch(path);
    }
}

/// With LF line ends, whatever Git or an editor has made of them. Empty where there is no file.
fn read_saved(path: &Path) -> Result<String> {
    match fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}
