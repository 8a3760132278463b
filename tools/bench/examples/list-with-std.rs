//! What `list.rs` does, with std alone.

use std::io::Write;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let n: usize = tokens.next().unwrap().parse().unwrap();
    let values: Vec<i64> = tokens.take(n).map(|token| token.parse().unwrap()).collect();
    writeln!(out, "{}", values.iter().sum::<i64>()).unwrap();
}
