//! The usual fast way to sum numbers with std alone. The reader's times are shares of this one's.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_ascii_whitespace().skip(1).map(|token| token.parse::<i64>().unwrap());
    println!("{}", numbers.fold(0, i64::wrapping_add));
}
