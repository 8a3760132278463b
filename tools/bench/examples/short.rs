//! What `shared-io/examples/sum.rs` does, with the plain function `read`.

use shared_io::{println, read};

fn main() {
    shared_io::buffered(|| {
        let mut sum = 0i64;
        for _ in 0..read::<u64>() {
            sum = sum.wrapping_add(read());
        }
        println!("{sum}");
    })
}
