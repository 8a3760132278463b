//! Has Cargo build a `.rs` program on its problem's dependencies and dev-dependencies.
//!
//! The program becomes the binary of a small package under `target/`, which all problems share, so
//! each dependency is compiled once. An example would have the dev-dependencies by itself, but with
//! MSVC its dep-info file leaves out the libraries.

use super::path_crates::PathCrates;
use super::rust::{in_either_edition, text_of};
use super::{HelperBuilder, compile, files_read};
use crate::cargo::{self, Package};
use crate::settings::{item_at, read_manifest};
use crate::tool::Tool;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{fs, mem};
use toml_edit::{DocumentMut, InlineTable, Item, value};

/// Every problem has these for its tests, and they take a minute to optimise.
const TEST_TOOLS: [&str; 4] = ["assert_cmd", "harness", "predicates", "proptest"];

/// A library's warnings would push the errors out of the report.
const NO_WARNINGS: &str = "--config=target.'cfg(all())'.rustflags=['-Awarnings']";

const SKELETON: &str = "
    package = { name = 'program', edition = '2021' }
    bin = [{ name = 'program' }]
    workspace = { resolver = '2' }
";

impl HelperBuilder<'_> {
    /// Builds `source` as `program`, and gives the files that were read. `own_files` are it and its
    /// modules.
    pub(super) fn with_cargo(
        &self,
        rustc: &Tool,
        source: &Path,
        own_files: &[PathBuf],
        program: &Path,
    ) -> Result<Vec<PathBuf>> {
        let folder = self.target.join("judge").join("programs");
        let package = Package::open(folder, self.workspace, cargo::program(), rustc)?;
        let lockfile = self.workspace.join("Cargo.lock");
        if lockfile.exists() {
            package.write("Cargo.lock", fs::read(&lockfile)?)?;
        }
        let manifest = self.manifest(source, &text_of(own_files))?;
        package.write("Cargo.toml", manifest.to_string())?;
        let libraries = PathCrates::clean_stale(&package)?;
        let messages = in_either_edition(|edition| {
            let mut manifest = manifest.clone();
            manifest["package"]["edition"] = value(edition);
            package.write("Cargo.toml", manifest.to_string())?;
            compile(package.build().arg(NO_WARNINGS))
        })?;
        let built = cargo::artifacts(&messages).into_iter().find_map(|it| it.executable);
        let built = built.context("Cargo built no program")?;
        fs::copy(&built, program)?;

        let mut read = files_read(&built.with_extension("d"))?;
        read.retain(|file| !own_files.contains(file));
        libraries.stamp(&read)?;
        read.extend_from_slice(own_files);
        read.extend(libraries.manifests());
        read.extend([lockfile, self.home.join("Cargo.toml"), self.workspace.join("Cargo.toml")]);
        Ok(read)
    }

    /// `text` is all the code of the program.
    fn manifest(&self, source: &Path, text: &str) -> Result<DocumentMut> {
        let own = detached_manifest(self.home)?;
        let root = detached_manifest(self.workspace)?;
        let mut manifest: DocumentMut = SKELETON.parse()?;
        manifest["bin"][0]["path"] = value(&*source.to_string_lossy());
        for key in ["dependencies", "dev-dependencies", "target", "features"] {
            manifest[key] = own.get(key).cloned().unwrap_or_default();
        }
        manifest["patch"] = root.get("patch").cloned().unwrap_or_default();
        if let Some(shared) = item_at(&root, &["workspace", "dependencies"]) {
            manifest["workspace"]["dependencies"] = inline(shared.clone());
        }
        // Any program may use the reader, even if its solver does not.
        if text.contains("shared_io") && item_at(&own, &["dependencies", "shared-io"]).is_none() {
            let reader = self.shared_io();
            manifest["dev-dependencies"]["shared-io"] =
                value(InlineTable::from_iter([("path", &*reader.to_string_lossy())]));
        }
        if let Some(table) = manifest["dev-dependencies"].as_table_like_mut() {
            for tool in TEST_TOOLS.iter().filter(|tool| !text.contains(**tool)) {
                table.remove(tool);
            }
        }
        promote_dev_dependencies(&mut manifest);
        Ok(manifest)
    }
}

fn promote_dev_dependencies(manifest: &mut DocumentMut) {
    let platforms = manifest["target"].as_table_like_mut().into_iter().flat_map(|it| it.iter_mut());
    for (_, platform) in platforms {
        let promoted =
            mem::take(&mut platform["dev-dependencies"]).into_table().unwrap_or_default();
        for (name, dependency) in promoted {
            platform["dependencies"][&name].or_insert(inline(dependency));
        }
    }
    // In a table of their own, their features add to those of the plain dependencies.
    let promoted = mem::take(&mut manifest["dev-dependencies"]);
    if !promoted.is_none() {
        manifest["target"]["cfg(all())"]["dependencies"] = inline(promoted);
    }
}

/// An inline table may stand inside either kind of table. One with a `[header]` may not.
fn inline(item: Item) -> Item {
    match item.into_value() {
        Ok(inlined) => Item::Value(inlined),
        Err(unchanged) => unchanged,
    }
}

/// The manifest in `folder`, with paths that hold from anywhere.
fn detached_manifest(folder: &Path) -> Result<DocumentMut> {
    let mut manifest = read_manifest(&folder.join("Cargo.toml"))?;
    make_paths_absolute(manifest.as_item_mut(), folder);
    Ok(manifest)
}

/// Each `path` key, at any depth.
fn make_paths_absolute(item: &mut Item, folder: &Path) {
    let Some(table) = item.as_table_like_mut() else { return };
    for (key, child) in table.iter_mut() {
        match child.as_str() {
            Some(path) if key == "path" => *child = value(&*folder.join(path).to_string_lossy()),
            _ => make_paths_absolute(child, folder),
        }
    }
}
