//! Crates that are not the user's own. They come from a Git repository that each test makes.

use crate::scratch::{Scratch, cargo_program, exact_stdout, judge_program, stderr};
use std::fs;

/// `files` are in the repository. The solver calls `f` of the crate `outer` there.
fn on_git_crate(site: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    let repository = scratch.target().join("repository");
    for (path, text) in files {
        fs::create_dir_all(repository.join(path).parent().unwrap()).unwrap();
        fs::write(repository.join(path), text).unwrap();
    }
    let author = ["-c", "user.name=test", "-c", "user.email=test@example.org"];
    for arguments in [&["init"][..], &["add", "."], &["commit", "--no-gpg-sign", "-m", "All"]] {
        scratch
            .command("git")
            .current_dir(&repository)
            .args(author)
            .args(arguments)
            .assert()
            .success();
    }
    let url = url::Url::from_directory_path(repository).unwrap();
    let keys = format!("{site}\n[dependencies]\nouter.git = '{url}'");
    scratch.problem("boj-1", &keys, "fn main() { outer::f() }");
    scratch
}

/// What `bundle` says. Cargo keeps its copy of the repository in the test's own folder.
fn bundle(scratch: &Scratch, code: i32) -> String {
    let mut judge = scratch.command(judge_program());
    judge.env("CARGO_HOME", scratch.target().join("home"));
    stderr(&judge.arg("bundle").assert().code(code))
}

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '2.0.0'\nedition = '2021'\n{rest}")
}

#[test]
#[ignore = "needs Git; .ci/run runs it"]
fn a_refusal_starts_from_the_users_dependency_and_asks_for_no_edit_of_it() {
    let scratch = on_git_crate(
        "site = 'mine'",
        &[
            ("outer/Cargo.toml", &manifest("outer", "[dependencies]\nmiddle.path = '../middle'")),
            ("outer/src/lib.rs", "pub use middle::f;"),
            ("middle/Cargo.toml", &manifest("middle", "[dependencies]\ninner.path = '../inner'")),
            ("middle/src/lib.rs", "pub use inner::f;"),
            ("inner/Cargo.toml", &manifest("inner", "")),
            ("inner/src/lib.rs", "#[path = \"x.rs\"] mod y; pub fn f() {}"),
        ],
    );
    scratch.write("sites.toml", "[mine]");
    let said = bundle(&scratch, 1);
    let start = "error: boj-1: `outer` cannot be bundled: ";
    assert!(
        said.starts_with(start) && said.contains("lib.rs:1: `#[path]` is not bundled: "),
        "{said}"
    );
    assert!(said.contains("use another crate") && !said.contains("move"), "{said}");

    scratch.write("sites.toml", "[mine.crates]\nouter = '1.5.0'");
    let said = bundle(&scratch, 1);
    assert!(said.contains("mine offers outer 1.5.0: `cargo add -p boj-1 outer@1.5.0`"), "{said}");
}

const TEXT: &str = "Copyright the authors of outer";

/// `licence` is the manifest's line on that.
fn licensed(licence: &str, files: &[(&str, &str)]) -> Scratch {
    let manifest = manifest("outer", licence);
    let code = [("outer/Cargo.toml", &*manifest), ("outer/src/lib.rs", "pub fn f() {}")];
    on_git_crate("", &[&code, files].concat())
}

#[test]
#[ignore = "needs Git; .ci/run runs it"]
fn the_text_of_a_licence_is_found_wherever_its_repository_keeps_it() {
    for files in [
        &[("outer/LICENSE", "../LICENSE"), ("LICENSE", TEXT)][..],
        &[("LICENSES/MIT.txt", TEXT), ("LICENSES/Zlib.txt", "Some other text")],
        &[("outer/MIT-LICENSE", TEXT), ("LICENSE", "Some other text")],
        &[("outer/license.rs", "Some other text"), ("COPYING", TEXT)],
        &[("outer/licenses.yml", "Some other text"), ("COPYING", TEXT)],
        &[
            ("license/Cargo.toml", "[workspace]"),
            ("license/a.md", "Some other text"),
            ("COPYING", TEXT),
        ],
    ] {
        let scratch = licensed("license = 'MIT'", files);
        assert!(!bundle(&scratch, 0).contains("warning"));
        let file = scratch.read("boj-1/submission.rs");
        assert!(
            file.contains(TEXT) && !file.contains("other text") && !file.contains("../"),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs Git; .ci/run runs it"]
fn a_missing_text_or_licence_gets_a_warning() {
    for (licence, files, warning) in [
        ("license = 'MIT'", &[("outer/LICENSE", "../LICENSE")][..], "no text of its licence, MIT"),
        ("license = 'MIT'", &[("LICENSE", "LICENSE")], "no text of its licence, MIT"),
        ("license-file = 'gone.txt'", &[], "outer has no licence"),
        ("", &[], "outer has no licence"),
    ] {
        let said = bundle(&licensed(licence, files), 0);
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
#[ignore = "needs Git; .ci/run runs it"]
fn a_vendored_crate_is_not_credited_with_the_workspaces_licence() {
    let scratch = licensed("license = 'MIT'", &[("outer/LICENSE", "../../LICENSE")]);
    scratch.write("LICENSE", "Copyright the user");
    let mut cargo = scratch.command(cargo_program());
    let vendored = cargo.env("CARGO_HOME", scratch.target().join("home")).arg("vendor").assert();
    scratch.write(".cargo/config.toml", exact_stdout(&vendored.success()));
    assert!(bundle(&scratch, 0).contains("no text of its licence"));
    assert!(!scratch.read("boj-1/submission.rs").contains("the user"));
}
