//! Finds the crates to bundle, and refuses a manifest that one file cannot stand for.

use crate::files::shown;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Error, Result, anyhow};
use cargo_metadata::{Dependency, DependencyKind, Edition, Package, Target};
use std::path::PathBuf;
use toml_edit::{Document, Item};

pub struct Crate {
    /// As written in source, with underscores.
    pub name: String,
    pub root: PathBuf,
    pub edition: Edition,
    pub is_library: bool,
    pub dependencies: Vec<String>,
}

/// The solver, and every library that it reaches.
pub fn find(problem: Problem) -> Result<(Crate, Vec<Crate>)> {
    let package = problem.package;
    if let Some(library) = package.targets.iter().find(|target| is_library(target)) {
        let advice =
            "a solver's own library is not bundled: make it a module, or a crate of its own";
        return Err(anyhow!("{}:1: {advice}", shown(library.src_path.as_std_path())));
    }
    let binary = package.targets.iter().find(|t| t.is_bin() && t.name == problem.name());
    let advice = "a problem needs a binary with the crate's name: add src/main.rs";
    let binary = binary.ok_or_else(|| refusal(package, &["name"], advice))?;
    let mut finder = Finder {
        workspace: problem.workspace,
        edition: binary.edition,
        seen: vec![],
        libraries: vec![],
    };
    Ok((finder.visit(package, binary)?, finder.libraries))
}

struct Finder<'a> {
    workspace: &'a Workspace,
    edition: Edition,
    /// Each library's folder and name, noted before its own dependencies so that a cycle ends.
    seen: Vec<(PathBuf, String)>,
    libraries: Vec<Crate>,
}

impl Finder<'_> {
    fn visit(&mut self, package: &Package, target: &Target) -> Result<Crate> {
        if let Some(script) = package.targets.iter().find(|target| target.is_custom_build()) {
            let advice =
                "a judge runs no build script: put what it makes in the source, and delete it";
            return Err(anyhow!("{}:1: {advice}", shown(script.src_path.as_std_path())));
        }
        let oldest = target.edition.min(self.edition);
        if oldest < Edition::E2018 || (oldest < Edition::E2021 && target.edition != self.edition) {
            let advice = "one file has one edition, and older ones differ too much: \
                          give the solver and its libraries edition 2021 or 2024";
            return Err(refusal(package, &["edition", "package"], advice));
        }
        let normal = package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal);
        Ok(Crate {
            name: target.name.replace('-', "_"),
            root: target.src_path.clone().into(),
            edition: target.edition,
            is_library: !target.is_bin(),
            dependencies: normal.map(|d| self.library(package, d)).collect::<Result<_>>()?,
        })
    }

    /// Adds a dependency to the libraries, and gives its name.
    fn library(&mut self, user: &Package, dependency: &Dependency) -> Result<String> {
        let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
        let refuse = |advice: &str| refusal(user, &[key], &format!("`{key}` {advice}"));
        let folder = dependency.path.as_ref().map(|path| path.as_std_path()).ok_or_else(|| {
            refuse(
                "is from a registry or Git, and BOJ and Codeforces offer no crates: \
                    use std instead, or move it to [dev-dependencies] if only tests need it",
            )
        })?;
        if dependency.rename.is_some() {
            return Err(refuse(&format!("is a renamed crate: call it `{}`", dependency.name)));
        }
        if let Some((_, name)) = self.seen.iter().find(|(seen, _)| seen == folder) {
            return Ok(name.clone());
        }
        let package = match self.workspace.member_in(folder) {
            Some(member) => member.clone(),
            None => {
                Workspace::around(folder)?.member_in(folder).cloned().context("no such crate")?
            }
        };
        let target =
            package.targets.iter().find(|target| is_library(target) && !target.is_proc_macro());
        let target =
            target.ok_or_else(|| refuse("is no plain library: use `macro_rules!` or functions"))?;
        let name = target.name.replace('-', "_");
        self.seen.push((folder.into(), name.clone()));
        let library = self.visit(&package, target)?;
        self.libraries.push(library);
        Ok(name)
    }
}

fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_proc_macro()
}

/// Points at the first of `keys` that the manifest has.
fn refusal(package: &Package, keys: &[&str], advice: &str) -> Error {
    let path = package.manifest_path.as_std_path();
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let manifest = Document::parse(&text).ok();
    let offset =
        manifest.and_then(|manifest| keys.iter().find_map(|key| position(manifest.as_item(), key)));
    let line = text[..offset.unwrap_or(0)].matches('\n').count() + 1;
    anyhow!("{}:{line}: {advice}", shown(path))
}

fn position(item: &Item, key: &str) -> Option<usize> {
    let table = item.as_table_like()?;
    let unbundled = ["dev-dependencies", "build-dependencies", "features", "metadata"];
    let mut children = table.iter().filter(|(name, _)| !unbundled.contains(name));
    let here = table.get_key_value(key).and_then(|(key, _)| key.span());
    here.map(|span| span.start).or_else(|| children.find_map(|(_, child)| position(child, key)))
}
