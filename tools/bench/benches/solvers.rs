//! Each problem's cases named `largest…`, against a program that only prints 0.

use anyhow::Result;
use bench::build::{bundle, problems, repository, with_cargo, with_rustc};
use bench::race::{Entry, Input, Times, peak_memory};
use judge_core::cases::{self, Expected};

const ROUNDS: usize = 2001;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let zero = with_rustc(include_bytes!("../examples/zero.rs"), "2021", scratch.path(), "zero")?;

    println!("\nTime as a multiple of printing 0; the median of {ROUNDS} rounds.\n");
    println!(
        "| problem | case | printing 0 | bundled | Cargo build | peak |\n|---|---|---|---|---|---|"
    );
    for problem in problems()?.packages {
        let name = problem.name.as_str();
        let mut cases = cases::find(&cases::folder(repository(), name)).unwrap_or_default();
        cases.retain(|case| case.name.starts_with("largest"));
        if cases.is_empty() {
            continue;
        }
        let bundled = with_rustc(
            &bundle(repository(), name)?,
            problem.edition.as_str(),
            scratch.path(),
            name,
        )?;
        let built = with_cargo(&["--release", "-p", name])?;
        for case in cases {
            let (path, Expected::Answer(answer)) = case.open()? else { continue };
            let input = &Input::File(path);
            let answer = String::from_utf8(answer)?;
            let entries = [
                Entry::new(&zero, input, "0"),
                Entry::new(&bundled, input, &answer),
                Entry::new(&built, input, &answer),
            ];
            let times = Times::race(&entries, ROUNDS)?;
            let base = times.milliseconds(0);
            let bundled = times.ratio(1, 0);
            let built = times.ratio(2, 0);
            let peak = peak_memory(&entries[1])?;
            println!(
                "| {name} | {} | {base:.2} ms | {bundled:.2} | {built:.2} | {peak} |",
                case.name
            );
        }
    }
    Ok(())
}
