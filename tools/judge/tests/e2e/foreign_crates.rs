//! Crates that are not the user's own. They come from a Git repository that each test makes.

use crate::scratch::{Scratch, judge_program, stderr};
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
    let start = "error: boj-1: `outer` cannot be bundled: it needs `middle`, which needs `inner`\n";
    assert!(
        said.starts_with(start) && said.contains("lib.rs:1: `#[path]` is not bundled\n"),
        "{said}"
    );
    assert!(said.contains("use another crate") && !said.contains("move"), "{said}");

    scratch.write("sites.toml", "[mine.crates]\nouter = '1.5.0'");
    let said = bundle(&scratch, 1);
    assert!(said.contains("mine offers outer 1.5.0: `cargo add -p boj-1 outer@1.5.0`"), "{said}");
}
