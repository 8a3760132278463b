//! Only reads the bytes, 64 KiB at a time, and prints how many there were.

use std::io::Read;

fn main() {
    let mut buffer = vec![0; 1 << 16];
    let mut total = 0;
    while let count @ 1.. = std::io::stdin().read(&mut buffer).unwrap() {
        total += count;
    }
    println!("{total}");
}
