//! Turns a problem into a program, as its judge would.

mod compiler;
mod editions;
pub mod locate;
mod offers;
pub mod submission;
mod syntax;

use crate::workspace::Problem;
use crate::workspace::sites::Site;
use crate::{crates, report};
use anyhow::{Result, bail, ensure};
use bundler::{Keep, Program, SOLVER};
use compiler::{Compiler, Messages};
use editions::Reconciler;
use itertools::Itertools;
use judge_core::cache::Build;
use judge_core::{platform, scratch};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use submission::{FILE, SizeLimit, Submission};

const DEBUG_FLAGS: [&str; 2] = ["-Coverflow-checks=on", "-Cdebug-assertions=on"];

#[derive(clap::Args, Default)]
pub struct Toolchain {
    /// The compiler to use, such as a judge's older one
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
    compiler: Compiler,
    toolchain: &'a Toolchain,
    /// A temporary one, where the binaries are put.
    folder: PathBuf,
}

/// A file, and how to compile it.
struct CompileUnit {
    submission: Submission,
    flags: Vec<OsString>,
    notes: Vec<String>,
}

enum Compiled {
    Binary {
        path: PathBuf,
        messages: Messages,
    },
    /// With each error as the compiler draws it.
    Rejected(Vec<String>),
}

pub struct Built {
    pub submission: Submission,
    pub binary: PathBuf,
    /// About the file as a whole.
    notes: Vec<String>,
    /// The compiler's, about the solver's own code.
    warnings: Vec<String>,
}

/// Builds a problem once. The builder can build it again, in another way.
pub fn build<'a>(
    problem: Problem<'a>,
    toolchain: &'a Toolchain,
    debug: bool,
    folder: &Path,
) -> Result<(Builder<'a>, Built)> {
    let with_note = |error| submission::with_stale_note(error, problem.folder());
    let builder = Builder::new(problem, toolchain, folder).map_err(with_note)?;
    let built = builder.build(debug).map_err(with_note)?;
    Ok((builder, built))
}

impl<'a> Builder<'a> {
    pub fn new(problem: Problem<'a>, toolchain: &'a Toolchain, folder: &Path) -> Result<Self> {
        let site = problem.site()?;
        let compiler = Compiler::find(toolchain.rustc.as_deref())?;
        let crates = crates::find(problem, &site)?;
        let edition = crates[SOLVER].edition;
        let program = Program::read(crates)
            .map_err(|error| syntax::explain(error, &compiler, edition, folder))?;
        Ok(Self { problem, site, program, compiler, toolchain, folder: folder.into() })
    }

    /// The file that `build` gives, unless that fails to compile.
    pub fn first_choice(&self) -> Result<Submission> {
        Ok(self.unit(Keep::Reached)?.submission)
    }

    /// `debug` adds overflow checks and debug assertions.
    pub fn build(&self, debug: bool) -> Result<Built> {
        let reached = self.unit(Keep::Reached)?;
        let mut errors = match self.compile(&reached, debug)? {
            Compiled::Binary { path, messages } => return Ok(self.finish(reached, path, &messages)),
            Compiled::Rejected(errors) => errors,
        };
        // The bundler may have dropped something that is needed.
        match self.unit(Keep::Everything) {
            Ok(whole) if whole.is_same_as(&reached) => {}
            Ok(mut whole) => match self.compile(&whole, debug)? {
                Compiled::Binary { path, messages } => {
                    let note =
                        "the smaller file does not compile, so this one has its libraries whole";
                    whole.notes.push(note.into());
                    return Ok(self.finish(whole, path, &messages));
                }
                // Each may have errors that are not the user's: of dropped code, or of unused code.
                Compiled::Rejected(others) if others.len() < errors.len() => errors = others,
                Compiled::Rejected(_) => {}
            },
            Err(error) => {
                errors.push(format!("note: this was left out, and may be needed: {error:#}"))
            }
        }
        let report = reached.notes.iter().chain(&errors).join("\n");
        bail!("the bundled file does not compile:\n{}", report.trim_end())
    }

    fn unit(&self, keep: Keep) -> Result<CompileUnit> {
        let Self { problem, site, compiler, .. } = self;
        let mut bundle = self.program.bundle(keep)?;
        let used = site.offers().filter(|it| bundle.provided.contains(&it.library)).collect_vec();
        let mut flags = offers::flags(&used, site, compiler, problem.workspace.target())?;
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
        let chosen = self.toolchain.edition.as_deref().unwrap_or(edition.as_str());
        flags.push(format!("--edition={chosen}").into());
        let submission = Submission {
            text: bundle.text(problem.name(), edition),
            path: problem.folder().join(FILE),
            limit: site.source_limit_kib.map(|kib| SizeLimit { site: site_name, kib }),
        };
        Ok(CompileUnit { submission, flags, notes })
    }

    fn compile(&self, unit: &CompileUnit, debug: bool) -> Result<Compiled> {
        let kind = if debug { "debug" } else { "submission" };
        let name = format!("{kind}{}", env::consts::EXE_SUFFIX);
        let mut flags = unit.flags.clone();
        flags.extend(["-Cstrip=debuginfo", "-o", &name].map(Into::into));
        flags.extend(self.compiler.strict_globs().map(Into::into));
        if debug {
            flags.extend(DEBUG_FLAGS.map(Into::into));
        }
        if let Some(stack) = self.problem.settings().unwrap_or_default().limits().memory {
            flags.extend(platform::link_flags(stack).into_iter().map(Into::into));
        }

        let source = unit.submission.text.as_str();
        let make = |draft: &Path| {
            let (has_compiled, messages) = self.compiler.run(source, &flags, draft)?;
            if !has_compiled {
                scratch::check_room(draft)?;
                // As an error, it keeps the cache from storing this build.
                bail!(messages);
            }
            let complaint = "it made no program, so it is no Rust compiler";
            ensure!(draft.join(&name).exists(), self.compiler.unusable(complaint));
            messages.keep(draft)?;
            Ok(Vec::new())
        };
        let slot = self.problem.cache().join(kind);
        match Build::get(&slot, (source, &self.compiler, &flags), make) {
            Ok(build) => {
                let path = build.copy(&name, &self.folder, &name)?;
                Ok(Compiled::Binary { path, messages: Messages::of(&build)? })
            }
            Err(error) => {
                let messages: Messages = error.downcast()?;
                Ok(Compiled::Rejected(locate::errors(&messages, &unit.submission.text)))
            }
        }
    }

    fn finish(&self, unit: CompileUnit, binary: PathBuf, messages: &Messages) -> Built {
        let warnings = locate::warnings(messages, &unit.submission.text, &self.program);
        Built { submission: unit.submission, binary, notes: unit.notes, warnings }
    }
}

impl Built {
    pub fn report_warnings(&self) {
        for note in &self.notes {
            report::warning(note);
        }
        report::compiler_warnings(&self.warnings);
    }
}

impl CompileUnit {
    fn is_same_as(&self, other: &Self) -> bool {
        self.submission.text.as_str() == other.submission.text.as_str() && self.flags == other.flags
    }
}
