//! Compiles a submission, or takes its binary from the cache.

use super::compiler::{Compiler, Messages};
use crate::workspace::Problem;
use anyhow::{Result, bail, ensure};
use bundler::Text;
use judge_core::cache::Build;
use judge_core::platform;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The last two give a backtrace its lines.
const DEBUG_FLAGS: [&str; 4] =
    ["-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cdebuginfo=1", "-Cstrip=none"];

/// All that it takes to compile one problem's text.
pub struct Recipe {
    compiler: Compiler,
    flags: Vec<OsString>,
    cache: PathBuf,
    /// A temporary one, where the binaries are put.
    folder: PathBuf,
}

pub enum Compiled {
    Binary { path: PathBuf, messages: Messages },
    Rejected(Messages),
}

impl Recipe {
    /// `flags` are the site's.
    pub fn new(
        problem: Problem,
        compiler: &Compiler,
        mut flags: Vec<OsString>,
        stack: u64,
        folder: &Path,
    ) -> Self {
        flags.push("-Cstrip=debuginfo".into());
        flags.extend(compiler.strict_globs().map(Into::into));
        flags.extend(platform::link_flags(stack).into_iter().map(Into::into));
        Self { compiler: compiler.clone(), flags, cache: problem.cache(), folder: folder.into() }
    }

    pub fn has_same_flags(&self, other: &Self) -> bool {
        self.flags == other.flags
    }

    /// What the compiler says with the lint `name` on, even where the code allows it.
    pub fn lint(&self, text: &Text, name: &str) -> Result<Messages> {
        let mut flags = self.flags.clone();
        flags.extend(["--emit=metadata", "--force-warn", name].map(Into::into));
        let (_, messages) = self.compiler.run(text.as_str(), &flags, &self.folder)?;
        Ok(messages)
    }

    /// `debug` adds overflow checks and debug assertions.
    pub fn compile(&self, text: &Text, debug: bool) -> Result<Compiled> {
        let kind = if debug { "debug" } else { "submission" };
        let name = format!("{kind}{}", env::consts::EXE_SUFFIX);
        let mut flags = self.flags.clone();
        flags.extend(["-o", &name].map(Into::into));
        if debug {
            flags.extend(DEBUG_FLAGS.map(Into::into));
        }

        let source = text.as_str();
        let make = |draft: &Path| {
            // The lines in a backtrace then name the file as a panic does.
            let remap = format!("--remap-path-prefix={}=", draft.canonicalize()?.display());
            let flags = [&flags[..], &[remap.into()]].concat();
            let (has_compiled, messages) = self.compiler.run(source, &flags, draft)?;
            if !has_compiled {
                // As an error, it keeps the cache from storing this build.
                bail!(messages);
            }
            let complaint = "it made no program, so it is no Rust compiler";
            ensure!(draft.join(&name).exists(), self.compiler.unusable(complaint));
            messages.keep(draft)?;
            Ok(Vec::new())
        };
        match Build::get(&self.cache.join(kind), (source, &self.compiler, &flags), make) {
            Ok(build) => {
                let path = build.copy(&name, &self.folder, &name)?;
                Ok(Compiled::Binary { path, messages: Messages::of(&build)? })
            }
            Err(error) => Ok(Compiled::Rejected(error.downcast()?)),
        }
    }
}
