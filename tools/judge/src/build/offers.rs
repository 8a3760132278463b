//! Has Cargo build the crates that a site provides, once for all problems.

use super::compiler::Compiler;
use crate::workspace::sites::{Site, SiteCrate};
use crate::{cargo, report};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Artifact;
use itertools::Itertools;
use judge_core::cache;
use judge_core::excerpt::tail;
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

/// The flags that give `rustc` the crates in use, and put the site's others in scope as well.
pub fn flags(
    used: &[SiteCrate],
    site: &Site,
    compiler: &Compiler,
    target: &Path,
) -> Result<Vec<OsString>> {
    let unused = site.offers().filter(|offer| !used.contains(offer));
    let mut flags = unused.map(|offer| format!("--extern={}", offer.library).into()).collect_vec();
    if used.is_empty() {
        return Ok(flags);
    }
    let libraries = built_libraries(used, compiler, &target.join("judge").join("crates"))?;
    for (offer, file) in used.iter().zip(&libraries) {
        flags.push(format!("--extern={}={}", offer.library, file.display()).into());
    }
    let folders = libraries.iter().filter_map(|file| file.parent()).unique();
    flags.extend(folders.map(|folder| format!("-Ldependency={}", folder.display()).into()));
    Ok(flags)
}

/// Each crate's compiled library. They are built under `root`, unless they are there already.
fn built_libraries(used: &[SiteCrate], compiler: &Compiler, root: &Path) -> Result<Vec<PathBuf>> {
    let _lock = cache::lock(root)?;
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((used, compiler));
    let folder = root.join(format!("{hash:016x}"));
    let list = folder.join("libraries");
    let listed = fs::read_to_string(&list).unwrap_or_default();
    let mut libraries = listed.lines().map(PathBuf::from).collect_vec();
    libraries.retain(|file| file.exists());
    if libraries.len() != used.len() {
        libraries = build(used, compiler, &folder, &root.join("target"))?;
        fs::write(list, libraries.iter().map(|file| file.display()).join("\n"))?;
    }
    Ok(libraries)
}

/// Makes a crate in `folder` that depends on them all, and builds that.
fn build(
    used: &[SiteCrate],
    compiler: &Compiler,
    folder: &Path,
    target: &Path,
) -> Result<Vec<PathBuf>> {
    let names = used.iter().map(|offer| &offer.package).join(", ");
    report::progress(&format!("building {names}"));
    // Resolver 3 picks versions of their own dependencies that the compiler can build.
    let manifest = format!(
        "[workspace]\nresolver = '3'\n[package]\nname = 'offers'\nedition = '2021'\n\
         [lib]\npath = 'lib.rs'\n[dependencies]\n{}\n",
        used.iter().map(SiteCrate::manifest_line).join("\n")
    );
    fs::create_dir_all(folder)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("lib.rs"), "")?;
    let mut cargo = cargo::build_command("build");
    cargo.arg("--release").arg("--target-dir").arg(target).current_dir(folder);
    cargo.env("RUSTC", compiler.program());
    // This shuts out the user's own flags, and lets a site's flags ask for LTO.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Cembed-bitcode=yes");
    let output = cargo.output().context("cannot run Cargo")?;
    ensure!(output.status.success(), "Cargo cannot build {names}:\n{}", tail(&output.stderr));
    let artifacts = cargo::artifacts(&output.stdout);
    used.iter().map(|offer| library_of(offer, &artifacts)).collect()
}

fn library_of(offer: &SiteCrate, artifacts: &[Artifact]) -> Result<PathBuf> {
    let is_it = |artifact: &&Artifact| {
        artifact.target.name == offer.library
            && artifact.package_id.repr.ends_with(&format!("@{}", offer.version))
    };
    // A crate that a macro needs too is built twice, and the macro's copy is not optimised.
    let is_optimised = |artifact: &&Artifact| artifact.profile.opt_level != "0";
    let artifact = artifacts.iter().filter(is_it).max_by_key(is_optimised);
    let file = artifact.and_then(|artifact| artifact.filenames.first());
    Ok(file.with_context(|| format!("Cargo built no library `{}`", offer.library))?.into())
}
