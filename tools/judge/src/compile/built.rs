//! A submission that has compiled, and what its user should be told of it.

use super::binary::{Compiled, Recipe, Variant};
use super::checks::{newer_std, other_system};
use super::compiler::Messages;
use super::unit::CompileUnit;
use super::{Builder, locate};
use crate::submission::{FILE, Submission};
use crate::workspace::Problem;
use anyhow::{Error, Result};
use bundler::Edition;
use judge_core::assess::Assessor;
use judge_core::files::shown;
use judge_core::limits::Limits;
use judge_core::settings::Settings;
use std::path::{Path, PathBuf};
use std::thread;

/// Of the compiler's, about the solver's own code.
const MOST_WARNINGS: usize = 5;

pub struct Built {
    pub submission: Submission,
    pub binary: PathBuf,
    pub variant: Variant,
    pub settings: Settings,
    /// The settings', with the site's cap on the stack.
    pub limits: Limits,
    /// What makes it unfit to submit, though it has compiled.
    pub faults: Vec<String>,
    /// What is only worth knowing.
    pub notes: Vec<String>,
    /// Why a fit text was not saved.
    pub save_error: Option<Error>,
    recipe: Recipe,
    /// Those of the crates from a registry or Git.
    foreign_folders: Vec<PathBuf>,
}

impl Builder<'_> {
    fn variant(&self) -> Variant {
        let chosen = self.options.edition.as_deref().and_then(Edition::parse);
        Variant { edition: chosen.unwrap_or(self.edition), debug: self.options.debug }
    }

    /// Beside that, it has compilers look for what the site's would reject, and tells `unit`.
    pub(super) fn compile(&self, unit: &mut CompileUnit) -> Result<Compiled> {
        let CompileUnit { submission: Submission { text, .. }, recipe, faults, notes, .. } = unit;
        let as_on_site = Variant { edition: self.edition, debug: false };
        let variant = self.variant();
        let site = &self.site;
        let check = || {
            if variant != as_on_site
                && let Compiled::Rejected(errors) = recipe.compile(text, as_on_site)?
            {
                let errors = errors.join("\n");
                faults.push(format!("it does not compile with the site's flags:\n{errors}"));
            }
            other_system::check(recipe, text, site, faults, notes)?;
            newer_std::check(recipe, text, site, faults, notes)
        };
        thread::scope(|scope| {
            let checking = scope.spawn(check);
            let compiled = recipe.compile(text, variant)?;
            checking.join().expect("no build panics")?;
            Ok(compiled)
        })
    }

    pub(super) fn finish(&self, unit: CompileUnit, binary: PathBuf, messages: &Messages) -> Built {
        let CompileUnit { submission, recipe, faults, mut notes, .. } = unit;
        let warnings = locate::warnings(messages, &submission.text, &self.program);
        notes.extend(warnings.iter().take(MOST_WARNINGS).cloned());
        if warnings.len() > MOST_WARNINGS {
            let count = warnings.len() - MOST_WARNINGS;
            let name = self.problem.name();
            notes.push(format!("warning: and {count} more, which `cargo check -p {name}` shows"));
        }
        let foreign = self.provenances.iter().filter(|it| it.is_foreign);
        Built {
            submission,
            binary,
            variant: self.variant(),
            settings: self.settings.clone(),
            limits: self.site.limits(&self.settings),
            faults,
            notes,
            save_error: None,
            recipe,
            foreign_folders: foreign.map(|it| shown(&it.folder).into()).collect(),
        }
    }
}

impl Built {
    /// Builds its checker and its interactor into `folder`.
    pub fn assessor(&self, problem: Problem, folder: &Path) -> Result<Assessor> {
        Assessor::new(&self.settings, self.limits, &problem.helper_builder(folder))
    }

    /// A second binary of the same text, with debug assertions too.
    pub fn with_overflow_checks(&self) -> Option<PathBuf> {
        let variant = Variant { debug: true, ..self.variant };
        match self.recipe.compile(&self.submission.text, variant).ok()? {
            Compiled::Binary { path, .. } => Some(path),
            Compiled::Rejected(_) => None,
        }
    }

    /// The user's own file and line for a `place` such as `submission.rs:7`, if it is in one.
    pub fn own_place(&self, place: &str) -> Option<String> {
        let (_, line) = place.rsplit_once(&format!("{FILE}:"))?;
        let origin = self.submission.text.origin(line.parse().ok()?)?;
        let is_foreign = self.foreign_folders.iter().any(|it| origin.file.starts_with(it));
        (!is_foreign).then(|| origin.to_string())
    }
}
