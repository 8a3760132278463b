//! Makes a problem's file, with the flags that its site would compile it with.

use super::binary::Recipe;
use super::editions::Reconciler;
use super::{Builder, site_crates};
use crate::crates::provenance;
use crate::submission::Submission;
use anyhow::Result;
use bundler::{Bundle, Keep, SiteFacts};
use itertools::Itertools;

/// A file, and how to compile it.
pub struct CompileUnit {
    pub submission: Submission,
    pub bundle: Bundle,
    pub recipe: Recipe,
    /// What makes it unfit to submit.
    pub faults: Vec<String>,
    /// What is only worth knowing.
    pub notes: Vec<String>,
    /// Hints, for when it does not compile.
    pub crates_to_add: Vec<String>,
}

impl Builder<'_> {
    pub(super) fn unit(&self, keep: Keep) -> Result<CompileUnit> {
        let Self { problem, site, compiler, edition, provenances, .. } = self;
        let bundle = self.program.bundle(keep);
        let mut bundle = bundle.map_err(|error| provenance::explain(error, provenances))?;
        let used =
            site.offers().filter(|it| bundle.site_crates.contains(&it.library)).collect_vec();
        let mut flags = site_crates::flags(&used, site, compiler, problem.workspace)?;
        flags.extend(site.flags());

        let cache = problem.cache();
        let reconciler = Reconciler { edition: *edition, site, compiler, flags: &flags, cache };
        let mut faults = reconciler.reconcile(&mut bundle)?;
        let mut notes = Vec::new();
        for library in &bundle.libraries {
            notes.extend(provenances[library.id].notes());
        }
        notes
            .extend(used.iter().flat_map(|it| provenance::lacking_features(site, it, provenances)));

        let mut submission = Submission::new(*problem, site, &bundle.text(*edition));
        if submission.excess().is_some() && !bundle.libraries.is_empty() {
            let name = problem.name();
            notes.push(format!(
                "note: {name} is too large, so its libraries lose their indentation"
            ));
            bundle.remove_indentation();
            submission = Submission::new(*problem, site, &bundle.text(*edition));
        }

        let mut absent = provenances.iter().flat_map(|it| it.absent.clone()).collect_vec();
        absent.retain(|name| !bundle.site_crates.contains(name));
        let facts = SiteFacts { is_windows: site.os.is_some(), cfg: &site.cfg, absent: &absent };
        faults.extend(self.program.lint(&submission.text, &facts).iter().map(ToString::to_string));
        faults.extend(submission.excess());
        Ok(CompileUnit {
            submission,
            recipe: Recipe::new(self, flags),
            faults,
            notes,
            crates_to_add: provenance::crates_to_add(site, &bundle.undeclared, provenances),
            bundle,
        })
    }
}
