//! Finds the workspace and its problems.

mod rust_version;
mod select;
pub mod sites;

pub use rust_version::RustVersion;
pub use select::{Selection, full_name};

use crate::cargo;
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package, PackageId};
use judge_core::files::shown;
use judge_core::helper::HelperBuilder;
use judge_core::settings::{Settings, read_manifest};
use judge_core::tool::Tool;
use judge_core::{cache, cases};
use sites::{Site, Sites};
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;

pub struct Workspace {
    metadata: Metadata,
    read_at: SystemTime,
    /// With the registry's and Git's packages, which Cargo may have to download.
    resolved: OnceLock<Result<Metadata>>,
    has_overrides: OnceLock<bool>,
    /// Each member's settings and site, once they have been asked for.
    settings: HashMap<PackageId, OnceLock<Result<(Settings, Site)>>>,
    /// The workspaces of the path crates that are not members, once a problem has needed them.
    others: Mutex<Vec<Workspace>>,
}

/// A member that has `[package.metadata.judge]`.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
}

impl Workspace {
    pub fn here() -> Result<Self> {
        Self::read(&mut MetadataCommand::new())
    }

    /// Cargo is not run in `folder`, where a library's `rust-toolchain.toml` would pick another.
    pub fn around(folder: &Path) -> Result<Self> {
        Self::read(MetadataCommand::new().manifest_path(folder.join("Cargo.toml")))
    }

    fn read(command: &mut MetadataCommand) -> Result<Self> {
        let read_at = SystemTime::now();
        let mut metadata = cargo::metadata(command.no_deps())?;
        metadata.packages.sort_by(|a, b| a.name.cmp(&b.name));
        let settings =
            metadata.packages.iter().map(|it| (it.id.clone(), OnceLock::new())).collect();
        Ok(Self {
            metadata,
            settings,
            read_at,
            resolved: OnceLock::new(),
            has_overrides: OnceLock::new(),
            others: Mutex::default(),
        })
    }

    /// With every package that the members depend on here. Cargo is asked once.
    pub fn resolved(&self) -> Result<&Metadata> {
        let resolve = || {
            let mut command = MetadataCommand::new();
            command.manifest_path(self.root().join("Cargo.toml"));
            let platform = format!("--filter-platform={}", Tool::rustc(None)?.host()?);
            cargo::metadata(command.other_options([platform]))
        };
        self.resolved.get_or_init(resolve).as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Whether the root manifest or a file of Cargo's configuration may override a crate.
    pub fn has_overrides(&self) -> bool {
        *self.has_overrides.get_or_init(|| {
            let homes = self.root().ancestors().map(|folder| folder.join(".cargo"));
            let homes = homes.chain(env::var_os("CARGO_HOME").map(PathBuf::from));
            let files = homes.flat_map(|home| [home.join("config.toml"), home.join("config")]);
            let files = files.chain([self.root().join("Cargo.toml")]);
            let mut tables = files.flat_map(|file| read_manifest(&file));
            tables.any(|it| ["patch", "replace", "include"].iter().any(|key| it.contains_key(key)))
        })
    }

    /// Manifests are read as the command starts, so a text made from an edited one would be old.
    pub fn check_unchanged(&self, package: &Package) -> Result<()> {
        for folder in [folder_of(package), self.root()].iter().filter(|_| package.source.is_none())
        {
            let manifest = folder.join("Cargo.toml");
            let is_edited = cache::was_edited_since(&manifest, self.read_at);
            ensure!(!is_edited, "{} has just changed: run the command again", shown(&manifest));
        }
        Ok(())
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn target(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub fn cases(&self, problem: &str) -> PathBuf {
        cases::folder(self.root(), problem)
    }

    pub fn members(&self) -> &[Package] {
        &self.metadata.packages
    }

    pub fn member_in(&self, folder: &Path) -> Option<&Package> {
        self.members().iter().find(|package| folder_of(package) == folder)
    }

    /// The crate in `folder`, a member or not. Cargo is asked once for each other workspace.
    pub fn path_crate(&self, folder: &Path) -> Result<Package> {
        let mut others = self.others.lock().expect("no build panics");
        if let Some(package) = others.iter().chain([self]).find_map(|it| it.member_in(folder)) {
            return Ok(package.clone());
        }
        let other = Self::around(folder)?;
        let package = other.member_in(folder).cloned();
        others.push(other);
        package.with_context(|| format!("Cargo finds no crate in {}", shown(folder)))
    }

    /// In order of name.
    pub fn problems(&self) -> Vec<Problem<'_>> {
        let packages = self.members().iter().filter(|it| it.metadata.get("judge").is_some());
        packages.map(|package| Problem { workspace: self, package }).collect()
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

    pub fn manifest(&self) -> &'a Path {
        self.package.manifest_path.as_std_path()
    }

    /// With the site that they name. They are read once, so a command sees one version of them.
    pub fn settings(&self) -> Result<&'a (Settings, Site)> {
        let read = self.workspace.settings[&self.package.id].get_or_init(|| self.read_settings());
        read.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn read_settings(&self) -> Result<(Settings, Site)> {
        let settings = Settings::read(self.manifest())?;
        let site = match &settings.site {
            Some(name) => Sites::read(self.workspace.root())?.get(name)?.clone(),
            None => Site::default(),
        };
        Ok((settings, site))
    }

    /// For a search among all the problems, which a mistake in one of them must not stop.
    pub fn unchecked_setting(&self, key: &str) -> &'a serde_json::Value {
        &self.package.metadata["judge"][key]
    }

    pub fn is_unsolved(&self) -> bool {
        self.unchecked_setting("unsolved") == true
    }

    /// It puts the programs that it builds in `folder`.
    pub fn helper_builder(&self, folder: &'a Path) -> HelperBuilder<'a> {
        HelperBuilder {
            workspace: self.workspace.root(),
            home: self.folder(),
            target: self.workspace.target(),
            cache: self.cache(),
            folder,
        }
    }
}

fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().expect("a manifest is in a folder")
}
