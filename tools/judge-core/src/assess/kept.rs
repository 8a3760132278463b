//! Wrong outputs that are too long to show, kept under `target/` for `diff`.

use crate::cases::Case;
use std::path::{Path, PathBuf};
use std::{fs, io};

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
        let _ = fs::remove_file(self.path(case));
    }

    pub(super) fn keep(&self, case: &Case, output: &[u8]) -> io::Result<PathBuf> {
        let path = self.path(case);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        fs::write(&path, output)?;
        Ok(path)
    }

    fn path(&self, case: &Case) -> PathBuf {
        self.folder.join(format!("{}.out", case.name))
    }
}
