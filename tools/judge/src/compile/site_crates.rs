//! Has Cargo build the crates that a site provides, once for all problems.

use super::compiler::Compiler;
use crate::report;
use crate::workspace::Workspace;
use crate::workspace::sites::{Site, SiteCrate};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Artifact;
use itertools::Itertools;
use judge_core::cache::Build;
use judge_core::cargo::{self, ScratchPackage};
use judge_core::excerpt::tail;
use judge_core::settings::{item_at, read_manifest};
use serde::{Deserialize, Serialize};
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};

/// These shut out the user's own flags, and outrank a profile for one package. The bitcode lets a
/// site's flags ask for LTO.
const RUSTFLAGS: [&str; 4] =
    ["-Copt-level=3", "-Cdebug-assertions=off", "-Coverflow-checks=off", "-Cembed-bitcode=yes"];

/// The empty package that depends on the crates, so that Cargo builds them.
const PACKAGE: &str = "offers";

/// What Cargo built for some of a site's crates.
#[derive(Serialize, Deserialize)]
struct Libraries {
    /// Each crate's name, with a file of it. Its code and its metadata may be in two.
    externs: Vec<(String, PathBuf)>,
    /// With those of their own dependencies.
    files: Vec<PathBuf>,
}

/// The flags that give `rustc` the crates in use, and put the site's others in scope as well.
pub fn flags(
    used: &[SiteCrate],
    site: &Site,
    compiler: &Compiler,
    workspace: &Workspace,
) -> Result<Vec<String>> {
    let folder = workspace.target().join("judge").join("crates").join(hash(compiler));
    let mut flags = Vec::new();
    let unused = site.offers().filter(|offer| !used.contains(offer)).collect_vec();
    if !unused.is_empty() {
        let empty = empty_library(compiler, &folder)?;
        flags.extend(unused.iter().map(|offer| extern_flag(&offer.library, &empty)));
    }
    if used.is_empty() {
        return Ok(flags);
    }
    let Libraries { externs, files } = libraries(used, compiler, folder, workspace)?;
    flags.extend(externs.iter().map(|(name, file)| extern_flag(name, file)));
    for folder in files.iter().filter_map(|file| file.parent()).unique() {
        flags.push(format!("-Ldependency={}", folder.display()));
    }
    Ok(flags)
}

fn extern_flag(name: &str, file: &Path) -> String {
    format!("--extern={name}={}", file.display())
}

/// It stands for each crate that is not in use, whose name may still clash with a glob's. A name
/// with no file would not do: Rust 1.89 loads it as soon as a `use` starts with that word.
fn empty_library(compiler: &Compiler, folder: &Path) -> Result<PathBuf> {
    let flags = ["--crate-type=lib", "--crate-name=not_a_dependency"].map(Into::into);
    let build = Build::get(&folder.join("empty"), (), |draft| {
        compiler.run("", &flags, draft)?.keep(draft)
    })?;
    Ok(build.file("libnot_a_dependency.rlib"))
}

/// They are built in `folder`, unless they are there already.
fn libraries(
    used: &[SiteCrate],
    compiler: &Compiler,
    folder: PathBuf,
    workspace: &Workspace,
) -> Result<Libraries> {
    let package = ScratchPackage::open(folder, workspace.root(), compiler.cargo(), &compiler.tool)?;
    let list = format!("{}.json", hash(used));
    let listed = fs::read(package.file(&list)).unwrap_or_default();
    if let Ok(libraries) = serde_json::from_slice::<Libraries>(&listed)
        && libraries.files.iter().all(|file| file.exists())
    {
        return Ok(libraries);
    }
    let libraries = Libraries::of(used, &build(used, compiler, &package)?)?;
    package.write(&list, serde_json::to_vec(&libraries)?)?;
    Ok(libraries)
}

fn hash(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
}

/// Makes `package` depend on them all, and builds that.
fn build(
    used: &[SiteCrate],
    compiler: &Compiler,
    package: &ScratchPackage,
) -> Result<Vec<Artifact>> {
    let names = used.iter().map(|offer| &offer.package).join(", ");
    report::progress(&format!("building {names}"));
    let manifest = format!(
        "[workspace]\n[package]\nname = '{PACKAGE}'\nversion = '0.0.0'\nedition = '2021'\n\
         [lib]\npath = 'lib.rs'\n[dependencies]\n{}\n",
        used.iter().map(SiteCrate::manifest_line).join("\n")
    );
    package.write("Cargo.toml", manifest)?;
    package.write("lib.rs", "")?;
    let mut cargo = package.build(&RUSTFLAGS);
    cargo.env("RUSTC", &compiler.tool.program);
    // An older Cargo may misread the unstable settings that this lets through.
    if compiler.cargo() != cargo::program() {
        cargo.env_remove("RUSTC_BOOTSTRAP");
    }
    // This picks versions of their own dependencies that the compiler can build.
    cargo.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
    let output = cargo.output().context("cannot run Cargo")?;
    let status = output.status;
    ensure!(status.success(), "Cargo cannot build {names} ({status}):\n{}", tail(&output.stderr));
    Ok(cargo::artifacts(&output.stdout))
}

impl Libraries {
    fn of(used: &[SiteCrate], artifacts: &[Artifact]) -> Result<Self> {
        let mut externs = Vec::new();
        for offer in used {
            for file in library_files(artifact_of(offer, artifacts)?) {
                externs.push((offer.library.clone(), file));
            }
        }
        let dependencies = artifacts.iter().filter(|it| it.target.name != PACKAGE);
        Ok(Self { externs, files: dependencies.flat_map(library_files).sorted().collect() })
    }
}

fn artifact_of<'a>(offer: &SiteCrate, artifacts: &'a [Artifact]) -> Result<&'a Artifact> {
    let mut copies = Vec::new();
    // An older Cargo leaves the dashes in a library's name.
    for artifact in artifacts.iter().filter(|it| it.target.name.replace('-', "_") == offer.library)
    {
        if version_of(artifact)? == Some(offer.version.to_string()) {
            copies.push(artifact);
        }
    }
    // A crate that a macro needs too is built twice, and the macro's copy is not optimised.
    let is_optimised = |artifact: &&Artifact| artifact.profile.opt_level != "0";
    let artifact = copies.into_iter().max_by_key(is_optimised);
    artifact.with_context(|| format!("Cargo built no library `{}`", offer.library))
}

/// From its manifest, since the text of its `package_id` differs between versions of Cargo.
fn version_of(artifact: &Artifact) -> Result<Option<String>> {
    let manifest = read_manifest(artifact.manifest_path.as_std_path())?;
    let version = item_at(&manifest, &["package", "version"]).and_then(|item| item.as_str());
    Ok(version.map(String::from))
}

/// Those that `rustc` can load, as opposed to build scripts and debug information.
fn library_files(artifact: &Artifact) -> Vec<PathBuf> {
    let is_library = |extension| ["rlib", "rmeta", DLL_EXTENSION].contains(&extension);
    let files = artifact.filenames.iter().filter(|file| file.extension().is_some_and(is_library));
    files.map(PathBuf::from).collect()
}
