//! The golden files, and a brute force that builds the burger as a string.

use proptest::prelude::*;

fn main() -> std::process::ExitCode {
    harness::problem!().stress(meals(), |(n, x)| format!("{n} {x}\n"), patties_eaten).test()
}

/// A level and a number of layers. The bite is cut down to the burger, so both shrink freely.
fn meals() -> impl Strategy<Value = (u32, usize)> {
    let bites = prop_oneof![0..32usize, 0..1usize << 14];
    (1..=12u32, bites).prop_map(|(level, bite)| (level, bite % burger(level).len() + 1))
}

fn burger(level: u32) -> String {
    (0..level).fold("P".into(), |inner, _| format!("B{inner}P{inner}B"))
}

fn patties_eaten(&(level, eaten): &(u32, usize)) -> usize {
    burger(level)[..eaten].matches('P').count()
}
