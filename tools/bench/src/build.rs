//! Builds the contenders, both as a judge does and as Cargo does.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};
use judge_core::cargo;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

/// Looked up at run time, so that a copy of the repository measures itself.
pub fn repository() -> &'static Path {
    static HOME: LazyLock<PathBuf> =
        LazyLock::new(|| env::var_os("CARGO_MANIFEST_DIR").expect("Cargo runs this").into());
    HOME.ancestors().nth(2).expect("this crate is in tools/")
}

/// The workspace's metadata, with only its problems left in `packages`.
pub fn problems() -> Result<Metadata> {
    let mut metadata = MetadataCommand::new().no_deps().current_dir(repository()).exec()?;
    metadata.packages.retain(|package| package.metadata.get("judge").is_some());
    Ok(metadata)
}

pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(cargo::program());
    command.current_dir(folder);
    command
}

/// The command's stdout. It must succeed.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stdin(Stdio::null()).output().with_context(|| format!("{command:?}"))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    Ok(output.stdout)
}

/// The one program that Cargo builds with these arguments.
pub fn with_cargo(arguments: &[&str]) -> Result<PathBuf> {
    let mut cargo = cargo(repository());
    let messages = output(cargo.args(["build", cargo::JSON]).args(arguments))?;
    let program = cargo::artifacts(&messages).into_iter().find_map(|it| it.executable);
    Ok(program.context("Cargo built no program")?.into())
}

pub fn judge() -> Result<PathBuf> {
    with_cargo(&["--profile", "tool", "-p", "judge"])
}

/// Compiles with plain `rustc -O`, to `folder/name`.
pub fn with_rustc(source: &[u8], edition: &str, folder: &Path, name: &str) -> Result<PathBuf> {
    fs::write(folder.join("Main.rs"), source)?;
    let program = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new("rustc");
    output(
        rustc.current_dir(folder).args(["--edition", edition, "-O", "Main.rs", "-o"]).arg(&program),
    )?;
    Ok(program)
}

/// The submission of a problem in the workspace at `root`.
pub fn bundle(root: &Path, problem: &str) -> Result<Vec<u8>> {
    output(Command::new(judge()?).current_dir(root).args(["bundle", "--stdout", problem]))
}

/// A program on `shared-io` as a judge would get it: made a problem, bundled, and compiled alone.
pub fn with_reader(source: &[u8], folder: &Path, name: &str) -> Result<PathBuf> {
    with_rustc(&submission_of(source, folder, name)?, "2021", folder, name)
}

/// The single file for a program on `shared-io`.
pub fn submission_of(source: &[u8], folder: &Path, name: &str) -> Result<Vec<u8>> {
    let root = folder.join("problem");
    let library = repository().join("shared-io");
    fs::create_dir_all(root.join("src"))?;
    fs::write(root.join("src/main.rs"), source)?;
    let manifest = format!(
        "[workspace]\n[package]\nname = '{name}'\nedition = '2021'\n[package.metadata.judge]\n\
         [dependencies]\nshared-io.path = {library:?}"
    );
    fs::write(root.join("Cargo.toml"), manifest)?;
    bundle(&root, name)
}
