//! Where each crate comes from, and what its user should be told of that.

use crate::rejected::Rejected;
use crate::snapshot::Snapshot;
use crate::workspace::sites::SiteCrate;
use anyhow::Error;
use bundler::Unbundlable;
use cargo_metadata::Package;
use itertools::Itertools;
use std::path::PathBuf;

const OTHER_CRATES: &str = "use another crate, or write that part yourself: docs/submitting.md \
                            names some that do bundle";

/// There is one for each of the bundler's crates.
#[derive(Default)]
pub struct Provenance {
    /// As its dependants' manifests have it.
    pub name: String,
    pub version: String,
    /// It is from a registry or Git, and so not the user's to edit.
    pub is_foreign: bool,
    pub folder: PathBuf,
    /// How to use the site's copy instead, where the user's own manifest asks for another.
    pub site_copy: Option<String>,
    /// About its licence, for when it is in the file.
    pub warning: Option<String>,
    /// Empty unless it is a crate by path.
    pub manifests: Vec<Snapshot>,
    /// The site's crates that it depends on, each with the features that it asks for.
    pub site_crates: Vec<(SiteCrate, Vec<String>)>,
}

impl Provenance {
    pub fn of(package: &Package) -> Self {
        Self {
            name: package.name.to_string(),
            version: package.version.to_string(),
            is_foreign: package.source.is_some(),
            folder: package.manifest_path.with_file_name("").into(),
            ..Self::default()
        }
    }

    /// For a crate that is in the file.
    pub fn advice(&self) -> Option<String> {
        let Self { name, version, site_copy, .. } = self;
        Some(format!("{name} {version} is bundled, though {}", site_copy.as_ref()?))
    }
}

/// The command that makes the crate `dependent` use the site's copy.
pub fn site_copy(site: &str, offer: &SiteCrate, dependent: &str) -> String {
    let SiteCrate { package, version, .. } = offer;
    format!("{site} offers {package} {version}: `{}` picks that", offer.add_command(dependent))
}

/// Advice for where the site turns on features of `offer` that none of the `crates` asks for.
pub fn lacking_features(site: &str, offer: &SiteCrate, crates: &[Provenance]) -> Option<String> {
    let mut lacking = offer.features.clone();
    let mut user = None;
    for dependent in crates {
        for (_, asked) in dependent.site_crates.iter().filter(|(it, _)| it == offer) {
            lacking.retain(|feature| !asked.contains(feature));
            if !dependent.is_foreign {
                user.get_or_insert(&dependent.name);
            }
        }
    }
    if lacking.is_empty() {
        return None;
    }
    Some(format!(
        "only {site} turns on `{}` in {}, so code that needs it fails under `cargo test`: `{}`",
        lacking.join("`, `"),
        offer.package,
        offer.add_command(user?)
    ))
}

/// Puts a refusal of someone else's crate in terms of the user's own dependency. Any other error
/// is given back as it is.
pub fn explain(error: Error, crates: &[Provenance]) -> Error {
    let Some(Unbundlable { way, obstacle, .. }) = error.downcast_ref() else { return error };
    if obstacle.remedy.is_none() {
        return error;
    }
    let way = way.iter().map(|&id| &crates[id]).collect_vec();
    let Some(first) = way.iter().position(|it| it.is_foreign) else { return error };
    let dependency = way[first];

    let mut text = format!("`{}`", dependency.name);
    if first > 0 {
        text += &format!(", which your `{}` uses,", way[first - 1].name);
    }
    text += " cannot be bundled";
    if first + 1 < way.len() {
        let names = way[first + 1..].iter().map(|it| format!("`{}`", it.name));
        text += &format!(": it needs {}", names.format(", which needs "));
    }
    let remedy = dependency.site_copy.as_deref().unwrap_or(OTHER_CRATES);
    Rejected(format!("{text}\n{}\n{remedy}", obstacle.cause)).into()
}
