//! Reads a count and then that many `i64`, and prints their wrapping sum.

use std::io::Write;

fn main() {
    shared_io::run(|input, out| {
        let count: u64 = input.int("count", ..)?;
        let mut sum = 0i64;
        for _ in 0..count {
            sum = sum.wrapping_add(input.int("number", ..)?);
        }
        input.finish()?;
        writeln!(out, "{sum}")
    })
}
