//! Finds the workspace and its problems.

pub mod sites;

use crate::cargo;
use crate::usage_error::UsageError;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use judge_core::assess::Assessor;
use judge_core::program::HelperBuilder;
use judge_core::{cache, cases, settings::Settings};
use sites::{Site, Sites};
use std::path::{Path, PathBuf};

pub struct Workspace(Metadata);

/// A member that has `[package.metadata.judge]`.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
}

impl Workspace {
    pub fn here() -> Result<Self> {
        Ok(Self(cargo::metadata(MetadataCommand::new().no_deps())?))
    }

    /// Cargo is not run in `folder`, where a library's `rust-toolchain.toml` would pick another.
    pub fn around(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        Ok(Self(cargo::metadata(MetadataCommand::new().manifest_path(manifest).no_deps())?))
    }

    /// With every package that the members depend on, on the platform `triple`.
    pub fn resolve(&self, triple: &str) -> Result<Metadata> {
        let mut command = MetadataCommand::new();
        command.manifest_path(self.root().join("Cargo.toml"));
        cargo::metadata(command.other_options([format!("--filter-platform={triple}")]))
    }

    pub fn root(&self) -> &Path {
        self.0.workspace_root.as_std_path()
    }

    pub fn target(&self) -> &Path {
        self.0.target_directory.as_std_path()
    }

    pub fn cases(&self, problem: &str) -> PathBuf {
        cases::folder(self.root(), problem)
    }

    pub fn members(&self) -> &[Package] {
        &self.0.packages
    }

    pub fn member_in(&self, folder: &Path) -> Option<&Package> {
        self.members().iter().find(|package| folder_of(package) == folder)
    }

    /// The problems named, or else the one whose folder we are in, or else all.
    pub fn select(&self, names: &[String]) -> Result<Vec<Problem<'_>>> {
        if !names.is_empty() {
            return names.iter().map(|name| self.find(name)).collect();
        }
        let problems = self.problems();
        ensure!(!problems.is_empty(), "there are no problems: add one with `cargo judge new`");
        let here = std::env::current_dir()?;
        let is_here = |problem: &&Problem| {
            here.starts_with(folder_of(problem.package)) || here.starts_with(problem.cases())
        };
        Ok(problems.iter().find(is_here).map_or(problems.clone(), |&problem| vec![problem]))
    }

    /// The problem named, or else the one whose folder we are in, or else the only one.
    pub fn select_one(&self, name: Option<&str>) -> Result<Problem<'_>> {
        if let Some(name) = name {
            return self.find(name);
        }
        match self.select(&[])?[..] {
            [problem] => Ok(problem),
            _ => bail!(UsageError("name a problem, or run this in its folder".into())),
        }
    }

    pub fn find(&self, name: &str) -> Result<Problem<'_>> {
        // A shell's completion adds the slash.
        let full = full_name(name.trim_end_matches(['/', '\\']));
        let mut problems = self.problems();
        let named = |name: &str| problems.iter().find(|problem| problem.name() == name).copied();
        // `new` lowers the capitals in a name.
        if let Some(problem) = named(&full).or_else(|| named(&full.to_ascii_lowercase())) {
            return Ok(problem);
        }
        problems.sort_by_cached_key(|problem| strsim::damerau_levenshtein(problem.name(), &full));
        let nearest: Vec<_> = problems.iter().take(3).map(Problem::name).collect();
        bail!(UsageError(match nearest[..] {
            [] => format!("no problem is named {name:?}: add one with `cargo judge new`"),
            _ => format!("no problem is named {name:?}; the nearest: {}", nearest.join(", ")),
        }))
    }

    pub fn problems(&self) -> Vec<Problem<'_>> {
        let packages = self.members().iter().filter(|p| p.metadata.get("judge").is_some());
        let mut problems: Vec<_> =
            packages.map(|package| Problem { workspace: self, package }).collect();
        problems.sort_by_key(Problem::name);
        problems
    }
}

impl<'a> Problem<'a> {
    pub fn name(&self) -> &'a str {
        &self.package.name
    }

    pub fn folder(&self) -> &'a Path {
        folder_of(self.package)
    }

    pub fn cases(&self) -> PathBuf {
        self.workspace.cases(self.name())
    }

    /// Where its compiled programs are kept.
    pub fn cache(&self) -> PathBuf {
        cache::folder(self.workspace.target(), self.name())
    }

    pub fn site(&self) -> Result<Site> {
        let name = &self.package.metadata["judge"]["site"];
        if name.is_null() {
            return Ok(Site::default());
        }
        let name = name.as_str().context("site must be a string")?;
        Sites::read(self.workspace.root())?.get(name).cloned()
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::read(self.package.manifest_path.as_std_path())
    }

    /// It puts the programs that it builds in `folder`.
    pub fn helper_builder(&self, folder: &'a Path) -> HelperBuilder<'a> {
        HelperBuilder { workspace: self.workspace.root(), cache: self.cache(), folder }
    }

    /// Builds its checker and its interactor into `folder`.
    pub fn assessor(&self, settings: &Settings, folder: &Path) -> Result<Assessor> {
        Assessor::new(settings, settings.limits(), self.folder(), &self.helper_builder(folder))
    }
}

/// A bare number is short for `boj-N`.
pub fn full_name(name: &str) -> String {
    let is_number = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { format!("boj-{name}") } else { name.into() }
}

fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().expect("a manifest is in a folder")
}
