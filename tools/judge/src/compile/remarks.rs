//! What the user is told about a file, besides what the compiler says.

use super::site_rust::Fit;
use super::{Builder, locate};
use crate::crates::provenance;
use crate::workspace::sites::{Os, Site, SiteCrate};
use bundler::{Bundle, Edition, Text, UnixOnly};

impl Builder<'_> {
    /// Warnings about the file as a whole. `edition` is the one that it is built in.
    pub(super) fn notes(&self, bundle: &Bundle, edition: Edition) -> Vec<String> {
        let mut notes = Vec::new();
        let own_edition = self.program.edition();
        if edition != own_edition {
            notes.push(format!(
                "{} has no edition {own_edition}, so the file is built in {edition}: \
                 set that in Cargo.toml",
                self.site.name
            ));
        }
        for (name, platform) in &bundle.absent {
            notes.push(format!(
                "the file names `{name}` but lacks it, since that is a dependency only on \
                 {platform}: a judge there will not compile the file"
            ));
        }
        for library in &bundle.libraries {
            notes.extend(self.provenances[library.id].warning.clone());
        }
        notes
    }

    /// A warning for each use of a module of std that the site's system lacks.
    pub(super) fn unix_only(&self, text: &Text) -> Vec<String> {
        let Site { name, os: Some(Os::Windows), cfg, .. } = &self.site else { return Vec::new() };
        let mut warnings = Vec::new();
        for UnixOnly { module, line } in bundler::find_unix_only(text.as_str(), cfg) {
            if let Some(place) = text.origin(line).map(locate::place) {
                warnings.push(format!(
                    "{place}: {name} compiles on Windows, which has no `std::os::{module}`"
                ));
            }
        }
        warnings
    }

    /// How the build could be more like the site's. `used` are the site's crates in it.
    pub(super) fn advice(&self, bundle: &Bundle, used: &[SiteCrate]) -> Vec<String> {
        let mut advice = Vec::new();
        for library in &bundle.libraries {
            advice.extend(self.provenances[library.id].advice());
        }
        for offer in used {
            advice.extend(provenance::lacking_features(&self.site.name, offer, &self.provenances));
        }
        if let Fit::Newer(text) = &self.fit {
            advice.push(text.clone());
        }
        advice
    }

    /// A hint for each crate of the site's that the user's code names and does not depend on.
    pub(super) fn crates_to_add(&self, bundle: &Bundle) -> Vec<String> {
        let offers: Vec<_> = self.site.offers().collect();
        let mut hints = Vec::new();
        for (id, name) in &bundle.undeclared {
            let dependent = &self.provenances[*id];
            if let Some(offer) = offers.iter().find(|offer| offer.library == *name)
                && !dependent.is_foreign
            {
                let remedy = provenance::site_copy(&self.site.name, offer, &dependent.name);
                hints.push(format!("hint: {remedy}"));
            }
        }
        hints
    }
}
