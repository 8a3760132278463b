//! `.rs` checkers, generators and brute forces that use their problem's dependencies.

use crate::scratch::{OWN_CONFIGURATION, Scratch, judge_program};
use predicates::str::contains;
use std::fs;

#[test]
#[ignore = "waits out the search for a shorter input; .ci/run runs it"]
fn they_use_its_library_and_its_dev_dependencies() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "helped", "--checker=check.rs"]).success();
    let manifest = scratch.read("helped/Cargo.toml");
    let manifest = manifest.replace("shared-io.workspace = true", "my-algo.path = '../my-algo'");
    let manifest = manifest.replace("itertools.workspace = true", "rows.path = '../rows'");
    scratch.write("helped/Cargo.toml", manifest);
    scratch.manifest("rows", "");
    scratch.write("rows/src/lib.rs", "pub const ROW: &str = \"1-2-3\";");
    scratch.manifest("my-algo", "[lib]\nname = 'algo'");
    scratch.write("my-algo/src/lib.rs", "pub const VERDICT: i32 = 0;");
    scratch.write("helped/src/main.rs", "fn main() {}");
    scratch.write("helped/check.rs", "fn main() { std::process::exit(algo::VERDICT) }");
    scratch.write("testdata/helped/a.in", "");
    scratch.write("testdata/helped/a.out", "");
    scratch.cargo(&["test", "-p", "helped"]).success();

    scratch.write("my-algo/src/lib.rs", "pub const VERDICT: i32 = 1;");
    scratch.write("helped/gen.rs", "mod row; fn main() { row::print() }");
    let row = "use rows::ROW; pub fn print() { print!(\"{ROW}\") }";
    scratch.write("helped/row.rs", row);
    let stress = || scratch.judge(&["stress", "helped", "--runs=1", "--generator=gen.rs"]).code(1);
    stress().stdout(contains("WA "));
    assert_eq!(scratch.read("testdata/helped/stress-1.in"), "1-2-3");

    scratch.write("helped/row.rs", row.replace("rows::", "absent::"));
    stress().stderr(contains("unresolved import `absent`"));
}

#[test]
#[ignore = "optimises itertools; .ci/run runs it"]
fn a_new_problems_generator_may_use_itertools() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "joined"]).success();
    let main = "use itertools::Itertools; fn main() { print!(\"{}\", (1..4).join(\"-\")) }";
    scratch.write("joined/join.rs", main);
    scratch.write("joined/src/main.rs", "fn main() {}");
    let programs = ["--generator=join.rs", "--brute=join.rs"];
    scratch.judge(&[&["stress", "joined"], &programs[..]].concat()).code(1);
    assert_eq!(scratch.read("testdata/joined/stress-1.in"), "1-2-3");
}

#[test]
fn one_on_std_and_the_reader_needs_no_cargo() {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "checker = 'check.rs'", "fn main() {}");
    scratch.write("boj-1/check.rs", "mod part; fn main() { part::read() }");
    scratch.write("boj-1/part.rs", "pub fn read() { shared_io::Reader::stdin(); }");
    scratch.case("a.out", "", "");
    scratch.judge(&["test"]).success();
    assert!(!scratch.target().join("judge/programs").exists());
}

/// Its checker exits with `algo::VERDICT`.
fn checked_by_library(library: &str) -> Scratch {
    let scratch = Scratch::new();
    let keys = "checker = 'check.rs'\n[dependencies]\nalgo.path = '../algo'";
    scratch.problem("boj-1", keys, "fn main() {}");
    scratch.write("boj-1/check.rs", "fn main() { std::process::exit(algo::VERDICT) }");
    scratch.manifest("algo", "");
    scratch.write("algo/src/lib.rs", library);
    scratch.case("a.out", "", "");
    scratch
}

#[test]
fn one_is_built_for_this_machine_whatever_cargo_is_told() {
    let scratch = checked_by_library("pub const VERDICT: i32 = 0;");
    scratch.write(".cargo/config.toml", OWN_CONFIGURATION);
    let mut judge = scratch.command(judge_program());
    judge.current_dir(scratch.path("boj-1")).arg("test").assert().success();
}

#[test]
fn its_problem_may_be_in_no_workspace() {
    let scratch = checked_by_library("pub const VERDICT: i32 = 0;");
    fs::remove_file(scratch.path("Cargo.toml")).unwrap();
    fs::rename(scratch.path("testdata"), scratch.path("boj-1/testdata")).unwrap();
    let mut judge = scratch.command(judge_program());
    judge.current_dir(scratch.path("boj-1")).arg("test").assert().success();
}

#[test]
fn it_is_built_from_todays_text_of_every_library_below_it() {
    let scratch = checked_by_library("pub use deep::VERDICT;");
    scratch.manifest("algo", "[dependencies]\ndeep.path = '../deep'");
    scratch.manifest("deep", "[features]\nlenient = []");
    scratch.write("older.rs", "pub const VERDICT: i32 = !cfg!(feature = \"lenient\") as i32;");
    scratch.write("deep/src/lib.rs", "pub const VERDICT: i32 = 0;");
    scratch.judge(&["test"]).success();

    fs::rename(scratch.path("older.rs"), scratch.path("deep/src/lib.rs")).unwrap();
    scratch.judge(&["test"]).code(1).stdout(contains("WA "));

    scratch.manifest("deep", "[features]\nlenient = []\ndefault = ['lenient']");
    scratch.judge(&["test"]).success();
}

#[test]
fn dev_dependencies_add_their_features_and_may_be_for_a_platform() {
    let scratch = checked_by_library("pub const VERDICT: i32 = !cfg!(feature = \"dev\") as i32;");
    scratch.manifest("algo", "[features]\ndev = []");
    scratch.manifest("zero", "");
    scratch.write("zero/src/lib.rs", "pub const N: i32 = 0;");
    let tables = "[dev-dependencies.algo]\npath = '../algo'\nfeatures = ['dev']\n\
                  [target.'cfg(any(unix, windows))'.dev-dependencies.zero]\npath = '../zero'";
    scratch.write("boj-1/Cargo.toml", scratch.read("boj-1/Cargo.toml") + tables);
    scratch.write("boj-1/check.rs", "fn main() { std::process::exit(algo::VERDICT + zero::N) }");
    scratch.judge(&["test"]).success();
}

#[test]
fn it_is_built_in_its_problems_edition() {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "checker = 'check.rs'", "fn main() {}");
    scratch.case("a.out", "", "");
    let checker = "fn main() { let cell = std::cell::RefCell::new(vec![0; 0]);
        if let Some(_) = cell.borrow().first() {} else { cell.borrow_mut().push(1) }; }";
    scratch.write("boj-1/check.rs", checker);
    scratch.judge(&["test"]).code(1).stdout(contains("already"));
    scratch.edit("boj-1/Cargo.toml", "2021", "2024");
    scratch.judge(&["test"]).success();
}

#[test]
fn a_forgotten_use_builds_no_dependency() {
    let scratch = checked_by_library("");
    scratch.write("boj-1/check.rs", "fn main() { let algo = io::stdin(); HashMap::new(); }");
    scratch.judge(&["test"]).code(1).stderr(contains("it does not compile"));
    assert!(!scratch.target().join("judge/programs").exists());
}

#[test]
fn it_is_built_again_when_a_variable_changes() {
    let verdict = "option_env!(\"STRICT\").is_some() as i32";
    let scratch = checked_by_library(&format!("pub const VERDICT: i32 = {verdict};"));
    for code in ["algo::VERDICT", verdict] {
        scratch.write("boj-1/check.rs", format!("fn main() {{ std::process::exit({code}) }}"));
        scratch.judge(&["test"]).success();
        let mut judge = scratch.command(judge_program());
        judge.env("STRICT", "").arg("test").assert().code(1).stdout(contains("WA "));
    }
}

#[test]
fn it_is_built_again_when_a_build_scripts_data_changes() {
    let scratch = checked_by_library("include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));");
    let copy =
        "std::fs::copy(\"data\", std::env::var(\"OUT_DIR\").unwrap() + \"/made.rs\").unwrap();";
    for watch in ["", "println!(\"cargo::rerun-if-changed=missing\")"] {
        scratch.write("algo/build.rs", format!("fn main() {{ {copy} {watch} }}"));
        for code in [0, 1] {
            scratch.write("algo/data", format!("pub const VERDICT: i32 = {code};"));
            scratch.judge(&["test"]).code(code).stdout(contains("verdict"));
        }
    }
}

#[test]
fn the_users_flags_and_lock_file_are_left_out_of_it() {
    let scratch = checked_by_library("pub const VERDICT: i32 = 0;");
    scratch.write("boj-1/check.rs", "fn main() { let unused = algo::VERDICT; }");
    scratch.write(".cargo/config.toml", "resolver.lockfile-path = 'locks/Cargo.lock'");
    let mut judge = scratch.command(judge_program());
    judge.env("RUSTFLAGS", "-Dwarnings").arg("test").assert().success();
    assert!(!scratch.path("locks").exists());
}
