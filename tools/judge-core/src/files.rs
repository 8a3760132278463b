//! Writes the user's files whole or not at all, and shows their paths.

use crate::excerpt::printable;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::{fs, io};
use tempfile::{TempDir, TempPath};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Why a file was not written, though nothing went wrong.
#[derive(Debug, thiserror::Error)]
pub enum LeftAlone {
    #[error("it is read-only")]
    ReadOnly,
    /// It was made or changed since it was last looked at.
    #[error("it was saved in the meantime")]
    JustSaved,
}

/// Gives `path` its new contents in one step, or leaves it as it was. A link stays a link, and the
/// file keeps its permissions.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let file = behind_links(path)?;
        let permissions = file.metadata().map(|old| old.permissions()).ok();
        ensure!(!permissions.as_ref().is_some_and(|it| it.readonly()), LeftAlone::ReadOnly);
        let (_staging, draft) = draft_beside(&file, contents.as_ref())?;
        if let Some(permissions) = permissions {
            fs::set_permissions(&draft, permissions)?;
        }
        Ok(fs::rename(draft, file)?)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Makes `path` in one step, unless something has that name.
pub fn create(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let (_staging, draft) = draft_beside(path, contents)?;
        let Err(failure) = TempPath::try_from_path(draft)?.persist_noclobber(path) else {
            return anyhow::Ok(());
        };
        ensure!(failure.error.kind() != io::ErrorKind::AlreadyExists, LeftAlone::JustSaved);
        Err(failure.error.into())
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// The file that `path` leads to, which need not exist.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut file = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = file.read_link() else { return Ok(file) };
        file.pop();
        file.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// In a folder of its own, where it is made with the usual permissions.
fn draft_beside(path: &Path, contents: &[u8]) -> io::Result<(TempDir, PathBuf)> {
    let staging = TempDir::new_in(path.parent().unwrap_or(path))?;
    let draft = staging.path().join("draft");
    fs::write(&draft, contents)?;
    Ok((staging, draft))
}

/// A path as short as it can be written from the current folder without `..`.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(relative) if !relative.as_os_str().is_empty() => relative.display().to_string(),
        _ => path.display().to_string(),
    }
}

/// `shown`, safe to print on a terminal.
pub fn path_text(path: &Path) -> String {
    printable(shown(path).as_bytes())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn a_replaced_file_keeps_its_links_and_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        replace(&link, "first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o751)).unwrap();
        replace(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o751);

        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(replace(&link, "third").unwrap_err().is::<LeftAlone>());
        assert!(create(&file, b"fourth").unwrap_err().is::<LeftAlone>());
        assert_eq!(fs::read_to_string(&file).unwrap(), "second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
