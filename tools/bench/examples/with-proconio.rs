//! The same sum through proconio, AtCoder's usual reader.

fn main() {
    proconio::input!(count: u64);
    let mut sum = 0i64;
    for _ in 0..count {
        proconio::input!(number: i64);
        sum = sum.wrapping_add(number);
    }
    println!("{sum}");
}
