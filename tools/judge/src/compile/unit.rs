//! Makes a problem's file, with the flags that its site would compile it with.

use super::binary::{Compiled, Recipe};
use super::editions::Reconciler;
use super::site_rust::Fit;
use super::submission::{FILE, SizeLimit, Submission};
use super::{Builder, locate, site_crates};
use crate::crates::provenance;
use crate::snapshot::Snapshot;
use crate::workspace::sites::{Os, Site};
use anyhow::Result;
use bundler::{Bundle, Keep, Text, UnixOnly};
use itertools::Itertools;

/// A file, and how to compile it.
pub struct CompileUnit {
    pub submission: Submission,
    pub recipe: Recipe,
    pub notes: Vec<String>,
    pub advice: Vec<String>,
    /// For when it does not compile.
    pub hints: Vec<String>,
}

impl Builder<'_> {
    pub(super) fn unit(&self, keep: Keep) -> Result<CompileUnit> {
        let Self { problem, site, compiler, .. } = self;
        let bundle = self.program.bundle(keep);
        let mut bundle = bundle.map_err(|error| provenance::explain(error, &self.provenances))?;
        let used = site.offers().filter(|it| bundle.provided.contains(&it.library)).collect_vec();
        let mut flags = site_crates::flags(&used, site, compiler, problem.workspace)?;
        flags.extend(site.flags.iter().map(Into::into));
        flags.extend(site.cfg.iter().map(|name| format!("--cfg={name}").into()));

        let site_name = site.name.clone().unwrap_or_default();
        let own_edition = self.program.edition();
        let edition = site.edition_for(own_edition);
        let reconciler = Reconciler { edition, compiler, flags: &flags, cache: problem.cache() };
        let mut notes = reconciler.reconcile(&mut bundle.libraries)?;
        if edition != own_edition {
            notes.push(format!(
                "{site_name} has no edition {own_edition}, so the file is built in {edition}: \
                 set that in Cargo.toml"
            ));
        }
        for (name, platform) in &bundle.absent {
            notes.push(format!(
                "the file names `{name}` but lacks it, since that is a dependency only on \
                 {platform}: a judge there will not compile the file"
            ));
        }
        let carried = bundle.libraries.iter().map(|it| &self.provenances[it.id]).collect_vec();
        notes.extend(carried.iter().filter_map(|it| it.warning.clone()));
        let mut advice = carried.iter().filter_map(|it| it.advice()).collect_vec();
        for offer in &used {
            advice.extend(provenance::lacking_features(&site_name, offer, &self.provenances));
        }
        if let Fit::Newer(text) = &self.fit {
            advice.push(text.clone());
        }
        let chosen = self.toolchain.edition.as_deref().unwrap_or(edition.as_str());
        flags.push(format!("--edition={chosen}").into());
        let name = problem.name();
        let limit = site.source_limit_kib.map(|kib| SizeLimit { site: site_name, kib });
        let mut text = bundle.text(name, edition);
        if limit.as_ref().is_some_and(|it| !it.admits(&text)) && !bundle.libraries.is_empty() {
            advice.push(format!(
                "{name} is too large as it is, so its libraries lose their indentation"
            ));
            bundle.remove_indentation();
            text = bundle.text(name, edition);
        }
        notes.extend(unix_only(&text, site));
        let submission = Submission {
            text,
            path: problem.folder().join(FILE),
            cache: problem.cache(),
            sources: self.sources(),
            limit,
            unused_imports: Vec::new(),
        };
        let recipe = Recipe::new(*problem, compiler, flags, &self.folder);
        Ok(CompileUnit { submission, recipe, notes, advice, hints: self.crates_to_add(&bundle) })
    }

    /// The files that the text is made from.
    fn sources(&self) -> Vec<Snapshot> {
        let mut sources = vec![self.sites_file.clone()];
        sources.extend(self.provenances.iter().flat_map(|it| it.manifests.clone()));
        for (path, bytes) in self.program.files() {
            sources.push(Snapshot { path: path.into(), bytes: Some(bytes.into()) });
        }
        sources
    }

    /// A hint for each crate of the site's that the user's code names and does not depend on.
    fn crates_to_add(&self, bundle: &Bundle) -> Vec<String> {
        let mut hints = Vec::new();
        for (id, name) in &bundle.undeclared {
            let dependent = &self.provenances[*id];
            if let Some(offer) = self.site.offers().find(|offer| offer.library == *name)
                && let Some(site) = &self.site.name
                && !dependent.is_foreign
            {
                let remedy = provenance::site_copy(site, &offer, &dependent.name);
                hints.push(format!("hint: {remedy}"));
            }
        }
        hints
    }
}

/// A warning for each use of a module of std that the site's system lacks.
fn unix_only(text: &Text, site: &Site) -> Vec<String> {
    let (Some(Os::Windows), Some(name)) = (site.os, &site.name) else { return Vec::new() };
    let mut warnings = Vec::new();
    for UnixOnly { module, line } in bundler::find_unix_only(text.as_str(), &site.cfg) {
        if let Some(place) = text.origin(line).map(locate::place) {
            warnings.push(format!(
                "{place}: {name} compiles on Windows, which has no `std::os::{module}`"
            ));
        }
    }
    warnings
}

impl CompileUnit {
    pub fn compile(&self, debug: bool) -> Result<Compiled> {
        self.recipe.compile(&self.submission.text, debug)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.submission.text.as_str() == other.submission.text.as_str()
            && self.recipe.has_same_flags(&other.recipe)
    }
}
