//! Turns a problem into a program, as its judge would.

mod binary;
mod compiler;
mod editions;
pub mod locate;
pub mod parallel;
mod site_crates;
mod site_rust;
pub mod submission;
mod syntax;

use crate::crates::provenance::{self, Provenance};
use crate::rejected::{Rejected, is_rejection};
use crate::snapshot::Snapshot;
use crate::workspace::Problem;
use crate::workspace::sites::{self, Os, Site};
use crate::{crates, freshness, report};
use anyhow::{Result, bail};
use binary::{Compiled, Recipe};
use bundler::{Bundle, Keep, Program, SOLVER, Text, Unbundlable, UnixOnly};
use compiler::{Compiler, Messages};
use editions::Reconciler;
use itertools::Itertools;
use judge_core::files::shown;
use locate::Warning;
use site_rust::{Choice, Fit};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use submission::{FILE, SizeLimit, Submission};

#[derive(clap::Args, Default)]
pub struct Toolchain {
    /// The compiler to use [default: the site's version if rustup has it, or else Cargo's]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The edition to compile in [default: the crate's own]
    #[arg(long, value_parser = ["2018", "2021", "2024"])]
    edition: Option<String>,
}

pub struct Builder<'a> {
    problem: Problem<'a>,
    site: Site,
    program: Program,
    provenances: Vec<Provenance>,
    sites_file: Snapshot,
    compiler: Compiler,
    fit: Fit,
    toolchain: &'a Toolchain,
    /// A temporary one, where the binaries are put.
    folder: PathBuf,
}

/// A file, and how to compile it.
struct CompileUnit {
    submission: Submission,
    recipe: Recipe,
    notes: Vec<String>,
    advice: Vec<String>,
    /// For when it does not compile.
    hints: Vec<String>,
}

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

/// `debug` adds overflow checks and debug assertions. The binary is put in `folder`.
pub fn build(problem: Problem, toolchain: &Toolchain, debug: bool, folder: &Path) -> Result<Built> {
    let built = Builder::new(problem, toolchain, folder).and_then(|builder| builder.build(debug));
    let file = problem.folder().join(FILE);
    match &built {
        Ok(built) if built.submission.is_saved() => freshness::settle(&file),
        Ok(_) => freshness::mark_stale(&file),
        Err(error) if is_rejection(error) => freshness::mark_stale(&file),
        Err(_) => {}
    }
    built
}

impl<'a> Builder<'a> {
    pub fn new(problem: Problem<'a>, toolchain: &'a Toolchain, folder: &Path) -> Result<Self> {
        let start = SystemTime::now();
        let site = problem.site()?;
        let sites_file = Snapshot::since(start, &problem.workspace.root().join(sites::FILE));
        let Choice { compiler, fit } = site_rust::choose(toolchain.rustc.as_deref(), &site)?;
        let (crates, provenances) = crates::find(problem, &site)?;
        let edition = crates[SOLVER].edition;
        let program = Program::read(crates)
            .map_err(|error| syntax::explain(error, &compiler, edition, folder))?;
        Ok(Self {
            problem,
            site,
            program,
            provenances,
            sites_file,
            compiler,
            fit,
            toolchain,
            folder: folder.into(),
        })
    }

    /// The file that `build` gives, unless that fails to compile.
    pub fn first_choice(&self) -> Result<Submission> {
        Ok(self.unit(Keep::Reached)?.submission)
    }

    /// `debug` adds overflow checks and debug assertions.
    pub fn build(&self, debug: bool) -> Result<Built> {
        let reached = self.unit(Keep::Reached)?;
        let messages = match reached.compile(debug)? {
            Compiled::Binary { path, messages } => return self.finish(reached, path, &messages),
            Compiled::Rejected(messages) => messages,
        };
        let text = &reached.submission.text;
        let mut errors = locate::errors(&messages, text);
        if let Some(file) = locate::file_lacking_a_name(&messages, text)
            && let Some(left_out) = self.program.left_out_of(file)
        {
            let cause = provenance::explain(left_out.into(), &self.provenances);
            bail!(Rejected(format!(
                "{cause}\nWithout it, the file does not compile:\n{}",
                errors.join("\n").trim_end()
            )));
        }
        // The bundler may have dropped something that is needed.
        match self.unit(Keep::Everything) {
            Ok(whole) if whole.is_same_as(&reached) => {}
            Ok(mut whole) => match whole.compile(debug)? {
                Compiled::Binary { path, messages } => {
                    let note =
                        "the smaller file does not compile, so this one has its libraries whole";
                    whole.notes.push(note.into());
                    return self.finish(whole, path, &messages);
                }
                // Each may have errors that are not the user's: of dropped code, or of unused code.
                Compiled::Rejected(messages) => {
                    let others = locate::errors(&messages, &whole.submission.text);
                    if others.len() < errors.len() {
                        errors = others;
                    }
                }
            },
            Err(error) if is_rejection(&error) || error.is::<Unbundlable>() => {
                errors.push(format!("note: this was left out, and may be needed: {error:#}"))
            }
            Err(error) => return Err(error),
        }
        let report = reached.notes.iter().chain(&errors).chain(&reached.hints).join("\n");
        let compiler = match &self.fit {
            Fit::Sites(name) => format!(" with {name}"),
            Fit::Newer(_) | Fit::Other => String::new(),
        };
        let report = report.trim_end();
        bail!(Rejected(format!("the bundled file does not compile{compiler}:\n{report}")))
    }

    fn unit(&self, keep: Keep) -> Result<CompileUnit> {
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

    fn finish(&self, unit: CompileUnit, binary: PathBuf, messages: &Messages) -> Result<Built> {
        let CompileUnit { mut submission, recipe, notes, advice, .. } = unit;
        let mut warnings = Vec::new();
        for warning in locate::warnings(messages, &submission.text, &self.program) {
            let Warning { place, column, diagnostic } = warning;
            warnings.push(format!("{place}:{column}: {}", diagnostic.message));
        }
        if submission.check_size().is_err() {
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

impl CompileUnit {
    fn compile(&self, debug: bool) -> Result<Compiled> {
        self.recipe.compile(&self.submission.text, debug)
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.submission.text.as_str() == other.submission.text.as_str()
            && self.recipe.has_same_flags(&other.recipe)
    }
}
