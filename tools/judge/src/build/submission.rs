//! A problem's `submission.rs`.

use anyhow::{Context, Result, ensure};
use bundler::{MARK, Text};
use itertools::Itertools;
use judge_core::files::{self, shown};
use std::path::PathBuf;
use std::{fs, io};

pub const FILE: &str = "submission.rs";
const KIB: usize = 1024;

pub struct Submission {
    pub text: Text,
    pub path: PathBuf,
    /// The site's name, and its limit in KiB.
    pub limit: Option<(String, usize)>,
}

impl Submission {
    /// Such as `12.3 KiB of 64`.
    pub fn size(&self) -> String {
        let limit = self.limit.iter().map(|(_, limit)| format!(" of {limit}")).join("");
        kib(self.text.as_str().len()) + &limit
    }

    pub fn check_size(&self) -> Result<()> {
        let (size, Some((site, limit))) = (self.text.as_str().len(), &self.limit) else {
            return Ok(());
        };
        let largest = || {
            let shares = self.text.shares().into_iter().take(5);
            shares.map(|(file, bytes)| format!("{:>11}  {}", kib(bytes), shown(file))).join("\n")
        };
        ensure!(
            size <= limit.saturating_mul(KIB),
            "the file is {size} bytes, past the {limit} KiB that {site} takes. The largest modules:\n{}",
            largest()
        );
        Ok(())
    }

    pub fn is_saved(&self) -> Result<bool> {
        Ok(self.saved()? == self.text.as_str().as_bytes())
    }

    pub fn save(&self) -> Result<()> {
        let saved = self.saved()?;
        if saved == self.text.as_str().as_bytes() {
            return Ok(());
        }
        ensure!(
            saved.is_empty() || String::from_utf8_lossy(&saved).contains(MARK),
            "{} was not generated, so it is left alone: move it away or delete it",
            shown(&self.path)
        );
        files::replace(&self.path, self.text.as_str())
    }

    /// Empty where there is no file, which no bundle is.
    fn saved(&self) -> Result<Vec<u8>> {
        match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read.with_context(|| format!("cannot read {}", self.path.display())),
        }
    }
}

fn kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / KIB as f64)
}
