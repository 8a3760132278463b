//! Turns a `.rs`, `.cpp` or `.py` file, or an executable, into a command: a checker, an
//! interactor, a generator or a brute force.

use crate::excerpt::head;
use crate::limits::{Limits, MB};
use crate::run::Launch;
use crate::settings::read_manifest;
use crate::{cache::Build, platform};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, time::Duration};

const MEMORY: u64 = 4096 * MB;

/// Generous limits, which only stop a program that has run away.
pub fn limits(time: Duration) -> Limits {
    Limits { time, memory: Some(MEMORY) }
}

pub struct HelperBuilder<'a> {
    pub workspace: &'a Path,
    /// The problem's own part of the cache.
    pub cache: &'a Path,
    /// Where the programs are put to run from.
    pub folder: &'a Path,
}

impl HelperBuilder<'_> {
    /// `role` names it in messages and in the cache.
    pub fn prepare(&self, role: &str, source: &Path) -> Result<Launch> {
        let prepare = || {
            ensure!(source.is_file(), "there is no such file");
            let source = &std::path::absolute(source)?;
            match source.extension().and_then(|extension| extension.to_str()) {
                Some("rs") => self.rust(role, source),
                Some("cpp" | "cc") => self.cpp(role, source),
                Some("py") => {
                    let python =
                        Tool::find("PYTHON", if cfg!(windows) { "python" } else { "python3" })?;
                    // -B leaves no __pycache__ beside the user's files.
                    let arguments =
                        python.words[1..].iter().cloned().chain(["-B".into(), source.into()]);
                    Ok(Launch::new(&python.words[0]).with(arguments))
                }
                _ => Ok(Launch::new(source)),
            }
        };
        prepare().with_context(|| format!("the {role} {}", source.display()))
    }

    fn cpp(&self, role: &str, source: &Path) -> Result<Launch> {
        let compiler = Tool::find("CXX", "c++")?;
        self.cached(role, (&compiler, source), |draft, program| {
            let mut command = compiler.command(draft);
            if !compiler.words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-std=")) {
                command.arg("-std=gnu++17");
            }
            command.args(["-O2", "-MMD", "-MF", "program.d", "-o", program, "-I"]);
            compile(command.args(source.parent()).arg(source))?;
            files_read(&draft.join("program.d"))
        })
    }

    fn rust(&self, role: &str, source: &Path) -> Result<Launch> {
        let compiler = Tool::find("RUSTC", "rustc")?;
        let reader = self.shared_io();
        self.cached(role, (&compiler, source, &reader), |draft, program| {
            let rustc = |name: &str, edition: &str, file: &Path| {
                let mut command = compiler.command(draft);
                command.args(["-O", "-Awarnings", "-Cstrip=debuginfo", "--emit=link,dep-info"]);
                command.args(["--crate-name", name, "--edition", edition]).arg(file);
                command
            };
            let mut flags = platform::link_flags(MEMORY);
            let mut read = Vec::new();
            if reader.exists() {
                compile(rustc("shared_io", "2021", &reader).arg("--crate-type=lib"))?;
                read = files_read(&draft.join("shared_io.d"))?;
                flags.push("--extern=shared_io=libshared_io.rlib".into());
            }
            // A lone file does not say which edition it is in.
            let attempt = |edition| compile(rustc("program", edition, source).args(&flags));
            attempt("2021").or_else(|error| attempt("2024").map_err(|_| error))?;
            ensure!(draft.join(program).exists(), "the compiler made no program");
            Ok([read, files_read(&draft.join("program.d"))?].concat())
        })
    }

    fn shared_io(&self) -> PathBuf {
        let manifest = read_manifest(&self.workspace.join("Cargo.toml")).unwrap_or_default();
        let keys = ["workspace", "dependencies", "shared-io", "path"];
        let path = keys.iter().try_fold(manifest.as_item(), |item, key| item.get(key));
        let path = path.and_then(|path| path.as_str()).unwrap_or("shared-io");
        self.workspace.join(path).join("src").join("lib.rs")
    }

    /// `make` is given a folder, and the name that the program must have there.
    fn cached(
        &self,
        role: &str,
        key: impl std::hash::Hash,
        make: impl FnOnce(&Path, &str) -> Result<Vec<PathBuf>>,
    ) -> Result<Launch> {
        let (name, kind) = (format!("program{}", env::consts::EXE_SUFFIX), role.replace(' ', "-"));
        let build = Build::get(&self.cache.join(&kind), key, |draft| make(draft, &name))?;
        build.copy(&name, self.folder, &format!("{kind}-{name}")).map(Launch::new)
    }
}

/// A compiler or an interpreter.
#[derive(Hash)]
struct Tool {
    words: Vec<OsString>,
    version: Vec<u8>,
}

impl Tool {
    /// The variable may hold a path, or a command with its flags.
    fn find(variable: &str, usual: &str) -> Result<Self> {
        let value = env::var(variable).ok().filter(|value| !value.trim().is_empty());
        let value = value.unwrap_or(usual.into());
        let words: Vec<OsString> = match Path::new(&value) {
            path if path.is_file() && path.components().count() > 1 => {
                vec![std::path::absolute(path)?.into()]
            }
            _ => value.split_whitespace().map(Into::into).collect(),
        };
        match Command::new(&words[0])
            .args(&words[1..])
            .arg("--version")
            .stdin(Stdio::null())
            .output()
        {
            Ok(output) => Ok(Self { words, version: output.stdout }),
            Err(error) => bail!("cannot run `{value}`: {error}. Install it, or set {variable}"),
        }
    }

    fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .current_dir(folder)
            .env("TMPDIR", folder)
            .stdin(Stdio::null());
        command
    }
}

fn compile(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    ensure!(output.status.success(), "it does not compile:\n{}", head(&output.stderr));
    Ok(())
}

/// The sources in the first rule of a compiler's dependency file, which is written for `make`.
fn files_read(file: &Path) -> Result<Vec<PathBuf>> {
    let text = fs::read_to_string(file)?.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": "));
    let sources = rule.context("the compiler listed no sources")?.1.replace("\\ ", "\0");
    let path = |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    let paths: Vec<PathBuf> = sources.split_ascii_whitespace().map(path).collect();
    // A file that cannot be found could change unseen.
    if let Some(lost) = paths.iter().find(|path| !path.exists()) {
        bail!("the compiler read {lost:?}, which is not there");
    }
    Ok(paths)
}
