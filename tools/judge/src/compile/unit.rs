//! Makes a problem's file, with the flags that its site would compile it with.

use super::binary::{Compiled, Recipe};
use super::editions::Reconciler;
use super::submission::{FILE, SizeLimit, Submission};
use super::{Builder, site_crates};
use crate::crates::provenance;
use crate::snapshot::Snapshot;
use anyhow::Result;
use bundler::Keep;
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

        let edition = site.edition_for(self.program.edition());
        let reconciler = Reconciler { edition, compiler, flags: &flags, cache: problem.cache() };
        let mut notes = reconciler.reconcile(&mut bundle.libraries)?;
        notes.extend(self.notes(&bundle, edition));
        let mut advice = self.advice(&bundle, &used);

        let name = problem.name();
        let limit = site.source_limit_kib.map(|kib| SizeLimit { site: site.name.clone(), kib });
        let mut text = bundle.text(name, edition);
        if limit.as_ref().is_some_and(|it| !it.admits(&text)) && !bundle.libraries.is_empty() {
            advice.push(format!("{name} is too large, so its libraries lose their indentation"));
            bundle.remove_indentation();
            text = bundle.text(name, edition);
        }
        notes.extend(self.unix_only(&text));

        let submission = Submission {
            text,
            path: problem.folder().join(FILE),
            cache: problem.cache(),
            sources: self.sources(),
            limit,
            unused_imports: Vec::new(),
        };
        let chosen = self.toolchain.edition.as_deref().unwrap_or(edition.as_str());
        flags.push(format!("--edition={chosen}").into());
        let recipe = Recipe::new(*problem, compiler, flags, self.stack, &self.folder);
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
