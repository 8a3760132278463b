//! Writes the user's files whole or not at all, and shows their paths.

use crate::excerpt::printable;
use anyhow::{Context, Result, anyhow, ensure};
use std::io::Write;
use std::path::Path;
use std::{fs, io};
use tempfile::NamedTempFile;

/// Why a file was not written, though nothing went wrong.
#[derive(Debug, thiserror::Error)]
pub enum LeftAlone {
    #[error("it is read-only: make it writable")]
    ReadOnly,
    #[error("the program fails it, and only the .out or .ans of an .in is ever replaced")]
    OtherLayout,
    #[error("its answer is a link to another kind of file: delete the link, and record it again")]
    LinkToOtherFile,
    /// It was made or changed since it was last looked at.
    #[error("something else saved it during the run")]
    JustSaved,
}

/// Gives `path` its new contents in one step, or leaves it as it was. A link stays a link, and the
/// file keeps its permissions.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let file = if path.is_symlink() { path.canonicalize()? } else { path.into() };
        let draft = draft_beside(&file, contents.as_ref())?;
        if let Ok(old) = file.metadata() {
            ensure!(!old.permissions().readonly(), LeftAlone::ReadOnly);
            fs::set_permissions(&draft, old.permissions())?;
        }
        Ok(fs::rename(draft.path(), file)?)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Makes each file in one step, with its folder. If one fails, or its name is taken, none is left.
pub fn create(files: &[(&Path, &[u8])]) -> Result<()> {
    let cannot_write = |path| format!("cannot write {}", shown(path));
    let mut drafts = Vec::new();
    for &(path, contents) in files {
        drafts.push(draft_beside(path, contents).with_context(|| cannot_write(path))?);
    }
    for (made, (draft, &(path, _))) in drafts.into_iter().zip(files).enumerate() {
        let Err(failure) = draft.persist_noclobber(path) else { continue };
        for (path, _) in &files[..made] {
            fs::remove_file(path)?;
        }
        let error = match failure.error.kind() {
            io::ErrorKind::AlreadyExists => anyhow!(LeftAlone::JustSaved),
            _ => anyhow!(failure.error),
        };
        return Err(error.context(cannot_write(path)));
    }
    Ok(())
}

/// A hidden file, with the usual permissions.
fn draft_beside(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it))?;
    draft.as_file_mut().write_all(contents)?;
    Ok(draft)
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
        replace(&file, "first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o751)).unwrap();
        replace(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o751);

        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(replace(&link, "third").unwrap_err().is::<LeftAlone>());
        let pair: [(&Path, &[u8]); 2] = [(&folder.path().join("new"), b""), (&file, b"fourth")];
        assert!(create(&pair).unwrap_err().is::<LeftAlone>());
        assert_eq!(fs::read_to_string(&file).unwrap(), "second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
