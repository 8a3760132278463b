//! The cost of being a Rust process. The solvers' times are multiples of this one's.

fn main() {
    println!("0");
}
