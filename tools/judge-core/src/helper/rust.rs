//! Compiles a program that is one `.rs` file, with its modules.

use super::dependencies::Manifests;
use super::{HelperBuilder, MEMORY, compile};
use crate::cache::Inputs;
use crate::platform;
use crate::run::Launch;
use crate::tool::Tool;
use anyhow::Result;
use std::fs;
use std::path::Path;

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
            let own = Inputs::listed_in(&draft.join("program.d"));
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
                read = Inputs::listed_in(&draft.join("shared_io.d"))?;
                program.arg("--extern=shared_io=libshared_io.rlib");
            }
            compile(&mut program)?;
            let own = Inputs::listed_in(&draft.join("program.d"))?;
            Ok(Inputs { files: [own.files, read.files].concat(), ..own })
        })
    }
}

/// Warnings would push the errors out of the report. Only Windows needs to be told of the stack.
pub(super) fn flags() -> Vec<String> {
    let stack = platform::link_flag(MEMORY).filter(|_| cfg!(windows));
    stack.into_iter().chain(["-Awarnings".into()]).collect()
}

/// Whether a path in `text` may start with `name`, or an import be of just that.
pub(super) fn names(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(start, _)| {
        let before = &text[..start];
        let after = text[start + name.len()..].trim_start();
        let is_import = ["use", "crate"].iter().any(|word| before.trim_end().ends_with(word));
        let is_inside = before.ends_with(|it: char| it == '_' || it.is_alphanumeric());
        let ends_word = after.starts_with(';') || after.starts_with("as ");
        !is_inside && (after.starts_with("::") || (is_import && ends_word))
    })
}
