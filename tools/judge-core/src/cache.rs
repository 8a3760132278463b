//! Keeps the last build of each kind under `target/`, and never hands out a stale one.

use crate::scratch::CannotWrite;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;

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
        let lock = lock(slot).with_context(cannot_write)?;
        let build = Self { folder: slot.join("last"), _lock: lock };
        if is_current(&build.file(STAMP), &key) {
            return Ok(build);
        }
        // The compiler of a judge that was killed may still be writing, but only to its own draft.
        for leftover in fs::read_dir(slot)?.flatten().filter(|entry| entry.path() != build.folder) {
            let _ = fs::remove_dir_all(leftover.path());
        }
        let draft = TempDir::new_in(slot).with_context(cannot_write)?;
        let start = SystemTime::now();
        let files_read = make(draft.path())?;
        let stamp = stamp_of_build(&key, &files_read, start);
        build.replace_with(draft.path(), &stamp, slot).with_context(cannot_write)?;
        Ok(build)
    }

    fn replace_with(&self, draft: &Path, stamp: &str, slot: &Path) -> io::Result<()> {
        fs::write(draft.join(STAMP), stamp)?;
        // The old build goes in one step, so that a kill leaves no part of it behind its stamp.
        let bin = TempDir::new_in(slot)?;
        let _ = fs::rename(&self.folder, bin.path().join("old"));
        fs::rename(draft, &self.folder)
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
pub fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}

/// Whether the stamp in `file` was made with this `key`, and from the files as they are now.
pub(crate) fn is_current(file: &Path, key: &impl Hash) -> bool {
    let stored = fs::read_to_string(file).unwrap_or_default();
    let files_read: Vec<_> = stored.lines().skip(1).map(PathBuf::from).collect();
    stored == stamp(key, &files_read)
}

/// For a build that began at `start`.
pub(crate) fn stamp_of_build(key: &impl Hash, files_read: &[PathBuf], start: SystemTime) -> String {
    // The build may be of the text from before that edit, so it serves only this once.
    if files_read.iter().any(|file| was_edited_since(file, start)) {
        return String::new();
    }
    stamp(key, files_read)
}

/// A hash of all that went into a build, and then the files that it read, one a line.
fn stamp(key: &impl Hash, files: &[PathBuf]) -> String {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    let mut paths = String::new();
    for file in files {
        fs::read(file).ok().hash(&mut hasher);
        paths += &format!("\n{}", file.display());
    }
    format!("{}{paths}", hasher.finish())
}

pub fn was_edited_since(file: &Path, start: SystemTime) -> bool {
    let modified = file.metadata().and_then(|file| file.modified());
    modified.is_ok_and(|time| (start..SystemTime::now()).contains(&time))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_builds_again_only_when_the_key_or_a_file_changes() {
        let root = tempfile::tempdir().unwrap();
        let slot = root.path().join("slot");
        let header = root.path().join("header");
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
