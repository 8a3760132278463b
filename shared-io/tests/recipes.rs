//! The recipes in `docs/reader.md`, compiled and run.

use assert_cmd::Command;
use std::{env, fs};

/// Too deep for a main thread of 8 MB.
const DEPTH: u32 = 500_000;

/// Each recipe's heading, an input, and the output that it should give.
const RUNS: [(&str, &str, &str); 9] = [
    ("Several tests in one input", "3\n2\n1 2\n2\n0 4\n1\n-5\n", "3\n4\n-5\n"),
    ("A grid", "2 3\n#.#\n..#\n", "3\n"),
    ("A table of numbers", "2 3\n1 2 3\n4 5 6\n", "6 15\n"),
    ("Edges numbered from 1", "3 2\n1 2\n2 3\n", "1 2 1\n"),
    ("A permutation, or parents", "3\n2 3 1\n", "3 1 2\n"),
    ("Reading to the end", "1 2\n3 4\n\n", "3\n7\n"),
    ("Lines that may be blank", "a b\n\nc\n\n", "3\n0\n1\n0\n"),
    ("A line whose last field", "3\r\n5 ann\r\n7 \r\n9 bo\r\n", "ann 5\nnobody 7\nbo 9\n"),
    ("A type of your own", "3\npush 5\npop\npop\n", "5\n-1\n"),
];

#[test]
fn each_recipe_prints_its_answer() {
    // A test runs in its crate's folder.
    let home = env::current_dir().unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let rustc = || {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(folder).args(["--edition=2021", "-Dwarnings", "-Cprefer-dynamic"]);
        rustc
    };
    let library = ["--crate-type=lib", "--crate-name=shared_io"];
    rustc().args(library).arg(home.join("src/lib.rs")).assert().success();

    let page = fs::read_to_string(home.join("../docs/reader.md")).unwrap();
    let template = home.join("../tools/judge/shipped/template/src/main.rs.tmpl");
    let template = fs::read_to_string(template).unwrap();
    let recipes: Vec<_> = page.split("\n### ").skip(1).collect();
    let depth = DEPTH.to_string();
    let counted: String = (1..=DEPTH).map(|number| number.to_string() + "\n").collect();
    let mut runs = RUNS.to_vec();
    runs.push(("Deep recursion", &depth, &counted));
    assert_eq!(recipes.len(), runs.len());
    for (recipe, (heading, input, output)) in recipes.into_iter().zip(runs) {
        assert!(recipe.starts_with(heading), "{recipe}");
        let (_, code) = recipe.split_once("```rust").unwrap();
        let (code, _) = code.split_once("```").unwrap();
        let kept_until = if code.contains("fn main") { "fn main" } else { "fn solve" };
        let (start, _) = template.split_once(kept_until).unwrap();
        fs::write(folder.join("recipe.rs"), [start, code].concat()).unwrap();
        rustc().args(["--extern=shared_io=libshared_io.rlib", "recipe.rs"]).assert().success();
        let program = folder.join("recipe").with_extension(env::consts::EXE_EXTENSION);
        Command::new(program).write_stdin(input).assert().success().stdout(output.to_owned());
    }
}
