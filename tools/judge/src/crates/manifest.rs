//! Points at a key in a crate's manifest.

use cargo_metadata::Package;
use judge_core::files::shown;
use toml_edit::{Document, Item};

/// Tables whose keys are the user's own names.
const SKIPPED: [&str; 5] =
    ["dependencies", "dev-dependencies", "build-dependencies", "features", "metadata"];

/// `Cargo.toml:LINE`, for the first of `keys` that the manifest has.
pub fn place(package: &Package, keys: &[&str]) -> String {
    let path = package.manifest_path.as_std_path();
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let offset = match Document::parse(&text) {
        Ok(manifest) => keys.iter().find_map(|key| offset_of(manifest.as_item(), key)),
        Err(_) => None,
    };
    let line = text[..offset.unwrap_or(0)].matches('\n').count() + 1;
    format!("{}:{line}", shown(path))
}

fn offset_of(item: &Item, key: &str) -> Option<usize> {
    let table = item.as_table_like()?;
    if let Some(span) = table.key(key).and_then(|key| key.span()) {
        return Some(span.start);
    }
    let mut children = table.iter().filter(|(name, _)| !SKIPPED.contains(name));
    children.find_map(|(_, child)| offset_of(child, key))
}
