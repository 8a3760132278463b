//! What `print.rs` does, with `writeln!` on a `BufWriter`.

use std::io::{BufWriter, Write, read_to_string, stdin, stdout};

fn main() {
    let count: i64 = read_to_string(stdin()).unwrap().trim().parse().unwrap();
    let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
    for index in 0..count {
        writeln!(out, "{}", index * 7919 % 1_000_000_007).unwrap();
    }
}
