//! Compiles a program that is one `.rs` file, with its modules.

use super::{HelperBuilder, MEMORY, compile, files_read};
use crate::platform;
use crate::run::Launch;
use crate::settings::{item_at, read_manifest};
use crate::tool::Tool;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

impl HelperBuilder<'_> {
    pub(super) fn rust(&self, role: &str, source: &Path) -> Result<Launch> {
        let compiler = Tool::rustc(None)?;
        let reader = self.shared_io();
        self.cached(role, (&compiler, source, &reader), |draft, _| {
            let rustc = |name: &str, edition: &str, file: &Path| {
                let mut command = compiler.command(draft);
                command.args(["-O", "-Awarnings", "-Cstrip=debuginfo", "--emit=link,dep-info"]);
                command.args(["--crate-name", name, "--edition", edition]).arg(file);
                command
            };
            let mut flags = platform::link_flags(MEMORY);
            let compile_in =
                |edition, flags: &[String]| compile(rustc("program", edition, source).args(flags));
            // The reader takes longer to compile than most programs, which do not use it.
            let names_reader =
                fs::read_to_string(source).is_ok_and(|text| text.contains("shared_io"));
            if !names_reader && compile_in("2021", &flags).is_ok() {
                return files_read(&draft.join("program.d"));
            }
            let mut read = Vec::new();
            if reader.exists() {
                compile(rustc("shared_io", "2021", &reader).arg("--crate-type=lib"))?;
                read = files_read(&draft.join("shared_io.d"))?;
                flags.push("--extern=shared_io=libshared_io.rlib".into());
            }
            // A lone file does not say which edition it is in.
            if let Err(error) = compile_in("2021", &flags)
                && compile_in("2024", &flags).is_err()
            {
                return Err(error);
            }
            read.extend(files_read(&draft.join("program.d"))?);
            Ok(read)
        })
    }

    /// The reader's root file.
    fn shared_io(&self) -> PathBuf {
        let manifest = read_manifest(&self.workspace.join("Cargo.toml")).unwrap_or_default();
        let path = item_at(&manifest, &["workspace", "dependencies", "shared-io", "path"]);
        let path = path.and_then(|path| path.as_str()).unwrap_or("shared-io");
        self.workspace.join(path).join("src").join("lib.rs")
    }
}
