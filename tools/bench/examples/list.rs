//! A solver on `read` and `list`.

use std::io::Write;

fn main() {
    shared_io::run(|input, out| {
        let n = input.read()?;
        let values: Vec<i64> = input.list(n)?;
        writeln!(out, "{}", values.iter().sum::<i64>())
    })
}
