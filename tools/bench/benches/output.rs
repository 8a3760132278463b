//! `shared_io::println!` on three million integers, against `writeln!` on a `BufWriter`.

use anyhow::Result;
use bench::build::{with_cargo, with_reader, with_rustc};
use bench::race::{Entry, Input, Times, printed};
use std::io::Write;
use std::process::ChildStdin;

const COUNT: usize = 3_000_000;
const ROUNDS: usize = 21;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let std = with_rustc(include_bytes!("../examples/print-with-std.rs"), "2021", folder, "std")?;
    let bundled = with_reader(include_bytes!("../examples/print.rs"), folder, "ours")?;
    let unbuffered =
        with_reader(include_bytes!("../examples/print-unbuffered.rs"), folder, "slow")?;
    let built = with_cargo(&["--release", "-p", "bench", "--example", "print"])?;

    let count = |pipe: &mut ChildStdin| writeln!(pipe, "{COUNT}");
    let input = &Input::Pipe(&count);
    let answer = printed(&Entry::new(&std, input, ""))?;
    let entries =
        [&std, &bundled, &built, &unbuffered].map(|program| Entry::new(program, input, &answer));
    let times = Times::race(&entries, ROUNDS)?;
    println!("\nTime as a share of the `BufWriter`'s; the median of {ROUNDS} rounds.\n");
    println!("| `writeln!` on a `BufWriter` | `println!`, bundled | Cargo build | not buffered |");
    println!("|---|---|---|---|");
    print!("| {:.0} ms |", times.milliseconds(0));
    for entry in 1..entries.len() {
        print!(" {:.2} |", times.ratio(entry, 0));
    }
    println!();
    Ok(())
}
