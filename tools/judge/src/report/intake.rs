//! New problems.

use super::{path_text, say};
use std::path::Path;

pub fn next_steps(name: &str, folder: &Path, cases: &Path) {
    say(format_args!("Made {name}. Next:"));
    say(format_args!(
        "  1. Put a sample in {}, and its answer in sample-1.out.",
        path_text(&cases.join("sample-1.in"))
    ));
    say(format_args!(
        "  2. Write the solution in {}.",
        path_text(&folder.join("src").join("main.rs"))
    ));
    say(format_args!("  3. Run `cargo judge test {name}`."));
    let tests = path_text(&folder.join("tests").join("problem.rs"));
    say(format_args!(
        "For `cargo judge stress {name}`, write a generator and a brute force in {tests}."
    ));
}
