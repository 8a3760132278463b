//! Turns a `.rs`, `.cpp` or `.py` file, or an executable, into a command: a checker, an
//! interactor, a generator or a brute force.

mod dep_info;
mod dependencies;
mod path_crates;
mod rust;

use crate::cache::{Build, Inputs};
use crate::excerpt::{lines, printable};
use crate::files::shown;
use crate::limits::{Limits, MB};
use crate::run::Launch;
use crate::tool::Tool;
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use itertools::Itertools;
use std::env;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub(crate) const MEMORY: u64 = 4096 * MB;
const ERROR_LINES: usize = 12;
/// The workspace's folder for C++ headers, such as `testlib.h`.
const INCLUDE: &str = "include";

/// Generous limits, which only stop a program that has run away.
pub fn limits(time: Duration) -> Limits {
    Limits::new(time, Some(MEMORY))
}

pub struct HelperBuilder<'a> {
    pub workspace: &'a Path,
    /// The folder of the problem's crate.
    pub home: &'a Path,
    /// Cargo's target folder.
    pub target: &'a Path,
    /// The problem's own part of the cache.
    pub cache: PathBuf,
    /// Where the programs are put to run from.
    pub folder: &'a Path,
}

impl HelperBuilder<'_> {
    /// `role` names it in messages and in the cache.
    pub fn prepare(&self, role: &str, source: &Path) -> Result<Launch> {
        self.launch(role, source).with_context(|| format!("the {role} {}", source.display()))
    }

    fn launch(&self, role: &str, source: &Path) -> Result<Launch> {
        ensure!(source.is_file(), "there is no such file");
        let source = std::path::absolute(source)?;
        match source.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => self.rust(role, &source),
            Some("cpp" | "cc") => self.cpp(role, &source),
            Some("py") => {
                let python = Tool::python()?;
                // -B leaves no __pycache__ beside the user's files.
                Ok(Launch::new(python.program).with(python.flags).with(["-B"]).with([source]))
            }
            _ => Ok(Launch::new(source)),
        }
    }

    fn cpp(&self, role: &str, source: &Path) -> Result<Launch> {
        let compiler = Tool::cpp()?;
        let include = self.workspace.join(INCLUDE);
        self.cached(role, (&compiler, source, &include), |draft, program| {
            let mut command = compiler.command(draft);
            if !compiler.flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"-std=")) {
                command.arg("-std=gnu++17");
            }
            command.args(["-O2", "-MD", "-MF", "program.d", "-o", program]);
            command.arg("-I").args(source.parent());
            if include.is_dir() {
                command.arg("-I").arg(&include);
            }
            compile(command.arg(source)).map_err(|error| with_header_hint(error, &include))?;
            let mut read = dep_info::read(&draft.join("program.d"))?;
            // A header that is later put beside the source outranks the shared one.
            for file in read.files.clone() {
                if let Ok(header) = file.strip_prefix(&include) {
                    read.files.push(source.with_file_name(header));
                }
            }
            Ok(read)
        })
    }

    /// `make` is given a folder, and the name that the program must have there.
    fn cached(
        &self,
        role: &str,
        key: impl Hash,
        make: impl FnOnce(&Path, &str) -> Result<Inputs>,
    ) -> Result<Launch> {
        let name = format!("program{}", env::consts::EXE_SUFFIX);
        let kind = role.replace(' ', "-");
        let build = Build::get(&self.cache.join(&kind), key, |draft| {
            let read = make(draft, &name)?;
            ensure!(draft.join(&name).exists(), "the compiler made no program");
            Ok(read)
        })?;
        let copy = build.copy(&name, self.folder, &format!("{kind}-{name}"))?;
        Ok(Launch::new(copy))
    }
}

/// Gives what it printed on stdout.
fn compile(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    let status = output.status;
    if status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let was_killed = status.code().is_none() || complaint.trim().is_empty();
    ensure!(!was_killed, "`{}` failed, with {status}", command.get_program().display());
    // Each line is whole, since its cause comes after a path that may be long.
    let mut first_lines = lines(complaint.as_bytes()).take(ERROR_LINES).map(printable);
    bail!("it does not compile:\n{}", first_lines.join("\n"))
}

fn with_header_hint(error: Error, include: &Path) -> Error {
    // GCC and Clang both call a missing header fatal, and quote the line.
    let text = error.to_string();
    if !(text.contains("fatal error") && text.contains("include")) {
        return error;
    }
    anyhow!(
        "{text}\nhint: put the header beside it, or in {}, which all problems share",
        shown(&include.join(""))
    )
}
