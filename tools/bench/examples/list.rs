//! A solver on `read` and `list`.

use shared_io::{list, println, read};

fn main() {
    shared_io::buffered(solve)
}

fn solve() {
    let values: Vec<i64> = list(read());
    println!("{}", values.iter().sum::<i64>());
}
