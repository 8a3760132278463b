//! Turns a problem into a program, as its judge would.

mod compiler;
mod editions;
pub mod locate;
mod offers;
pub mod submission;

use crate::workspace::{Problem, sites::Site};
use anyhow::{Result, anyhow, bail, ensure};
use bundler::{Keep, Program};
use compiler::{Compiler, Messages};
use judge_core::{cache::Build, platform, scratch};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use submission::{FILE, Submission};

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
}

/// A file, and how to compile it.
struct CompileUnit {
    submission: Submission,
    flags: Vec<OsString>,
    warnings: Vec<String>,
}

pub struct Built {
    pub submission: Submission,
    pub binary: PathBuf,
    /// About the file as a whole.
    pub notes: Vec<String>,
    /// The compiler's, about the solver's own code.
    pub warnings: Vec<String>,
}

impl<'a> Builder<'a> {
    pub fn new(problem: Problem<'a>, toolchain: &'a Toolchain) -> Result<Self> {
        let (site, compiler) = (problem.site()?, Compiler::find(toolchain.rustc.as_deref())?);
        Ok(Self {
            program: Program::read(crate::crates::find(problem, &site)?)?,
            problem,
            site,
            compiler,
            toolchain,
        })
    }

    /// The file that `build` gives, unless that fails to compile.
    pub fn first_choice(&self) -> Result<Submission> {
        Ok(self.draft(Keep::Reached)?.submission)
    }

    /// Puts the binary in `folder`. `debug` adds overflow checks and debug assertions.
    pub fn build(&self, debug: bool, folder: &Path) -> Result<Built> {
        let reached = self.draft(Keep::Reached)?;
        let mut errors = match self.compile(&reached, debug, folder)? {
            Ok(built) => return Ok(self.finish(reached, built)),
            Err(errors) => errors,
        };
        let differs = |whole: &CompileUnit| {
            whole.submission.text.as_str() != reached.submission.text.as_str()
                || whole.flags != reached.flags
        };
        if let Some(mut whole) = self.draft(Keep::Everything).ok().filter(differs) {
            match self.compile(&whole, debug, folder)? {
                Ok(built) => {
                    let note =
                        "the smaller file does not compile, so this one has its libraries whole";
                    whole.warnings.push(note.into());
                    return Ok(self.finish(whole, built));
                }
                // Each may have errors that are not the user's: of dropped code, or of unused code.
                Err(others) if others.len() < errors.len() => errors = others,
                Err(_) => {}
            }
        }
        let errors = reached.warnings.into_iter().chain(errors).collect::<Vec<_>>().join("\n");
        Err(anyhow!("the bundled file does not compile:\n{}", errors.trim_end()))
    }

    fn draft(&self, keep: Keep) -> Result<CompileUnit> {
        let Self { problem, site, compiler, .. } = self;
        let mut bundle = self.program.bundle(keep)?;
        let used: Vec<_> =
            site.offers().filter(|it| bundle.provided.contains(&it.library)).collect();
        let mut flags = offers::flags(&used, site, compiler, problem.workspace.target())?;
        flags.extend(site.flags.iter().map(Into::into));
        flags.extend(site.cfg.iter().map(|name| format!("--cfg={name}").into()));

        let (own, name) = (self.program.edition(), site.name.clone().unwrap_or_default());
        let edition = site.edition_for(own);
        let cache = problem.cache();
        let mut warnings =
            editions::reconcile(&mut bundle.libraries, edition, compiler, &flags, &cache)?;
        if edition != own {
            warnings.push(format!(
                "{name} has no edition {own}, so the file is built in {edition}: set that in Cargo.toml"
            ));
        }
        let chosen = self.toolchain.edition.as_deref().unwrap_or(edition.as_str());
        flags.push(format!("--edition={chosen}").into());
        let submission = Submission {
            text: bundle.text(problem.name(), edition),
            path: problem.folder().join(FILE),
            limit: site.source_limit_kib.map(|limit| (name, limit)),
        };
        Ok(CompileUnit { submission, flags, warnings })
    }

    /// The binary and the compiler's messages, or else its errors.
    fn compile(
        &self,
        CompileUnit { submission, flags, .. }: &CompileUnit,
        debug: bool,
        folder: &Path,
    ) -> Result<Result<(PathBuf, Messages), Vec<String>>> {
        let kind = if debug { "debug" } else { "submission" };
        let name = format!("{kind}{}", env::consts::EXE_SUFFIX);
        let own =
            ["-Cstrip=debuginfo", "-o", &name].into_iter().chain(self.compiler.strict_globs());
        let own = own.chain(DEBUG_FLAGS.into_iter().filter(|_| debug)).map(Into::into);
        let stack = self.problem.settings().unwrap_or_default().limits().memory;
        let stack = stack.into_iter().flat_map(platform::link_flags).map(Into::into);
        let flags: Vec<OsString> = flags.iter().cloned().chain(own).chain(stack).collect();
        let (source, compiler) = (submission.text.as_str(), &self.compiler);
        let build =
            Build::get(&self.problem.cache().join(kind), (source, compiler, &flags), |draft| {
                let (has_compiled, messages) = compiler.run(source, &flags, draft)?;
                if !has_compiled {
                    scratch::check_room(draft)?;
                    bail!(messages);
                }
                let is_made = draft.join(&name).exists();
                ensure!(
                    is_made,
                    compiler.unusable("it made no program, so it is no Rust compiler")
                );
                messages.keep(draft)?;
                Ok(Vec::new())
            });
        let build = match build.map_err(|error| error.downcast::<Messages>()) {
            Ok(build) => build,
            Err(rejection) => return Ok(Err(locate::errors(&rejection?, &submission.text))),
        };
        Ok(Ok((build.copy(&name, folder, &name)?, Messages::of(&build)?)))
    }

    fn finish(&self, draft: CompileUnit, (binary, messages): (PathBuf, Messages)) -> Built {
        let CompileUnit { submission, warnings: notes, .. } = draft;
        let warnings = locate::warnings(&messages, &submission.text, &self.program);
        Built { submission, binary, notes, warnings }
    }
}
