//! The manifest with which Cargo builds a `.rs` program on its problem's dependencies and
//! dev-dependencies.
//!
//! The program becomes the binary of a small package under `target/`, which all problems share, so
//! each dependency is compiled once. An example would have the dev-dependencies by itself, but with
//! MSVC its dep-info file leaves out the libraries.

use crate::settings::{item_at, read_manifest};
use anyhow::Result;
use std::mem;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, value};

/// Every problem has these for its tests, and they take a minute to optimise.
const TEST_TOOLS: [&str; 4] = ["assert_cmd", "harness", "predicates", "proptest"];

const SKELETON: &str = "
    package = { name = 'program' }
    bin = [{ name = 'program' }]
    workspace = { resolver = '2' }
";

/// A problem's and its workspace's, with paths that hold from anywhere.
pub struct Manifests {
    own: DocumentMut,
    root: DocumentMut,
    workspace: PathBuf,
}

impl Manifests {
    pub fn read(home: &Path, workspace: &Path) -> Result<Self> {
        let detached = |folder: &Path| {
            let mut manifest = read_manifest(&folder.join("Cargo.toml"))?;
            make_paths_absolute(manifest.as_item_mut(), folder);
            anyhow::Ok(manifest)
        };
        Ok(Self { own: detached(home)?, root: detached(workspace)?, workspace: workspace.into() })
    }

    /// All that bears on a build. A change of the problem's settings does not.
    pub fn text(&self) -> Result<String> {
        Ok(self.for_program(Path::new(""), "")?.to_string())
    }

    pub fn edition(&self) -> &str {
        let own = text_at(&self.own, &["package", "edition"]);
        own.or(text_at(&self.root, &["workspace", "package", "edition"])).unwrap_or("2021")
    }

    /// The reader's folder.
    pub fn shared_io(&self) -> PathBuf {
        let path = text_at(&self.root, &["workspace", "dependencies", "shared-io", "path"]);
        self.workspace.join(path.unwrap_or("shared-io"))
    }

    /// What code may call the problem's dependencies, as far as the manifests tell.
    pub fn libraries(&self) -> Vec<String> {
        let platforms = entries(self.own.get("target")).map(|(_, platform)| platform);
        let mut names = Vec::new();
        for table in platforms.chain([self.own.as_item()]) {
            let dependencies =
                ["dependencies", "dev-dependencies"].map(|it| entries(table.get(it)));
            for (key, dependency) in dependencies.into_iter().flatten() {
                // The library of `ac-library-rs` is `ac_library`.
                names.extend([key, key.trim_end_matches("-rs")].map(|it| it.replace('-', "_")));
                let shared = text_at(&self.root, &["workspace", "dependencies", key, "path"]);
                if let Some(folder) = dependency.get("path").and_then(Item::as_str).or(shared) {
                    let manifest = read_manifest(&Path::new(folder).join("Cargo.toml"));
                    names.extend(
                        text_at(&manifest.unwrap_or_default(), &["lib", "name"]).map(String::from),
                    );
                }
            }
        }
        names
    }

    /// `text` is all the code of the program.
    pub fn for_program(&self, source: &Path, text: &str) -> Result<DocumentMut> {
        let Self { own, root, .. } = self;
        let mut manifest: DocumentMut = SKELETON.parse()?;
        manifest["package"]["edition"] = value(self.edition());
        manifest["bin"][0]["path"] = value(&*source.to_string_lossy());
        for key in ["dependencies", "dev-dependencies", "target", "features"] {
            manifest[key] = own.get(key).cloned().unwrap_or_default();
        }
        manifest["patch"] = root.get("patch").cloned().unwrap_or_default();
        if let Some(shared) = item_at(root, &["workspace", "dependencies"]) {
            manifest["workspace"]["dependencies"] = inline(shared.clone());
        }
        // Any program may use the reader, even if its solver does not.
        if names(text, "shared_io") && item_at(own, &["dependencies", "shared-io"]).is_none() {
            let reader = self.shared_io();
            manifest["dev-dependencies"]["shared-io"] =
                value(InlineTable::from_iter([("path", &*reader.to_string_lossy())]));
        }
        if let Some(table) = manifest["dev-dependencies"].as_table_like_mut() {
            for tool in TEST_TOOLS.iter().filter(|tool| !names(text, tool)) {
                table.remove(tool);
            }
        }
        promote_dev_dependencies(&mut manifest);
        Ok(manifest)
    }
}

fn text_at<'a>(manifest: &'a DocumentMut, keys: &[&str]) -> Option<&'a str> {
    item_at(manifest, keys)?.as_str()
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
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

/// Whether a path in `text` may start with `name`, or an import be of just that.
pub fn names(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(start, _)| {
        let before = &text[..start];
        let after = text[start + name.len()..].trim_start();
        let is_import = ["use", "crate"].iter().any(|word| before.trim_end().ends_with(word));
        let is_inside = before.ends_with(|it: char| it == '_' || it.is_alphanumeric());
        let ends_word = after.starts_with(';') || after.starts_with("as ");
        !is_inside && (after.starts_with("::") || (is_import && ends_word))
    })
}
