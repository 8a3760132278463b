//! Keeps Cargo's builds of the user's own libraries true to their text.
//!
//! Cargo goes by a file's time, and misses an older file that is put in a newer one's place. So a
//! library is cleaned unless a stamp shows that it is as the last build read it.

use super::compile;
use crate::cache::{self, Inputs};
use crate::cargo::ScratchPackage;
use anyhow::Result;
use cargo_metadata::Metadata;
use itertools::Itertools;
use std::path::PathBuf;
use std::time::SystemTime;

const STAMP: &str = "libraries-stamp";

/// The crates by path below a package, at any depth.
pub struct PathCrates<'a> {
    package: &'a ScratchPackage,
    crates: Vec<cargo_metadata::Package>,
    /// Every dependency, with its features.
    graph: String,
    start: SystemTime,
}

impl<'a> PathCrates<'a> {
    /// Call it before a build. It cleans the package itself in any case.
    pub fn clean_stale(package: &'a ScratchPackage) -> Result<Self> {
        let start = SystemTime::now();
        let printed = compile(&mut package.metadata())?;
        let Metadata { packages, workspace_members, resolve, .. } =
            serde_json::from_slice(&printed)?;
        let by_path = packages.into_iter().filter(|it| it.source.is_none());
        let (own, crates): (Vec<_>, Vec<_>) =
            by_path.partition(|it| workspace_members.contains(&it.id));
        let graph = serde_json::to_string(&resolve)?;

        let mut stale = own.iter().collect_vec();
        if !cache::is_current(&package.file(STAMP), &graph) {
            package.write(STAMP, "")?;
            stale.extend(&crates);
        }
        let flags = stale.iter().map(|it| format!("--package={}", it.name));
        compile(package.clean().args(flags))?;
        Ok(Self { package, crates, graph, start })
    }

    /// Call it after the build, with what it read of them.
    pub fn stamp(&self, read: &mut Inputs) -> Result<()> {
        // Nothing tells all that a build script reads.
        let mut targets = self.crates.iter().flat_map(|it| &it.targets);
        read.is_partial |= targets.any(|target| target.is_custom_build());
        self.package.write(STAMP, cache::stamp_of_build(&self.graph, read, self.start)?)?;
        Ok(())
    }

    /// Their own, and each place where that of a workspace around one may be.
    pub fn manifests(&self) -> Vec<PathBuf> {
        let folders = self.crates.iter().flat_map(|it| it.manifest_path.ancestors().skip(1));
        folders.unique().map(|folder| folder.join("Cargo.toml").into()).collect()
    }
}
