//! Compiles one file as a judge does: bare `rustc -O`, with nothing else in reach.

use crate::wrong_call::WrongCall;
use anyhow::{Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

#[derive(clap::Args, Default)]
pub struct Compiler {
    /// The compiler to use, such as a judge's older one
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The edition to compile in [default: the crate's own]
    #[arg(long, value_parser = ["2018", "2021", "2024"])]
    edition: Option<String>,
}

impl Compiler {
    /// Builds in a new folder under `scratch`, and gives the binary's path.
    pub fn compile(&self, source: &str, crate_edition: &str, scratch: &Path) -> Result<PathBuf> {
        let folder = scratch.join("build");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        fs::write(folder.join(super::submission::FILE), source)?;
        let binary = folder.join("Main").with_extension(env::consts::EXE_EXTENSION);

        let rustc = self.program()?;
        let mut command = Command::new(&rustc);
        command.args(["--edition", self.edition.as_deref().unwrap_or(crate_edition), "-O", "-o"]);
        command.arg(&binary).arg(super::submission::FILE).current_dir(&folder).stdin(Stdio::null());
        // What Cargo tells a crate about itself is not there on a judge.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"CARGO_") && name != "CARGO_HOME" {
                command.env_remove(name);
            }
        }
        let cannot_run = |cause| anyhow!(WrongCall(format!("cannot run {rustc:?}: {cause}")));
        let output = command.output().map_err(|error| cannot_run(error.to_string()))?;
        let message = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "the bundled file does not compile:\n{}",
            message.trim_end()
        );
        ensure!(
            binary.exists(),
            cannot_run("it made no program, so it is no Rust compiler".into())
        );
        Ok(binary)
    }

    fn program(&self) -> Result<PathBuf> {
        let program = self.rustc.clone().or(env::var_os("RUSTC").map(PathBuf::from));
        let program = program.unwrap_or("rustc".into());
        // A bare name is looked up in PATH. A relative path has to survive the change of folder.
        Ok(if program.components().count() > 1 { std::path::absolute(program)? } else { program })
    }
}
