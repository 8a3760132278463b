//! Reads a count, and prints that many integers with the reader's `println!`.

use shared_io::{Reader, println};

fn main() {
    shared_io::buffered(|| {
        let count: i64 = Reader::stdin().read().unwrap();
        for index in 0..count {
            println!("{}", index * 7919 % 1_000_000_007);
        }
    })
}
