//! Reads a count, and prints that many integers with the reader's `println!`.

use shared_io::{println, read};

fn main() {
    shared_io::buffered(|| {
        let count: i64 = read();
        for index in 0..count {
            println!("{}", index * 7919 % 1_000_000_007);
        }
    })
}
