//! Wrong outputs and failed exchanges, which are too long to show, kept under `target/`.

use crate::cases::Case;
use std::path::{Path, PathBuf};
use std::{fs, io};

const OUTPUT: &str = "out";
const EXCHANGE: &str = "exchange";

/// One problem's. `cargo test` and `cargo judge test` share them.
pub struct KeptOutputs {
    folder: PathBuf,
}

impl KeptOutputs {
    /// `cache` is the problem's own part of the cache.
    pub fn of(cache: &Path) -> Self {
        Self { folder: cache.join("outputs") }
    }

    pub fn clear(&self) {
        let _ = fs::remove_dir_all(&self.folder);
    }

    pub fn remove(&self, case: &Case) {
        for extension in [OUTPUT, EXCHANGE] {
            let _ = fs::remove_file(self.path(case, extension));
        }
    }

    pub(super) fn keep_output(&self, case: &Case, output: &[u8]) -> io::Result<PathBuf> {
        self.keep(self.path(case, OUTPUT), output)
    }

    pub(super) fn keep_exchange(&self, case: &Case, log: &Path) -> io::Result<PathBuf> {
        self.keep(self.path(case, EXCHANGE), &fs::read(log)?)
    }

    fn keep(&self, path: PathBuf, contents: &[u8]) -> io::Result<PathBuf> {
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        fs::write(&path, contents)?;
        Ok(path)
    }

    fn path(&self, case: &Case, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", case.name))
    }
}
