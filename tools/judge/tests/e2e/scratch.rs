//! A workspace of its own for each test, which borrows this one's libraries by path.

use assert_cmd::{Command, assert::Assert};
use cargo_metadata::{Metadata, MetadataCommand};
use judge_core::cargo;
use judge_core::settings::read_manifest;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};
use tempfile::TempDir;
use toml_edit::DocumentMut;

/// A user's `.cargo/config.toml`, which must change no verdict.
pub const OWN_CONFIGURATION: &str = "
    build.target = 'wasm32-unknown-unknown'
    build.dep-info-basedir = '.'
    profile.release.lto = true
    profile.release.package.'*'.overflow-checks = true
";

// These are looked up as the tests run, so that a copy of the repository tests itself.

pub fn judge_program() -> PathBuf {
    assert_cmd::cargo::cargo_bin("judge")
}

pub fn cargo_program() -> PathBuf {
    cargo::program().into()
}

pub fn repository() -> PathBuf {
    let home = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap());
    home.ancestors().nth(2).unwrap().into()
}

/// What Cargo says of this repository, such as where it builds.
static OWN: LazyLock<Metadata> =
    LazyLock::new(|| MetadataCommand::new().no_deps().current_dir(repository()).exec().unwrap());

pub struct Scratch {
    root: TempDir,
    /// Outside the root, so that a snapshot does not see it. `None` is the one that tests share.
    target: Option<TempDir>,
}

impl Scratch {
    /// It starts with one problem, `boj-1`, which prints nothing and has no cases.
    pub fn new() -> Self {
        let scratch = Self {
            root: TempDir::with_prefix("scratch 한 ").unwrap(),
            target: Some(TempDir::new().unwrap()),
        };
        scratch.write("Cargo.toml", root_manifest().to_string());
        fs::create_dir(scratch.path("template")).unwrap();
        scratch.problem("boj-1", "", "fn main() {}");
        scratch
    }

    /// With what `new` and `stress` need as well. Its builds go in a folder that tests share, so a
    /// crate built there needs a name that no other test uses.
    pub fn with_template() -> Self {
        let scratch = Self { target: None, ..Self::new() };
        for file in files_in(&shipped().join("template")) {
            scratch.write(file.strip_prefix(shipped()).unwrap(), fs::read(&file).unwrap());
        }
        scratch.copy_from_repository("Cargo.lock");
        scratch.copy_from_repository("rustfmt.toml");
        scratch
    }

    pub fn copy_from_repository(&self, file: &str) {
        self.write(file, fs::read(repository().join(file)).unwrap());
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// Makes an executable file. Another process writes it: a file that this one wrote may still be
    /// open in another test's child, and so not run.
    #[cfg(unix)]
    pub fn script(&self, path: &str, text: impl AsRef<[u8]>) {
        let draft = format!("{path}.txt");
        self.write(&draft, text);
        self.command("install").args([&draft, path]).assert().success();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        self.write(path, self.read(path).replace(old, new));
    }

    /// `rest` goes on line 5 of the manifest, in `[package.metadata.judge]`.
    pub fn problem(&self, name: &str, rest: &str, main: &str) {
        self.manifest(name, &format!("[package.metadata.judge]\n{rest}"));
        self.write(format!("{name}/src/main.rs"), main);
    }

    pub fn manifest(&self, name: &str, rest: &str) {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}\n");
        self.write(format!("{name}/Cargo.toml"), manifest);
    }

    /// A case of `boj-1`. `expected` is the other file's name, such as `a.out`.
    pub fn case(&self, expected: &str, input: &str, text: &str) {
        let path = Path::new("testdata/boj-1").join(expected);
        self.write(path.with_extension("in"), input);
        self.write(path, text);
    }

    /// Every file and its bytes, and every folder, to show that a command changed nothing.
    pub fn snapshot(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let entries = walkdir::WalkDir::new(self.path("")).sort_by_file_name().into_iter();
        let paths = entries.map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    pub fn judge(&self, arguments: &[&str]) -> Assert {
        self.command(judge_program()).args(arguments).assert()
    }

    pub fn cargo(&self, arguments: &[&str]) -> Assert {
        self.command(cargo_program()).args(arguments).assert()
    }

    /// The program of this `kind`, such as `bin`, that Cargo builds with these arguments.
    pub fn built(&self, kind: &str, arguments: &[&str]) -> PathBuf {
        let run = self.cargo(&[arguments, &[cargo::JSON]].concat()).success();
        let artifacts = cargo::artifacts(&run.get_output().stdout);
        let artifact = artifacts.into_iter().find(|it| it.target.kind == [kind.into()]);
        artifact.unwrap().executable.unwrap().into()
    }

    pub fn target(&self) -> PathBuf {
        match &self.target {
            Some(own) => own.path().into(),
            None => OWN.target_directory.join("scratch").into(),
        }
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).timeout(Duration::from_secs(900));
        command.env("CARGO_TARGET_DIR", self.target()).env_remove("RUST_BACKTRACE");
        if self.target.is_none()
            && let Some(folder) = &OWN.build_directory
        {
            // Cargo 1.91 and later then reuse the dependencies that were built for these tests.
            command.env("CARGO_BUILD_BUILD_DIR", folder);
        }
        command.env("PATH", path_with_toolchain());
        command.env_remove("CLICOLOR_FORCE").env("CARGO_TERM_COLOR", "never");
        command
    }
}

/// These tests start `rustc` hundreds of times, and going through rustup delays each start.
fn path_with_toolchain() -> OsString {
    let toolchain = cargo_program().parent().filter(|it| it.is_absolute()).map(PathBuf::from);
    let usual = env::var_os("PATH").unwrap_or_default();
    env::join_paths(toolchain.into_iter().chain(env::split_paths(&usual))).unwrap()
}

/// The files as we ship them. Those at the root are the user's.
fn shipped() -> PathBuf {
    repository().join("tools/judge/shipped")
}

/// With this repository's dependencies and profiles, so that what it has built can be reused.
fn root_manifest() -> DocumentMut {
    let own = read_manifest(&repository().join("Cargo.toml")).unwrap();
    let mut manifest = read_manifest(&shipped().join("workspace.toml")).unwrap();
    let mut dependencies = own["workspace"]["dependencies"].as_table().unwrap().clone();
    for (_, dependency) in dependencies.iter_mut() {
        if let Some(path) = dependency.get("path").and_then(|path| path.as_str()) {
            dependency["path"] = toml_edit::value(repository().join(path).to_str().unwrap());
        }
    }
    manifest["workspace"]["dependencies"] = dependencies.into();
    manifest["profile"] = own["profile"].clone();
    manifest
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = walkdir::WalkDir::new(folder).into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

/// The code block of a page under `docs/` whose first line is `//! NAME`.
pub fn from_the_manual(page: &str, name: &str) -> String {
    let text = fs::read_to_string(repository().join("docs").join(page)).unwrap();
    let mut blocks = text.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.find(|block| block.starts_with(&format!("//! {name}"))).unwrap().into()
}

/// Checks each case's verdict, and a part of what is under its row.
pub fn assert_rows(report: &str, rows: &[(&str, &str, &str)]) {
    for (name, verdict, part) in rows {
        let (found, under) = row(report, name);
        assert!(found == *verdict && under.contains(part), "{name} in:\n{report}");
    }
}

/// Compiles `source` alone in `folder`, without the judge's help.
pub fn rustc(source: &str, folder: &Path, flags: &[&str]) -> PathBuf {
    fs::write(folder.join("Main.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .env("PATH", path_with_toolchain())
        .current_dir(folder)
        .args(flags)
        .arg("Main.rs")
        .assert()
        .success();
    folder.join("Main").with_extension(env::consts::EXE_EXTENSION)
}

/// With `/` in paths on every platform.
pub fn stdout(run: &Assert) -> String {
    with_slashes(exact_stdout(run))
}

pub fn stderr(run: &Assert) -> String {
    with_slashes(String::from_utf8(run.get_output().stderr.clone()).unwrap())
}

/// For source code, whose backslashes are no separators.
pub fn exact_stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn with_slashes(text: String) -> String {
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

/// The verdict in the row of the case `name`, and the lines under that row.
pub fn row(report: &str, name: &str) -> (String, String) {
    let mut lines = report.lines().skip_while(|line| !line.starts_with(&format!("  {name} ")));
    let row = lines.next().unwrap_or_else(|| panic!("no row for {name} in:\n{report}"));
    let under: Vec<_> = lines.map_while(|line| line.strip_prefix("      ")).collect();
    (row.split_whitespace().nth(1).unwrap().into(), under.join("\n"))
}

/// Tries for two minutes.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..6000 {
        if let Some(value) = attempt() {
            return value;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happened")
}
