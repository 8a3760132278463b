//! This workspace's own problems: bundled, compiled alone, and run on their golden files.

use crate::scratch::{judge_program, repository, rustc};
use assert_cmd::Command;

#[test]
fn every_bundle_passes_its_cases() {
    let metadata =
        cargo_metadata::MetadataCommand::new().no_deps().current_dir(repository()).exec();
    let mut problems = metadata.unwrap().packages;
    // A user's own problem may be unsolved, or need its site's crates.
    problems.retain(|package| ["boj-16974", "boj-17143", "boj-2302"].contains(&&**package.name));
    assert_eq!(problems.len(), 3);
    for problem in problems {
        let mut judge = Command::new(judge_program());
        let bundled = judge.current_dir(repository()).args(["bundle", "--stdout", &problem.name]);
        let source = String::from_utf8(bundled.assert().success().get_output().stdout.clone());

        let folder = tempfile::tempdir().unwrap();
        let flags = ["-O", "--edition", problem.edition.as_str()];
        let binary = rustc(&source.unwrap(), folder.path(), &flags);
        let home = problem.manifest_path.parent().unwrap();
        if let Err(error) = harness::Problem::new(&problem.name, home, binary).check_cases() {
            panic!("{}: {error:#}", problem.name);
        }
    }
}

#[test]
fn a_solver_on_integers_carries_nothing_for_words_lines_or_tuples() {
    let mut judge = Command::new(judge_program());
    let bundled = judge.current_dir(repository()).args(["bundle", "--stdout", "boj-2302"]);
    let source = String::from_utf8(bundled.assert().success().get_output().stdout.clone()).unwrap();
    for part in ["fn token", "fn bytes(", "fn find_line", "fn copy_text", "Readable"] {
        assert!(!source.contains(part), "{part}");
    }
}
