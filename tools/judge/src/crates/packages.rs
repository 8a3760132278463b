//! Asks Cargo which package a dependency is, and only when a solver needs that.

use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow};
use cargo_metadata::cargo_platform::Cfg;
use cargo_metadata::{Dependency, Metadata, Package};
use judge_core::tool::Tool;
use std::cell::OnceCell;

pub struct Packages<'a> {
    pub workspace: &'a Workspace,
    /// With the registry's and Git's packages, which Cargo may have to download.
    resolved: OnceCell<Result<Metadata>>,
    host: OnceCell<Host>,
}

/// The platform that Cargo builds for here.
struct Host {
    triple: String,
    cfg: Vec<Cfg>,
}

impl<'a> Packages<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, resolved: OnceCell::new(), host: OnceCell::new() }
    }

    /// Such as `cfg(windows)` on Linux, for one under `[target.'cfg(windows)'.dependencies]`.
    pub fn other_platform(&self, dependency: &Dependency) -> Result<Option<String>> {
        let Some(platform) = &dependency.target else { return Ok(None) };
        let host = self.host()?;
        if platform.matches(&host.triple, &host.cfg) {
            return Ok(None);
        }
        Ok(Some(platform.to_string()))
    }

    pub fn resolve(&self, dependent: &Package, dependency: &Dependency) -> Result<Package> {
        // A crate by path is found without resolving, unless it is part of a Git repository.
        if let (Some(folder), None) = (&dependency.path, &dependent.source) {
            return self.workspace.path_crate(folder.as_std_path());
        }
        let resolved = self.resolved.get_or_init(|| self.workspace.resolve(&self.host()?.triple));
        let metadata = resolved.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let mut nodes = metadata.resolve.iter().flat_map(|graph| &graph.nodes);
        let node =
            nodes.find(|node| node.id == dependent.id).context("Cargo does not know its user")?;
        let mut packages = node.dependencies.iter().map(|id| &metadata[id]);
        let is_it = |package: &&Package| {
            // A Git crate may be a pre-release, which `*` does not match.
            let is_any_version = dependency.req.comparators.is_empty();
            package.name == dependency.name
                && (is_any_version || dependency.req.matches(&package.version))
        };
        packages.find(is_it).cloned().context("Cargo resolved no such crate")
    }

    fn host(&self) -> Result<&Host> {
        if let Some(host) = self.host.get() {
            return Ok(host);
        }
        let rustc = Tool::rustc(None)?;
        let triple = rustc.host()?.into();
        let printed = rustc.command(self.workspace.root()).arg("--print=cfg").output()?.stdout;
        let cfg = String::from_utf8_lossy(&printed).lines().flat_map(str::parse).collect();
        Ok(self.host.get_or_init(|| Host { triple, cfg }))
    }
}
