//! Copies `template/` into a new crate.

use crate::workspace::sites::Site;
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use judge_core::excerpt::printable;
use judge_core::settings::{Settings, read_manifest};
use std::{fs, path::Path};
use toml_edit::{Item, Table, value};
use walkdir::WalkDir;

/// A `NAME.tmpl` becomes `NAME`, with its placeholders filled. Any other file is copied as it is.
pub fn write(
    template: &Path,
    folder: &Path,
    name: &str,
    settings: &Settings,
    site: &Site,
) -> Result<()> {
    for entry in WalkDir::new(template).follow_links(true) {
        let entry = entry.context("cannot read the template")?;
        let target = folder.join(entry.path().strip_prefix(template)?);
        let copy = || {
            if entry.file_type().is_dir() {
                fs::create_dir_all(&target)
            } else if target.extension().is_some_and(|extension| extension == "tmpl") {
                fs::write(
                    target.with_extension(""),
                    fill(&fs::read_to_string(entry.path())?, name, settings),
                )
            } else {
                fs::copy(entry.path(), &target).map(drop)
            }
        };
        copy().with_context(|| format!("cannot copy {}", entry.path().display()))?;
    }
    store(settings, site, &folder.join("Cargo.toml"))
        .context("the template's Cargo.toml.tmpl is at fault")
}

/// `{{title}}` is made one line, for a `//` comment. It goes in last, so it is never filled itself.
fn fill(text: &str, name: &str, settings: &Settings) -> String {
    let words: Vec<_> = settings.title.iter().flat_map(|title| title.split_whitespace()).collect();
    let title = if words.is_empty() { name.into() } else { printable(words.join(" ").as_bytes()) };
    text.replace("{{name}}", name).replace("{{title}}", &title)
}

fn store(settings: &Settings, site: &Site, path: &Path) -> Result<()> {
    let mut manifest = read_manifest(path)?;
    let mut table: &mut dyn toml_edit::TableLike = manifest.as_table_mut();
    for key in ["package", "metadata", "judge"] {
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        let item = table.entry(key).or_insert(Item::Table(implicit));
        table = item.as_table_like_mut().with_context(|| format!("{key} is no table"))?;
    }
    let entries = [
        ("title", settings.title.as_ref().map(value)),
        ("url", settings.url.as_ref().map(value)),
        ("site", settings.site.as_ref().map(value)),
        ("time-limit-ms", Some(value(settings.time_limit_ms as i64))),
        ("memory-limit-mb", Some(value(settings.memory_limit_mb as i64))),
        ("tolerance", settings.tolerance.map(value)),
    ];
    for (key, item) in entries {
        if let Some(item) = item {
            table.insert(key, item);
        }
    }
    let edition = site.edition_for(Edition::E2021);
    if edition != Edition::E2021 {
        manifest["package"]["edition"] = value(edition.as_str());
        manifest["package"].as_table_like_mut().map(|package| package.remove("rust-version"));
    }
    Ok(fs::write(path, manifest.to_string())?)
}
