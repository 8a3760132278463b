//! `shared-io/examples/sum.rs` on ten million numbers, against other ways to read them.

use anyhow::Result;
use bench::build::{submission_of, with_cargo, with_reader, with_rustc};
use bench::race::{Entry, Input, Times, median, peak_memory};
use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ChildStdin;
use std::time::Instant;

const COUNT: usize = 10_000_000;
const ROUNDS: usize = 15;
const BILLION: i64 = 1_000_000_000;
const SHAPES: [(&str, RangeInclusive<i64>, &str); 4] = [
    ("0 to 1000, spaces", 0..=1000, " "),
    ("±1000, spaces", -1000..=1000, " "),
    ("±10^9, one a line", -BILLION..=BILLION, "\n"),
    ("0 to 10^18, spaces", 0..=BILLION * BILLION, " "),
];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let baseline =
        with_rustc(include_bytes!("../examples/baseline.rs"), "2021", folder, "baseline")?;
    let floor = with_rustc(include_bytes!("../examples/floor.rs"), "2021", folder, "floor")?;
    let bundled = with_reader(include_bytes!("../../../shared-io/examples/sum.rs"), folder, "sum")?;
    let short = with_reader(include_bytes!("../examples/short.rs"), folder, "short")?;
    let built = with_cargo(&["--release", "-p", "shared-io", "--example", "sum"])?;
    let proconio = with_cargo(&["--release", "-p", "bench", "--example", "with-proconio"])?;

    println!("\nTime as a share of the baseline's; the median of {ROUNDS} rounds.\n");
    println!(
        "| numbers | from | baseline | bundled | `read()`, bundled | Cargo build | proconio | floor | peak | peak at 10× |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for (name, range, separator) in SHAPES {
        let (body, sum) = numbers(range, separator);
        let path = folder.join("input");
        let text = format!("{COUNT}\n{body}");
        fs::write(&path, &text)?;
        let once = |pipe: &mut ChildStdin| pipe.write_all(text.as_bytes());
        let tenfold = |pipe: &mut ChildStdin| {
            writeln!(pipe, "{}", 10 * COUNT)?;
            for _ in 0..10 {
                pipe.write_all(body.as_bytes())?;
            }
            Ok(())
        };
        for (source, input) in [("file", &Input::File(&path)), ("pipe", &Input::Pipe(&once))] {
            let summers = [&baseline, &bundled, &short, &built, &proconio];
            let mut entries = Vec::from(summers.map(|program| Entry::new(program, input, sum)));
            entries.push(Entry::new(&floor, input, text.len()));
            let times = Times::race(&entries, ROUNDS)?;
            print!("| {name} | {source} | {:.0} ms |", times.milliseconds(0));
            for entry in 1..entries.len() {
                print!(" {:.2} |", times.ratio(entry, 0));
            }
            let large = if source == "pipe" {
                peak_memory(&Entry::new(&bundled, &Input::Pipe(&tenfold), ""))?
            } else {
                String::new()
            };
            println!(" {} | {large} |", peak_memory(&entries[1])?);
        }
    }
    print_compile_times(folder)
}

/// The README's solver as it is submitted, against the same program on std alone.
fn print_compile_times(folder: &Path) -> Result<()> {
    let submission = submission_of(include_bytes!("../examples/list.rs"), folder, "list")?;
    let seconds = |source: &[u8]| {
        let start = Instant::now();
        with_rustc(source, "2021", folder, "timed")?;
        anyhow::Ok(start.elapsed().as_secs_f64())
    };
    let mut base_times = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let base = seconds(include_bytes!("../examples/list-with-std.rs"))?;
        base_times.push(base);
        ratios.push(seconds(&submission)? / base);
    }
    println!(
        "\nA solver on `read` and `list` is {} bytes. `rustc -O` takes {:.2} times the {:.2} s that \
         it takes on std alone.",
        submission.len(),
        median(ratios),
        median(base_times),
    );
    Ok(())
}

/// The text of `COUNT` seeded numbers, and their wrapping sum.
fn numbers(range: RangeInclusive<i64>, separator: &str) -> (String, i64) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    let mut sum = 0i64;
    for _ in 0..COUNT {
        let number = rng.i64(range.clone());
        text += &number.to_string();
        text += separator;
        sum = sum.wrapping_add(number);
    }
    (text, sum)
}
