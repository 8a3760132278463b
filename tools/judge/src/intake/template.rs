//! Copies `template/` into a new crate.

use crate::workspace::sites::{Site, Sites};
use anyhow::{Context, Result};
use bundler::Edition;
use judge_core::excerpt::printable;
use judge_core::settings::{Settings, read_manifest};
use serde::Serialize;
use std::{fs, path::Path};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, ser::ValueSerializer, value};
use walkdir::WalkDir;

/// A `NAME.tmpl` becomes `NAME`, with its placeholders filled. Any other file is copied as it is.
pub fn write(
    root: &Path,
    folder: &Path,
    name: &str,
    keys: &InlineTable,
    sites: &Sites,
) -> Result<()> {
    let template = &root.join("template");
    let title = keys.get("title").and_then(|title| title.as_str()).unwrap_or_default();
    for entry in WalkDir::new(template).follow_links(true) {
        let entry = entry.context("cannot read the template")?;
        let target = folder.join(entry.path().strip_prefix(template)?);
        let copy = || {
            if entry.file_type().is_dir() {
                fs::create_dir_all(&target)
            } else if target.extension().is_some_and(|extension| extension == "tmpl") {
                fs::write(
                    target.with_extension(""),
                    fill(&fs::read_to_string(entry.path())?, name, title),
                )
            } else {
                fs::copy(entry.path(), &target).map(drop)
            }
        };
        copy().with_context(|| format!("cannot copy {}", entry.path().display()))?;
    }
    store(root, &folder.join("Cargo.toml"), keys, sites)
        .context("the template's Cargo.toml.tmpl is at fault")
}

/// `{{title}}` is made one line, for a `//` comment. It goes in last, so it is never filled itself.
fn fill(text: &str, name: &str, title: &str) -> String {
    let words: Vec<_> = title.split_whitespace().collect();
    let title = if words.is_empty() { name.into() } else { printable(words.join(" ").as_bytes()) };
    text.replace("{{name}}", name).replace("{{title}}", &title)
}

fn store(root: &Path, path: &Path, keys: &InlineTable, sites: &Sites) -> Result<()> {
    let mut manifest = read_manifest(path)?;
    let mut table: &mut dyn TableLike = manifest.as_table_mut();
    for key in ["package", "metadata", "judge"] {
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        let item = table.entry(key).or_insert(Item::Table(implicit));
        table = item.as_table_like_mut().with_context(|| format!("{key} is no table"))?;
    }
    for (key, given) in keys {
        table.insert(key, value(given.clone().decorated(" ", "")));
    }
    let site = table.get("site").and_then(Item::as_str).map(|name| sites.get(name));
    let site = site.transpose()?.cloned().unwrap_or_default();
    // The limits are written out, so that they are there to edit.
    let Settings { time_limit_ms, memory_limit_mb, .. } = Settings::DEFAULT;
    table.entry("time-limit-ms").or_insert(value(time_limit_ms as i64));
    table.entry("memory-limit-mb").or_insert(value(memory_limit_mb as i64));
    for (key, usual) in &site.settings {
        table.entry(key).or_insert(value(usual.serialize(ValueSerializer::new())?));
    }
    Settings::of(&manifest)?;
    suit(&mut manifest, &read_manifest(&root.join("Cargo.toml"))?, &site);
    Ok(fs::write(path, manifest.to_string())?)
}

/// Gives the crate an edition that the site has, and makes way for the site's crates.
fn suit(manifest: &mut DocumentMut, workspace: &DocumentMut, site: &Site) {
    let edition_in = |table: Option<&Item>| {
        let text = table?.get("package")?.get("edition")?.as_str()?;
        Edition::parse(text)
    };
    let own = edition_in(Some(manifest.as_item())).or(edition_in(workspace.get("workspace")));
    let (own, package) = (own.unwrap_or_default(), manifest["package"].as_table_like_mut());
    if let Some(package) = package.filter(|_| site.edition_for(own) != own) {
        package.insert("edition", value(site.edition_for(own).as_str()));
        // It may be older than the edition.
        package.remove("rust-version");
    }
    // A test could not tell this version of a crate from the site's.
    if let Some(table) = manifest.get_mut("dev-dependencies").and_then(Item::as_table_like_mut) {
        site.offers().for_each(|offer| drop(table.remove(&offer.package)));
    }
}
