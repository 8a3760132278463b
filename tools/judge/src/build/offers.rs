//! Has Cargo build the crates that a site provides, once for all problems.

use super::compiler::Compiler;
use crate::workspace::sites::{Site, SiteCrate};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use itertools::Itertools;
use judge_core::{cache, excerpt::tail};
use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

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
    let root = target.join("judge").join("crates");
    let _lock = cache::lock(&root)?;
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((used, compiler));
    let folder = root.join(format!("{hash:016x}"));
    let list = folder.join("libraries");
    let listed = fs::read_to_string(&list).unwrap_or_default();
    let mut libraries =
        listed.lines().map(PathBuf::from).filter(|file| file.exists()).collect_vec();
    if libraries.len() != used.len() {
        libraries = build(used, compiler, &folder, &root.join("target"))?;
        fs::write(list, libraries.iter().map(|file| file.display()).join("\n"))?;
    }
    for (offer, file) in used.iter().zip(&libraries) {
        flags.push(format!("--extern={}={}", offer.library, file.display()).into());
    }
    let folders = libraries.iter().filter_map(|file| file.parent()).unique();
    flags.extend(folders.map(|folder| format!("-Ldependency={}", folder.display()).into()));
    Ok(flags)
}

/// Gives each crate's compiled library.
fn build(
    used: &[SiteCrate],
    compiler: &Compiler,
    folder: &Path,
    target: &Path,
) -> Result<Vec<PathBuf>> {
    let names = used.iter().map(|offer| &offer.package).join(", ");
    crate::report::progress(&format!("building {names}"));
    // Resolver 3 picks versions of their own dependencies that the compiler can build.
    let manifest = format!(
        "[workspace]\nresolver = '3'\n[package]\nname = 'offers'\nedition = '2021'\n\
         [lib]\npath = 'lib.rs'\n[dependencies]\n{}\n",
        used.iter().map(SiteCrate::manifest_line).join("\n")
    );
    fs::create_dir_all(folder)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("lib.rs"), "")?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]);
    cargo.arg("--target-dir").arg(target).current_dir(folder).env("RUSTC", compiler.program());
    // This shuts out the user's own flags, and lets a site's flags ask for LTO.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Cembed-bitcode=yes");
    let output = cargo.stdin(Stdio::null()).output().context("cannot run Cargo")?;
    ensure!(output.status.success(), "Cargo cannot build {names}:\n{}", tail(&output.stderr));

    let built = Message::parse_stream(&output.stdout[..]).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(built)) => Some(built),
        _ => None,
    });
    let built = built.collect_vec();
    let library_of = |offer: &SiteCrate| {
        let is_it = |built: &&cargo_metadata::Artifact| {
            built.target.name == offer.library
                && built.package_id.repr.ends_with(&format!("@{}", offer.version))
        };
        // A crate that a macro needs too is built twice, and the macro's copy is not optimised.
        let built = built.iter().filter(is_it).max_by_key(|built| built.profile.opt_level != "0");
        let file = built.and_then(|built| built.filenames.first());
        file.map(PathBuf::from)
            .with_context(|| format!("Cargo built no library `{}`", offer.library))
    };
    used.iter().map(library_of).collect()
}
