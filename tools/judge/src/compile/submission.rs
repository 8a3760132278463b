//! A problem's `submission.rs`.

use crate::workspace::Problem;
use crate::{freshness, interrupt};
use anyhow::{Context, Result, bail, ensure};
use bundler::{MARK, Text};
use judge_core::files::{self, shown};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub const FILE: &str = "submission.rs";
const KIB: usize = 1024;
const MODULES_NAMED: usize = 5;

pub struct Submission {
    pub text: Text,
    pub path: PathBuf,
    pub limit: Option<SizeLimit>,
}

pub struct SizeLimit {
    pub site: String,
    pub kib: usize,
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

    pub fn check_size(&self) -> Result<()> {
        let size = self.text.as_str().len();
        let Some(SizeLimit { site, kib }) = &self.limit else { return Ok(()) };
        if size <= kib.saturating_mul(KIB) {
            return Ok(());
        }
        let mut report = format!(
            "the file is {size} bytes, past the {kib} KiB that {site} takes. The largest modules:"
        );
        for (file, bytes) in self.text.shares().into_iter().take(MODULES_NAMED) {
            report += &format!("\n{:>11}  {}", in_kib(bytes), shown(file));
        }
        bail!(report)
    }

    /// Whether the file holds this text. The answer counts towards the command's closing note.
    pub fn compare_with_saved(&self) -> Result<bool> {
        let is_saved = read_saved(&self.path)? == self.text.as_str();
        if is_saved {
            freshness::settle(&self.path);
        } else {
            freshness::mark_stale(&self.path);
        }
        Ok(is_saved)
    }

    pub fn save(&self) -> Result<()> {
        if self.compare_with_saved()? {
            return Ok(());
        }
        let saved = read_saved(&self.path)?;
        ensure!(
            saved.is_empty() || saved.contains(MARK),
            "{} was not generated, so it is left alone: move it away or delete it",
            shown(&self.path)
        );
        let _uninterrupted = interrupt::hold();
        files::replace(&self.path, self.text.as_str())?;
        freshness::settle(&self.path);
        Ok(())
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

fn in_kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / KIB as f64)
}
