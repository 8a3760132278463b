//! # BOJ 2302: 극장 좌석 (Theatre Seats)
//!
//! The last guest of a run of ordinary seats either stays or swaps with the one before: a longer
//! cycle would send someone two seats away. So `ways(k) = ways(k - 1) + ways(k - 2)`. Nobody
//! crosses a VIP, so the runs between VIPs multiply.
//!
//! ```text
//! 1 2 3 [4] 5 6 [7] 8 9
//!   3    ×   2   ×   2    = 12
//! ```
//!
//! O(N) time and space.

use shared_io::Reader;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Ordinary,
    Vip,
}

fn main() {
    shared_io::run(|input, out| {
        let row = parse(input)?;
        writeln!(out, "{}", seatings(&row))
    })
}

fn parse(input: &mut Reader) -> io::Result<Vec<Seat>> {
    let seats = input.int("N", 1..=40)?;
    let mut row = vec![Seat::Ordinary; seats];
    for _ in 0..input.int("M", 0..=seats)? {
        let vip = input.int("VIP seat", 1..=seats)?;
        if row[vip - 1] == Seat::Vip {
            return Err(input.refuse("VIP seat", "listed only once", vip));
        }
        row[vip - 1] = Seat::Vip;
    }
    input.finish()?;
    Ok(row)
}

fn seatings(row: &[Seat]) -> u32 {
    row.split(|&seat| seat == Seat::Vip).map(|run| ways(run.len())).product()
}

/// An empty run has one way, as has a single seat.
fn ways(seats: usize) -> u32 {
    (0..seats).fold((1, 1), |(ways, next), _| (next, ways + next)).0
}
