//! Keeps the last build of each kind under `target/`, and never hands out a stale one.

use crate::scratch::CannotWrite;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;

/// A hash of all that went into the build, and then the files that it read, one a line.
const STAMP: &str = "stamp";

pub fn folder(target: &Path, problem: &str) -> PathBuf {
    target.join("judge").join("problems").join(problem)
}

/// A finished build. No other process can replace it until this is dropped.
pub struct Build {
    folder: PathBuf,
    _lock: File,
}

impl Build {
    /// The build in `slot`, made afresh unless `key` and the files that it read are as before.
    /// `make` works in an empty folder, and gives the files that it read.
    pub fn get(
        slot: &Path,
        key: impl Hash,
        make: impl FnOnce(&Path) -> Result<Vec<PathBuf>>,
    ) -> Result<Self> {
        let cannot_write = || CannotWrite(slot.into());
        let build =
            Self { _lock: lock(slot).with_context(cannot_write)?, folder: slot.join("last") };
        let stored = fs::read_to_string(build.file(STAMP)).unwrap_or_default();
        if stored == stamp(&key, &stored.lines().skip(1).map(PathBuf::from).collect::<Vec<_>>()) {
            return Ok(build);
        }
        // The compiler of a judge that was killed may still be writing, but only to its own draft.
        for leftover in fs::read_dir(slot)?.flatten().filter(|entry| entry.path() != build.folder) {
            let _ = fs::remove_dir_all(leftover.path());
        }
        let (draft, start) = (TempDir::new_in(slot).with_context(cannot_write)?, SystemTime::now());
        let read = make(draft.path())?;
        let was_edited = |file: &PathBuf| {
            let time = file.metadata().and_then(|file| file.modified());
            time.is_ok_and(|time| (start..SystemTime::now()).contains(&time))
        };
        let stamp = stamp(&key, &read);
        let finish = || {
            fs::write(
                draft.path().join(STAMP),
                if read.iter().any(was_edited) { "" } else { &stamp },
            )?;
            // In one step, so that a kill leaves no part of the old build behind its stamp.
            let old = TempDir::new_in(slot)?;
            let _ = fs::rename(&build.folder, old.path().join("old"));
            fs::rename(draft.path(), &build.folder)
        };
        finish().with_context(cannot_write)?;
        Ok(build)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A program is run from a copy, since another judge may replace the kept one at any time.
    pub fn copy(&self, name: &str, folder: &Path, new_name: &str) -> Result<PathBuf> {
        let copy = folder.join(new_name);
        fs::copy(self.file(name), &copy).with_context(|| CannotWrite(folder.into()))?;
        Ok(copy)
    }
}

/// Makes `folder`, and waits until no other process holds it.
pub fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock().map(|()| file)
}

fn stamp(key: &impl Hash, files: &[PathBuf]) -> String {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    files.iter().for_each(|file| fs::read(file).ok().hash(&mut hasher));
    files.iter().fold(hasher.finish().to_string(), |all, file| format!("{all}\n{}", file.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_builds_again_only_when_the_key_or_a_file_changes() {
        let root = tempfile::tempdir().unwrap();
        let (slot, header) = (root.path().join("slot"), root.path().join("header"));
        let mut builds = 0;
        let mut get = |key: &str| {
            let make = |draft: &Path| {
                builds += 1;
                anyhow::ensure!(key != "broken");
                fs::write(draft.join("program"), builds.to_string())?;
                Ok(vec![header.clone()])
            };
            fs::read_to_string(Build::get(&slot, key, make).ok()?.file("program")).ok()
        };
        let got = ["a", "a", "b", "broken", "b"].map(|key| get(key).unwrap_or_default());
        assert_eq!(got, ["1", "1", "2", "", "2"]);
        fs::write(&header, "new").unwrap();
        assert_eq!([get("b").unwrap(), get("b").unwrap()], ["4", "4"]);
        assert_eq!(fs::read_dir(&slot).unwrap().count(), ["last", "lock"].len());
    }
}
