//! Compiles a program that is one `.rs` file, with its modules.

use super::dependencies::{Manifests, names};
use super::path_crates::PathCrates;
use super::{HelperBuilder, MEMORY, compile, dep_info};
use crate::cache::Inputs;
use crate::cargo::{self, ScratchPackage};
use crate::platform;
use crate::run::Launch;
use crate::tool::Tool;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

impl HelperBuilder<'_> {
    /// It is built in its problem's edition, and by Cargo only if it names a dependency.
    pub(super) fn rust(&self, role: &str, source: &Path) -> Result<Launch> {
        let compiler = Tool::rustc(None)?;
        let manifests = Manifests::read(self.home, self.workspace)?;
        let edition = manifests.edition();
        self.cached(role, (&compiler, source, manifests.text()?), |draft, name| {
            let rustc = |name: &str, edition: &str, file: &Path, emit: &str| {
                let mut command = compiler.command(draft);
                command.args(["-O", "-Cstrip=debuginfo", "--emit", emit]).args(flags());
                command.args(["--crate-name", name, "--edition", edition]).arg(file);
                command
            };
            // This lists its modules, even if it fails for want of a crate.
            let listing = compile(&mut rustc("program", edition, source, "dep-info"));
            let own = dep_info::read(&draft.join("program.d"));
            let own = own.map_err(|error| listing.err().unwrap_or(error))?;
            let text: String = own.files.iter().flat_map(fs::read_to_string).collect();
            if manifests.libraries().iter().any(|name| name != "shared_io" && names(&text, name)) {
                return self.with_cargo(&compiler, &manifests, own, &text, &draft.join(name));
            }

            let mut program = rustc("program", edition, source, "link,dep-info");
            let mut read = Inputs::default();
            // The reader takes longer to compile than most programs, which do not use it.
            if names(&text, "shared_io") {
                let reader = manifests.shared_io().join("src").join("lib.rs");
                let mut library = rustc("shared_io", "2021", &reader, "link,dep-info");
                compile(library.arg("--crate-type=lib"))?;
                read = dep_info::read(&draft.join("shared_io.d"))?;
                program.arg("--extern=shared_io=libshared_io.rlib");
            }
            compile(&mut program)?;
            let own = dep_info::read(&draft.join("program.d"))?;
            Ok(Inputs { files: [own.files, read.files].concat(), ..own })
        })
    }

    /// Builds `program`. `own` are its source and then its modules, and `text` is what they hold.
    fn with_cargo(
        &self,
        rustc: &Tool,
        manifests: &Manifests,
        own: Inputs,
        text: &str,
        program: &Path,
    ) -> Result<Inputs> {
        let folder = self.target.join("judge").join("programs");
        let package = ScratchPackage::open(folder, self.workspace, cargo::program(), rustc)?;
        let lockfile = self.workspace.join("Cargo.lock");
        if lockfile.exists() {
            package.write("Cargo.lock", fs::read(&lockfile)?)?;
        }
        package.write("Cargo.toml", manifests.for_program(&own.files[0], text)?.to_string())?;
        let libraries = PathCrates::clean_stale(&package)?;
        let messages = compile(&mut package.build(&flags()))?;
        let built = cargo::artifacts(&messages).into_iter().find_map(|it| it.executable);
        let built = PathBuf::from(built.context("Cargo built no program")?);
        fs::copy(&built, program)?;

        let mut read = dep_info::read(&built.with_extension("d"))?;
        // Cargo's list leaves out variables, which only Cargo can then tell have changed.
        let mut texts = read.files.iter().flat_map(fs::read_to_string);
        let reads_variable = texts.any(|text| text.contains("env!"));
        read.files.retain(|file| !own.files.contains(file));
        libraries.stamp(&mut read)?;
        read.is_partial |= reads_variable;
        read.files.extend(own.files);
        read.files.extend(libraries.manifests());
        read.files.push(lockfile);
        Ok(read)
    }
}

/// Warnings would push the errors out of the report. Only Windows needs to be told of the stack.
fn flags() -> Vec<String> {
    let stack = platform::link_flag(MEMORY).filter(|_| cfg!(windows));
    stack.into_iter().chain(["-Awarnings".into()]).collect()
}
