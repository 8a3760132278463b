//! A solver with libraries of its own, built both crate by crate and as a bundle.

use assert_cmd::Command;
use bundler::{Crate, Edition, Keep, Program};
use std::path::Path;
use std::{env, fs};
use tempfile::TempDir;

pub const MAIN: &str = "boj-1/src/main.rs";
pub const LIB: &str = "my-lib/src/lib.rs";
pub const OTHER: &str = "other/src/lib.rs";

/// Each crate depends on all that come after it.
const NAMES: [&str; 4] = ["solver", "my_lib", "other", "shared_io"];

pub struct Fixture {
    folder: TempDir,
    /// Of all the files.
    text: String,
}

impl Fixture {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::with_prefix("fixture 한 ").unwrap();
        for (path, text) in [(LIB, ""), (OTHER, "")].iter().chain(files) {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self { folder, text: files.iter().map(|(_, text)| *text).collect() }
    }

    pub fn crates(&self) -> Vec<Crate> {
        // A test runs in its crate's folder.
        let shared_io = std::path::absolute("../../shared-io/src/lib.rs").unwrap();
        let [main, lib, other] = [MAIN, LIB, OTHER].map(|path| self.folder.path().join(path));
        let mut crates = Vec::new();
        for (id, root) in [main, lib, other, shared_io].into_iter().enumerate() {
            crates.push(Crate {
                name: NAMES[id].into(),
                root,
                edition: Edition::E2021,
                libraries: (id + 1..NAMES.len()).map(|id| (NAMES[id].into(), id)).collect(),
                ..Crate::default()
            });
        }
        crates
    }

    /// Builds each crate apart, as Cargo would, and checks what the solver prints.
    fn crates_print(&self, expected: &str) {
        let mut externs = Vec::new();
        for (id, Crate { name, root, .. }) in self.crates().into_iter().enumerate().rev() {
            if id == bundler::SOLVER {
                self.prints(self.rustc().args(&externs).arg(root), expected);
            } else if self.text.contains(&name) {
                let mut rustc = self.rustc();
                rustc.args(["--crate-type=lib", "--crate-name", &name]).args(&externs).arg(root);
                rustc.assert().success();
                externs.push(format!("--extern={name}=lib{name}.rlib"));
            }
        }
    }

    fn file_prints(&self, source: &str, expected: &str) {
        fs::write(self.folder.path().join("Main.rs"), source).unwrap();
        self.prints(self.rustc().arg("Main.rs"), expected);
    }

    fn prints(&self, rustc: &mut Command, expected: &str) {
        let program = self.folder.path().join("program").with_extension(env::consts::EXE_EXTENSION);
        rustc.arg("-o").arg(&program).assert().success();
        Command::new(program).assert().success().stdout(expected.to_owned());
    }

    fn rustc(&self) -> Command {
        // Going through rustup would double the time of each start.
        let beside_cargo = Path::new(&env::var_os("CARGO").unwrap()).with_file_name("rustc");
        let mut rustc =
            Command::new(if beside_cargo.exists() { beside_cargo } else { "rustc".into() });
        // Linking to the shared std is quicker, and Cargo lets a test's programs find it.
        rustc.current_dir(&self.folder).args(["--edition=2021", "-L.", "-Cprefer-dynamic"]);
        rustc
    }
}

pub fn bundle(crates: Vec<Crate>) -> Result<String, String> {
    let bundle = Program::read(crates).and_then(|program| program.bundle(Keep::Reached));
    let bundle = bundle.map_err(|error| format!("{error:#}"))?;
    Ok(bundle.text(Edition::E2021).as_str().into())
}

/// Checks that both builds print `expected`, and gives the bundle.
pub fn same_output(files: &[(&str, &str)], expected: &str) -> String {
    let fixture = Fixture::new(files);
    fixture.crates_print(expected);
    let bundle = bundle(fixture.crates()).unwrap();
    println!("{bundle}");
    fixture.file_prints(&bundle, expected);
    assert!(!bundle.contains(['\r', '\u{FEFF}']) && !bundle.contains("fixture 한"));
    bundle
}
