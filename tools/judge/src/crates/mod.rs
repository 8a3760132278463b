//! Finds the crates to bundle, and refuses a manifest that one file cannot stand for.

mod features;

use crate::workspace::sites::{Site, SiteCrate};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Error, Result, anyhow};
use bundler::{Crate, CrateId, SOLVER};
use cargo_metadata::{Dependency, Edition, Package, Target};
use features::key_of;
use judge_core::files::shown;
use toml_edit::{Document, Item};

/// The solver, and then every library that it depends on.
pub fn find(problem: Problem, site: &Site) -> Result<Vec<Crate>> {
    let package = problem.package;
    if let Some(library) = package.targets.iter().find(|target| is_library(target)) {
        let advice =
            "a solver's own library is not bundled: make it a module, or a crate of its own";
        return Err(anyhow!("{}:1: {advice}", shown(library.src_path.as_std_path())));
    }
    let binary = package.targets.iter().find(|t| t.is_bin() && t.name == problem.name());
    let advice = "a problem needs a binary with the crate's name: add src/main.rs";
    let binary = binary.ok_or_else(|| refusal(package, &["name"], advice))?;
    let mut finder =
        Finder { workspace: problem.workspace, site, crates: Vec::new(), packages: Vec::new() };
    finder.add(package, binary)?;
    finder.visit(SOLVER, vec!["default".into()])?;
    Ok(finder.crates)
}

struct Finder<'a> {
    workspace: &'a Workspace,
    site: &'a Site,
    crates: Vec<Crate>,
    /// One for each crate.
    packages: Vec<Package>,
}

impl Finder<'_> {
    fn add(&mut self, package: &Package, target: &Target) -> Result<CrateId> {
        if let Some(script) = package.targets.iter().find(|target| target.is_custom_build()) {
            let advice =
                "a judge runs no build script: put what it makes in the source, and delete it";
            return Err(anyhow!("{}:1: {advice}", shown(script.src_path.as_std_path())));
        }
        if target.edition < Edition::E2018 {
            let advice = "paths mean something else in edition 2015: use 2018, 2021 or 2024";
            return Err(refusal(package, &["edition", "package"], advice));
        }
        self.crates.push(Crate {
            name: target.name.replace('-', "_"),
            root: shown(target.src_path.as_std_path()).into(),
            edition: bundler::Edition::parse(target.edition.as_str())
                .context("an unknown edition")?,
            ..Crate::default()
        });
        self.packages.push(package.clone());
        Ok(self.crates.len() - 1)
    }

    /// Turns `wanted` on, and follows the dependencies that this brings or changes.
    fn visit(&mut self, id: CrateId, wanted: Vec<String>) -> Result<()> {
        let (package, features) = (&self.packages[id], &mut self.crates[id].features);
        features::turn_on(features, package, wanted);
        let (package, features) = (package.clone(), features.clone());
        for (dependency, wanted) in features::dependencies(&package, &features) {
            let key = key_of(dependency);
            let refuse = |advice: String| refusal(&package, &[key], &format!("`{key}` {advice}"));
            let Some(folder) = &dependency.path else {
                let offer = offer(dependency, self.site).map_err(refuse)?;
                self.crates[id].provided.insert(offer.library);
                continue;
            };
            let manifest = folder.join("Cargo.toml");
            let known = self.packages.iter().position(|it| it.manifest_path == manifest);
            let library = match known {
                Some(library) => library,
                None => {
                    let package = self.package_in(folder.as_std_path())?;
                    let target =
                        package.targets.iter().find(|t| is_library(t) && !t.is_proc_macro());
                    let advice = "is no plain library: use `macro_rules!` or functions";
                    self.add(&package, target.ok_or_else(|| refuse(advice.into()))?)?
                }
            };
            let Crate { name, features, .. } = &self.crates[library];
            let is_settled = known.is_some()
                && wanted.iter().all(|feature| {
                    features.contains(feature)
                        || !self.packages[library].features.contains_key(feature)
                });
            let name = dependency.rename.as_ref().unwrap_or(name).replace('-', "_");
            self.crates[id].libraries.insert(name, library);
            if !is_settled {
                self.visit(library, wanted)?;
            }
        }
        Ok(())
    }

    fn package_in(&self, folder: &std::path::Path) -> Result<Package> {
        match self.workspace.member_in(folder) {
            Some(member) => Ok(member.clone()),
            None => Workspace::around(folder)?.member_in(folder).cloned().context("no such crate"),
        }
    }
}

/// The site's own copy of a dependency, or else what to do about it.
fn offer(dependency: &Dependency, site: &Site) -> Result<SiteCrate, String> {
    let Some(offer) = site.offer(&dependency.name) else {
        let lack = match (&site.name, site.crates.is_empty()) {
            (None, _) => "a problem with no `site` is given no crates".into(),
            (Some(site), true) => format!("{site} offers no crates"),
            (Some(site), false) => format!("{site} does not offer it"),
        };
        let key = key_of(dependency);
        return Err(format!(
            "is from a registry or Git, and {lack}: use std instead, or move it to \
             [dev-dependencies] if only tests need it. A copy by path is bundled: \
             `{key} = {{ path = \"../{key}\" }}`"
        ));
    };
    let is_git = dependency.source.as_ref().is_some_and(|source| source.repr.starts_with("git+"));
    let is_renamed =
        dependency.rename.as_ref().is_some_and(|n| n.replace('-', "_") != offer.library);
    if is_git || is_renamed || !dependency.req.matches(&offer.version) {
        let site = site.name.as_deref().unwrap_or_default();
        return Err(format!("is not the one that {site} has: write `{}`", offer.manifest_line()));
    }
    Ok(offer)
}

fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_proc_macro()
}

/// Points at the first of `keys` that the manifest has.
fn refusal(package: &Package, keys: &[&str], advice: &str) -> Error {
    let path = package.manifest_path.as_std_path();
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let manifest = Document::parse(&text).ok();
    let offset =
        manifest.and_then(|manifest| keys.iter().find_map(|key| position(manifest.as_item(), key)));
    let line = text[..offset.unwrap_or(0)].matches('\n').count() + 1;
    anyhow!("{}:{line}: {advice}", shown(path))
}

fn position(item: &Item, key: &str) -> Option<usize> {
    let table = item.as_table_like()?;
    let unbundled = ["dev-dependencies", "build-dependencies", "features", "metadata"];
    let mut children = table.iter().filter(|(name, _)| !unbundled.contains(name));
    let here = table.get_key_value(key).and_then(|(key, _)| key.span());
    here.map(|span| span.start).or_else(|| children.find_map(|(_, child)| position(child, key)))
}
