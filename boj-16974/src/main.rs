//! # BOJ 16974: 레벨 햄버거 (Level Burger)
//!
//! The burger is too big to build, but its sizes have closed forms, so a sub-burger that is
//! eaten whole is counted at once. The bite ends inside at most one of the two sub-burgers,
//! and only that one is opened.
//!
//! ```text
//! B [ level - 1 ] P [ level - 1 ] B
//! ------------------------>          the first half is counted, the second is opened
//! ```
//!
//! O(N) time and space.

use shared_io::Reader;
use std::io::{self, Write};

fn main() {
    shared_io::run(|input, out| {
        let (level, eaten) = parse(input)?;
        writeln!(out, "{}", patties_eaten(level, eaten))
    })
}

fn parse(input: &mut Reader) -> io::Result<(u32, u64)> {
    let level = input.int("N", 1..=50)?;
    let eaten = input.int("X", 1..=layers(level))?;
    input.finish()?;
    Ok((level, eaten))
}

/// Solves `layers(L) = 2 · layers(L - 1) + 3`, from `layers(0) = 1`.
fn layers(level: u32) -> u64 {
    (4 << level) - 3
}

/// Solves `patties(L) = 2 · patties(L - 1) + 1`, from `patties(0) = 1`.
fn patties(level: u32) -> u64 {
    (2 << level) - 1
}

/// The patties among the bottom `eaten` layers.
fn patties_eaten(level: u32, eaten: u64) -> u64 {
    if eaten == 0 {
        return 0;
    }
    if eaten >= layers(level) {
        return patties(level);
    }
    let middle = 1 + layers(level - 1) + 1;
    if eaten < middle {
        patties_eaten(level - 1, eaten - 1)
    } else {
        patties(level - 1) + 1 + patties_eaten(level - 1, eaten - middle)
    }
}
