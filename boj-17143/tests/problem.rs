//! The golden files, and random tanks against the step-by-step simulation.

mod simulation;

use itertools::Itertools;
use proptest::{collection::vec, prelude::*, sample::select};
use simulation::{Shark, Tank, DIRECTIONS};

fn main() -> std::process::ExitCode {
    // Small tanks are crowded, so sharks meet. The few large ones reach the limits.
    let tanks = prop_oneof![19 => tanks(6, 12), 1 => tanks(100, 1000)];
    harness::problem!().stress(tanks, to_input, total_catch).test()
}

/// Sharks are drawn without regard to the tank, and those that break a rule are left out.
/// So every part shrinks on its own, and the input stays valid.
fn tanks(side: usize, speed: u32) -> impl Strategy<Value = Tank> {
    let shark =
        (1..=side, 1..=side, 0..=speed, select(DIRECTIONS.to_vec()), 1..=10_000u32).prop_map(
            |(row, column, speed, direction, size)| Shark { row, column, speed, direction, size },
        );
    (2..=side, 2..=side, vec(shark, 0..60)).prop_map(|(rows, columns, sharks)| {
        let inside =
            sharks.into_iter().filter(|shark| shark.row <= rows && shark.column <= columns);
        let distinct = inside.unique_by(|shark| (shark.row, shark.column)).unique_by(|s| s.size);
        Tank { rows, columns, sharks: distinct.collect() }
    })
}

fn to_input(Tank { rows, columns, sharks }: &Tank) -> String {
    let lines = sharks.iter().map(|&Shark { row, column, speed, direction, size }| {
        format!("{row} {column} {speed} {} {size}\n", direction as u8)
    });
    format!("{rows} {columns} {}\n{}", sharks.len(), lines.format(""))
}

fn total_catch(tank: &Tank) -> u32 {
    let mut tank = tank.clone();
    (1..=tank.columns).filter_map(|column| tank.second(column)).map(|shark| shark.size).sum()
}
