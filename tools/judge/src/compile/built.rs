//! A submission that has compiled, and what its user should be told of it.

use super::Builder;
use super::binary::{Compiled, Recipe};
use super::compiler::Messages;
use super::locate::{self, Warning};
use super::submission::{FILE, Submission};
use super::unit::CompileUnit;
use crate::report;
use anyhow::Result;
use bundler::Text;
use itertools::Itertools;
use judge_core::files::shown;
use std::path::PathBuf;

pub struct Built {
    pub submission: Submission,
    pub binary: PathBuf,
    pub calls_exit: bool,
    recipe: Recipe,
    /// About the file as a whole.
    notes: Vec<String>,
    /// How the build could be more like the site's.
    advice: Vec<String>,
    /// The compiler's, about the solver's own code.
    warnings: Vec<String>,
    /// Those of the crates from a registry or Git.
    foreign_folders: Vec<PathBuf>,
}

impl Builder<'_> {
    pub(super) fn finish(
        &self,
        unit: CompileUnit,
        binary: PathBuf,
        messages: &Messages,
    ) -> Result<Built> {
        let CompileUnit { mut submission, recipe, notes, advice, .. } = unit;
        let mut warnings = Vec::new();
        for warning in locate::warnings(messages, &submission.text, &self.program) {
            let Warning { place, column, diagnostic } = warning;
            warnings.push(format!("{place}:{column}: {}", diagnostic.message));
        }
        if submission.is_too_large() {
            submission.unused_imports = self.unused_imports(&submission.text, &recipe)?;
        }
        let foreign = self.provenances.iter().filter(|it| it.is_foreign);
        let foreign_folders = foreign.map(|it| shown(&it.folder).into()).collect();
        Ok(Built {
            submission,
            binary,
            calls_exit: self.program.calls_exit(),
            recipe,
            notes,
            advice,
            warnings,
            foreign_folders,
        })
    }

    fn unused_imports(&self, text: &Text, recipe: &Recipe) -> Result<Vec<String>> {
        const LINT: &str = "unused_imports";
        let mut warnings = locate::warnings(&recipe.lint(text, LINT)?, text, &self.program);
        warnings.retain(|it| locate::code_of(&it.diagnostic) == LINT);
        Ok(warnings.into_iter().map(|it| it.place).unique().collect())
    }
}

impl Built {
    /// A second binary of the same text, with debug assertions too.
    pub fn with_overflow_checks(&self) -> Option<PathBuf> {
        match self.recipe.compile(&self.submission.text, true).ok()? {
            Compiled::Binary { path, .. } => Some(path),
            Compiled::Rejected(_) => None,
        }
    }

    /// The user's own file and line for a `place` such as `submission.rs:7`, if it is in one.
    pub fn own_place(&self, place: &str) -> Option<String> {
        let (_, line) = place.rsplit_once(&format!("{FILE}:"))?;
        let origin = self.submission.text.origin(line.parse().ok()?)?;
        let is_foreign = self.foreign_folders.iter().any(|it| origin.file.starts_with(it));
        (!is_foreign).then(|| locate::place(origin))
    }

    /// For the commands after which the file is submitted.
    pub fn report_advice(&self) {
        for text in &self.advice {
            report::advice(text);
        }
    }

    pub fn report_warnings(&self) {
        for note in &self.notes {
            report::warning(note);
        }
        report::compiler_warnings(&self.warnings);
    }
}
