//! Adds a problem to the workspace, whole or not at all.

mod name;
mod template;

use crate::workspace::{Workspace, sites::Sites};
use crate::{files, wrong_call::WrongCall};
use anyhow::{Context, Result, anyhow};
use judge_core::{cases, settings::Settings};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use toml_edit::DocumentMut;

/// Gives the crate's folder and its cases' folder.
pub fn create(
    workspace: &Workspace,
    name: &str,
    settings: &Settings,
) -> Result<(PathBuf, PathBuf)> {
    let root = workspace.root();
    // Two calls at once would otherwise lose one's edit of `members`.
    fs::create_dir_all(workspace.target())?;
    let lock = File::create(workspace.target().join("judge-new.lock"))?;
    lock.lock()?;
    name::check(workspace, name)?;
    let site = settings.site.as_ref().map(|site| {
        Sites::read(root)?.get(site).cloned().map_err(|error| anyhow!(WrongCall(error.to_string())))
    });
    let site = site.transpose()?.unwrap_or_default();

    // Written where no `members` pattern reaches, then moved into place in one step.
    let staging = TempDir::new_in(root)?;
    let draft = staging.path().join(name);
    template::write(&root.join("template"), &draft, name, settings, &site)?;
    let (folder, cases) = (root.join(name), cases::folder(root, name));
    fs::rename(&draft, &folder).with_context(|| format!("cannot make {}", folder.display()))?;

    let missing: Vec<_> = cases.ancestors().take_while(|folder| !folder.exists()).collect();
    let finished = fs::create_dir_all(&cases)
        .with_context(|| format!("cannot make {}", cases.display()))
        .and_then(|()| join_workspace(root, name));
    if let Err(error) = finished {
        fs::rename(&folder, &draft)?;
        missing.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        return Err(error.context("nothing was made"));
    }
    Ok((folder, cases))
}

/// Lists the crate in `members` unless a pattern covers it, and has Cargo confirm the result.
fn join_workspace(root: &Path, name: &str) -> Result<()> {
    if Workspace::around(root)?.member_in(&root.join(name)).is_some() {
        return Ok(());
    }
    let path = root.join("Cargo.toml");
    let before = fs::read_to_string(&path)?;
    let mut manifest: DocumentMut = before.parse()?;
    let members = manifest.get_mut("workspace").and_then(|table| table.get_mut("members"));
    let members = members.and_then(|members| members.as_array_mut());
    members.context("Cargo.toml has no list of members")?.push(name);
    let after = manifest.to_string();
    let has_crlf = before.contains("\r\n");
    files::replace(
        &path,
        &if has_crlf { after.replace("\r\n", "\n").replace('\n', "\r\n") } else { after },
    )?;
    if let Err(error) = Workspace::around(root) {
        files::replace(&path, &before)?;
        return Err(error);
    }
    Ok(())
}
