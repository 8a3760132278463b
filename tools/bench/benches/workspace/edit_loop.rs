//! The loop that a contest is spent in: edit, and `cargo judge test`.

use crate::{cargo_in, seconds};
use anyhow::Result;
use bench::build::{bundle, with_rustc};
use bench::race::median;
use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::process::Command;

const ROUNDS: usize = 7;
const TINY_CASES: usize = 1000;
const LIBRARY_BYTES: usize = 500_000;
/// Real code, copied until the library is large enough.
const MODULE: &str = include_str!("../../../../shared-io/src/buffer.rs");

pub fn print_rows(root: &Path, problem: &str) -> Result<()> {
    let edits = Cell::new(0);
    let judge =
        |arguments: &[&str]| seconds(cargo_in(root).args(["judge", "test"]).args(arguments));
    let after_edit = |name: &str| {
        let path = root.join(name).join("src/main.rs");
        edits.set(edits.get() + 1);
        let edited = format!("{}// {}\n", fs::read_to_string(&path)?, edits.get());
        fs::write(&path, edited)?;
        judge(&[name])
    };
    let name = format!("`cargo judge test {problem}`, nothing changed, against after an edit");
    row(&name, || judge(&[problem]), || after_edit(problem))?;

    let number = "std::hint::black_box(7)";
    add_problem(root, "plain", "", &format!("fn main() {{ print!(\"{{}}\", {number}) }}"))?;
    let cases = root.join("tiny");
    fs::create_dir(&cases)?;
    for case in 0..TINY_CASES {
        fs::write(cases.join(format!("{case}.in")), "1\n")?;
        fs::write(cases.join(format!("{case}.out")), "7\n")?;
    }
    let binary = with_rustc(&bundle(root, "plain")?, "2021", &cases, "plain")?;
    let shell = || {
        let mut command = Command::new("bash");
        command
            .args(["-c", "for case in tiny/*.in; do \"$0\" <$case >/dev/null; done"])
            .arg(&binary);
        seconds(command.current_dir(root).env_remove("LD_LIBRARY_PATH"))
    };
    judge(&["plain"])?;
    if cfg!(unix) {
        row(
            "1,000 tiny cases, against a shell loop over them",
            || judge(&["plain", "--cases", "tiny"]),
            shell,
        )?;
    }

    add_library(root)?;
    let main = format!("fn main() {{ print!(\"{{}}\", large::used::same({number})) }}");
    add_problem(root, "with-large", "[dependencies]\nlarge.path = '../large'", &main)?;
    let name = "after an edit, one module used of a 500 KB library, against no library";
    row(name, || after_edit("with-large"), || after_edit("plain"))
}

pub fn row(
    name: &str,
    measured: impl Fn() -> Result<f64>,
    base: impl Fn() -> Result<f64>,
) -> Result<()> {
    let mut times = Vec::new();
    let mut base_times = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let base_time = base()?;
        let time = measured()?;
        times.push(time);
        base_times.push(base_time);
        ratios.push(time / base_time);
    }
    let [time, base_time, ratio] = [times, base_times, ratios].map(median);
    println!("| {name} | {time:.2} s against {base_time:.2} s: a ratio of {ratio:.2} |");
    Ok(())
}

pub fn add_crate(root: &Path, name: &str, rest: &str) -> Result<()> {
    fs::create_dir_all(root.join(name).join("src"))?;
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}\n");
    Ok(fs::write(root.join(name).join("Cargo.toml"), manifest)?)
}

fn add_problem(root: &Path, name: &str, rest: &str, main: &str) -> Result<()> {
    add_crate(root, name, &format!("[package.metadata.judge]\n{rest}"))?;
    let cases = root.join("testdata").join(name);
    fs::create_dir_all(&cases)?;
    fs::write(cases.join("a.in"), "")?;
    fs::write(cases.join("a.out"), "7")?;
    Ok(fs::write(root.join(name).join("src/main.rs"), main)?)
}

fn add_library(root: &Path) -> Result<()> {
    add_crate(root, "large", "")?;
    let folder = root.join("large/src");
    let mut lib = String::from("pub mod used;\n");
    fs::write(folder.join("used.rs"), "pub fn same(number: u8) -> u8 { number }")?;
    for copy in 0..LIBRARY_BYTES.div_ceil(MODULE.len()) {
        fs::write(folder.join(format!("copy_{copy}.rs")), MODULE)?;
        lib += &format!("pub mod copy_{copy};\n");
    }
    Ok(fs::write(folder.join("lib.rs"), lib)?)
}
