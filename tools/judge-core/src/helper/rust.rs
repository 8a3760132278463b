//! Compiles a program that is one `.rs` file, with its modules.

use super::{HelperBuilder, MEMORY, Rejection, compile, files_read};
use crate::platform;
use crate::run::Launch;
use crate::settings::{item_at, read_manifest};
use crate::tool::Tool;
use anyhow::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// The compiler's codes for a path that starts at no known crate.
const UNKNOWN_CRATE: [&str; 3] = ["[E0432]", "[E0433]", "[E0463]"];

impl HelperBuilder<'_> {
    pub(super) fn rust(&self, role: &str, source: &Path) -> Result<Launch> {
        let compiler = Tool::rustc(None)?;
        let reader = self.shared_io().join("src").join("lib.rs");
        self.cached(role, (&compiler, source, &reader, self.home), |draft, name| {
            match with_rustc(&compiler, source, &reader, draft) {
                Err(error) if may_lack_a_crate(&error) => {
                    let own_files = sources_seen(source, draft);
                    self.with_cargo(&compiler, source, &own_files, &draft.join(name))
                }
                built => built,
            }
        })
    }

    /// The reader's folder.
    pub(super) fn shared_io(&self) -> PathBuf {
        let manifest = read_manifest(&self.workspace.join("Cargo.toml")).unwrap_or_default();
        let path = item_at(&manifest, &["workspace", "dependencies", "shared-io", "path"]);
        let path = path.and_then(|path| path.as_str()).unwrap_or("shared-io");
        self.workspace.join(path)
    }
}

/// A lone file does not say which edition it is in. An error is that of the first.
pub(super) fn in_either_edition<T>(compile_in: impl Fn(&str) -> Result<T>) -> Result<T> {
    match compile_in("2021") {
        Err(error) if error.is::<Rejection>() => compile_in("2024").map_err(|_| error),
        built => built,
    }
}

/// For a program on std and the reader, which needs no Cargo. Gives the files that were read.
fn with_rustc(compiler: &Tool, source: &Path, reader: &Path, draft: &Path) -> Result<Vec<PathBuf>> {
    let rustc = |name: &str, edition: &str, file: &Path| {
        let mut command = compiler.command(draft);
        command.args(["-O", "-Awarnings", "-Cstrip=debuginfo", "--emit=link,dep-info"]);
        command.args(["--crate-name", name, "--edition", edition]).arg(file);
        command
    };
    let mut flags = Vec::from_iter(platform::link_flag(MEMORY).filter(|_| cfg!(windows)));
    let compile_in =
        |edition: &str, flags: &[String]| compile(rustc("program", edition, source).args(flags));
    // The reader takes longer to compile than most programs, which do not use it.
    if !fs::read_to_string(source).is_ok_and(|text| text.contains("shared_io")) {
        match in_either_edition(|edition| compile_in(edition, &flags)) {
            Ok(_) => return files_read(&draft.join("program.d")),
            Err(_) if text_of(&sources_seen(source, draft)).contains("shared_io") => {}
            Err(error) => return Err(error),
        }
    }
    let mut read = Vec::new();
    if reader.exists() {
        compile(rustc("shared_io", "2021", reader).arg("--crate-type=lib"))?;
        read = files_read(&draft.join("shared_io.d"))?;
        flags.push("--extern=shared_io=libshared_io.rlib".into());
    }
    in_either_edition(|edition| compile_in(edition, &flags))?;
    read.extend(files_read(&draft.join("program.d"))?);
    Ok(read)
}

fn may_lack_a_crate(error: &Error) -> bool {
    error
        .downcast_ref()
        .is_some_and(|Rejection(text)| UNKNOWN_CRATE.iter().any(|it| text.contains(it)))
}

/// The program and its modules, which even a failed build lists.
fn sources_seen(source: &Path, draft: &Path) -> Vec<PathBuf> {
    files_read(&draft.join("program.d")).unwrap_or_else(|_| vec![source.into()])
}

pub(super) fn text_of(files: &[PathBuf]) -> String {
    files.iter().flat_map(fs::read_to_string).collect()
}
