//! What `print.rs` does, outside `buffered`, where each line is a system call.

use shared_io::{println, read};

fn main() {
    let count: i64 = read();
    for index in 0..count {
        println!("{}", index * 7919 % 1_000_000_007);
    }
}
