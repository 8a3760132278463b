//! A solver with libraries of its own, built both by Cargo and as a bundle.

use crate::scratch::{Scratch, cargo_program, stderr};

pub const MAIN: &str = "boj-1/src/main.rs";
pub const LIB: &str = "my-lib/src/lib.rs";
pub const OTHER: &str = "other/src/lib.rs";

/// The solver depends on `my-lib` and `other`, and `my-lib` on `other` too.
pub fn with_files(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    let shared = "[dependencies]\nother.path = '../other'";
    scratch.problem("boj-1", &format!("{shared}\nmy-lib.path = '../my-lib'"), "");
    scratch.manifest("my-lib", shared);
    scratch.manifest("other", "");
    for (path, text) in [(LIB, ""), (OTHER, "")].iter().chain(files) {
        scratch.write(path, text);
    }
    scratch
}

/// The solver and `my-lib` both have the reader too.
pub fn with_reader(files: &[(&str, &str)]) -> Scratch {
    let scratch = with_files(files);
    for manifest in ["boj-1/Cargo.toml", "my-lib/Cargo.toml"] {
        scratch.edit(manifest, "[dependencies]", "[dependencies]\nshared-io.workspace = true");
    }
    scratch
}

/// Checks that both builds print `expected`, with no fallback and no word of editions, and gives
/// the bundle.
pub fn both_print(scratch: &Scratch, expected: &str) -> String {
    let mut cargo = scratch.command(cargo_program());
    cargo.args(["run", "--offline", "--target-dir", "target", "-p", "boj-1"]);
    cargo.assert().success().stdout(expected.to_owned());

    let notes = stderr(&scratch.judge(&["run", "1"]).success().stdout(expected.to_owned()));
    let bundle = scratch.read("boj-1/submission.rs");
    assert!(!notes.contains("libraries whole") && !notes.contains("edition"), "{notes}\n{bundle}");
    assert!(!bundle.contains("scratch 한"), "{bundle}");
    bundle
}
