//! `.rs` checkers, generators and brute forces that use their problem's dependencies.

use crate::scratch::Scratch;
use predicates::str::contains;

#[test]
fn they_use_its_library_and_its_dev_dependencies() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "helped", "--checker=check.rs"]).success();
    let manifest = scratch.read("helped/Cargo.toml");
    let library = "[dependencies]\nmy-algo.path = '../my-algo'";
    scratch.write("helped/Cargo.toml", manifest.replace("[dependencies]", library));
    scratch.manifest("my-algo", "[lib]\nname = 'algo'");
    scratch.write("my-algo/src/lib.rs", "pub const VERDICT: i32 = 0;");
    scratch.write("helped/src/main.rs", "fn main() {}");
    scratch.write("helped/check.rs", "fn main() { std::process::exit(algo::VERDICT) }");
    scratch.write("testdata/helped/a.in", "");
    scratch.write("testdata/helped/a.out", "");
    scratch.cargo(&["test", "-p", "helped"]).success();

    scratch.write("my-algo/src/lib.rs", "pub const VERDICT: i32 = 1;");
    scratch.write("helped/gen.rs", "mod row; fn main() { row::print() }");
    let row = "use itertools::Itertools; pub fn print() { print!(\"{}\", (1..4).join(\"-\")) }";
    scratch.write("helped/row.rs", row);
    let stress = || scratch.judge(&["stress", "helped", "--runs=1", "--generator=gen.rs"]).code(1);
    stress().stdout(contains("WA "));
    assert_eq!(scratch.read("testdata/helped/stress-1.in"), "1-2-3");

    scratch.write("helped/row.rs", row.replace("itertools::", "absent::"));
    stress().stderr(contains("unresolved import `absent`"));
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
