//! Compiles a submission, or takes its binary from the cache.

use super::compiler::{Compiler, Messages};
use super::{Builder, locate};
use anyhow::{Result, bail, ensure};
use bundler::{Edition, Text};
use judge_core::cache::Build;
use judge_core::platform;
use std::env;
use std::path::{Path, PathBuf};

/// The last two give a backtrace its lines.
const DEBUG_FLAGS: [&str; 4] =
    ["-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cdebuginfo=1", "-Cstrip=none"];

/// All that it takes to compile one problem's text.
pub struct Recipe {
    pub compiler: Compiler,
    pub flags: Vec<String>,
    /// The crate's own.
    pub edition: Edition,
    pub cache: PathBuf,
    /// A temporary one, where the binaries are put.
    folder: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    pub edition: Edition,
    /// It has overflow checks and debug assertions.
    pub debug: bool,
}

pub enum Compiled {
    Binary {
        path: PathBuf,
        messages: Messages,
    },
    /// With each error as the compiler draws it.
    Rejected(Vec<String>),
}

impl Recipe {
    /// `flags` are the site's.
    pub(super) fn new(builder: &Builder, mut flags: Vec<String>) -> Self {
        let Builder { problem, settings, site, compiler, edition, folder, .. } = builder;
        flags.push("-Cstrip=debuginfo".into());
        if !site.name.is_empty() {
            // A judge's Rust is stable, and the one here may not be.
            flags.push("-Funstable_features".into());
        }
        flags.extend(compiler.strict_globs().map(Into::into));
        flags.extend(site.limits(settings).stack.and_then(platform::link_flag));
        let cache = problem.cache();
        Self { compiler: compiler.clone(), flags, edition: *edition, cache, folder: folder.into() }
    }

    pub fn compile(&self, text: &Text, Variant { edition, debug }: Variant) -> Result<Compiled> {
        let kind = format!("{}-{edition}", if debug { "debug" } else { "submission" });
        let name = format!("{kind}{}", env::consts::EXE_SUFFIX);
        let mut flags = self.flags.clone();
        flags.extend([format!("--edition={edition}"), "-o".into(), name.clone()]);
        if debug {
            flags.extend(DEBUG_FLAGS.map(Into::into));
        }

        let source = text.as_str();
        let make = |draft: &Path| {
            // The lines in a backtrace then name the file as a panic does.
            let remap = format!("--remap-path-prefix={}=", draft.canonicalize()?.display());
            let messages = self.compiler.run(source, &[&flags[..], &[remap]].concat(), draft)?;
            if messages.has_errors() {
                // As an error, it keeps the cache from storing this build.
                bail!(messages);
            }
            let complaint = "it made no program, so it is no Rust compiler";
            ensure!(draft.join(&name).exists(), self.compiler.unusable(complaint));
            messages.keep(draft)
        };
        match Build::get(&self.cache.join(kind), (source, &self.compiler, &flags), make) {
            Ok(build) => {
                let path = build.copy(&name, &self.folder, &name)?;
                Ok(Compiled::Binary { path, messages: Messages::of(&build)? })
            }
            Err(error) => Ok(Compiled::Rejected(locate::errors(&error.downcast()?, text))),
        }
    }
}
