//! How a problem's site compiles a file.

use super::compiler::{Compiler, Messages};
use super::{Options, site_crates};
use crate::workspace::sites::{Site, SiteCrate};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, ensure};
use bundler::{Bundle, Edition, Text};
use judge_core::cache::Build;
use judge_core::limits::Limits;
use judge_core::platform;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

/// The last two give a backtrace its lines.
const DEBUG_FLAGS: [&str; 4] =
    ["-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cdebuginfo=1", "-Cstrip=none"];

#[derive(Clone)]
pub struct Recipe {
    pub site: Site,
    pub compiler: Compiler,
    pub flags: Vec<String>,
    /// The one that the site builds the file in, which `options` may override.
    pub edition: Edition,
    /// The site's crates that the file uses.
    pub crates: Vec<SiteCrate>,
    /// The problem's limits, with the site's cap on the stack.
    pub limits: Limits,
    /// The command's `--debug`, `--edition` and the like.
    pub options: Options,
    pub cache: PathBuf,
    /// A temporary folder, where the binaries are put.
    folder: PathBuf,
}

impl Recipe {
    pub fn new(
        problem: Problem,
        compiler: Compiler,
        solvers_edition: Edition,
        options: &Options,
        folder: &Path,
    ) -> Result<Self> {
        let (settings, site) = problem.settings()?;
        let limits = site.limits(settings);
        let mut flags = site.flags();
        flags.push("-Cstrip=debuginfo".into());
        if site.name.is_some() {
            // A judge's Rust is stable, and the one here may not be.
            flags.push("-Funstable_features".into());
        }
        flags.extend(compiler.strict_globs().map(Into::into));
        flags.extend(limits.stack.and_then(platform::link_flag));
        Ok(Self {
            site: site.clone(),
            compiler,
            flags,
            edition: site.file_edition(solvers_edition),
            crates: Vec::new(),
            limits,
            options: options.clone(),
            cache: problem.cache(),
            folder: folder.into(),
        })
    }

    /// Has Cargo build the site's crates that `bundle` uses.
    pub fn with_site_crates(&self, bundle: &Bundle, workspace: &Workspace) -> Result<Self> {
        let Self { site, compiler, flags, .. } = self;
        let crates =
            Vec::from_iter(site.offers().filter(|it| bundle.site_crates.contains(&it.library)));
        let flags =
            [site_crates::flags(&crates, site, compiler, workspace)?, flags.clone()].concat();
        Ok(Self { crates, flags, ..self.clone() })
    }

    pub fn with_options(&self, options: Options) -> Self {
        Self { options, ..self.clone() }
    }

    /// Unless what the compiler said has errors, the program is then at `binary`.
    pub fn compile(&self, text: &Text) -> Result<Messages> {
        let name = self.kind() + EXE_SUFFIX;
        let mut flags = self.flags.clone();
        flags.extend([format!("--edition={}", self.chosen_edition()), "-o".into(), name.clone()]);
        if self.options.debug {
            flags.extend(DEBUG_FLAGS.map(Into::into));
        }

        let key = (text.as_str(), &self.compiler, &flags);
        let build = Build::lock(&self.cache.join(self.kind()))?;
        if !build.is_current(&key) {
            let draft = build.new_draft()?;
            // The lines in a backtrace then name the file as a panic does.
            let remap = format!("--remap-path-prefix={}=", draft.path().canonicalize()?.display());
            let flags = [&flags[..], &[remap]].concat();
            let messages = self.compiler.run(text.as_str(), &flags, draft.path())?;
            if messages.has_errors() {
                return Ok(messages);
            }
            let complaint = "it made no program, so it is not a Rust compiler";
            ensure!(draft.path().join(&name).exists(), self.compiler.unusable(complaint));
            let inputs = messages.keep(draft.path())?;
            build.replace_with(&draft, &key, &inputs)?;
        }
        build.copy(&name, &self.folder, &name)?;
        Messages::of(&build)
    }

    /// What the compiler says of `source`, with no program made. `name` names that in the cache.
    pub fn check(&self, source: &str, edition: Edition, name: &str) -> Result<Messages> {
        self.compiler.check(source, edition, &self.flags, &self.cache.join(name))
    }

    pub fn binary(&self) -> PathBuf {
        self.folder.join(self.kind() + EXE_SUFFIX)
    }

    /// Whether the command's options leave the profile and the edition as they are on the site.
    pub fn builds_as_site(&self) -> bool {
        !self.options.debug && self.chosen_edition() == self.edition
    }

    fn kind(&self) -> String {
        let profile = if self.options.debug { "debug" } else { "submission" };
        format!("{profile}-{}", self.chosen_edition())
    }

    fn chosen_edition(&self) -> Edition {
        self.options.edition.as_deref().and_then(Edition::parse).unwrap_or(self.edition)
    }
}
