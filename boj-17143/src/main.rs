//! # BOJ 17143: 낚시왕 (Fishing King)
//!
//! Unfold a shark's trip to the far wall and back, and it is a lap of 2(L - 1) phases on an
//! axis of L cells. Turning disappears: each second adds `speed % lap` to the phase.
//!
//! ```text
//! phase    0 -> 1 -> 2 -> 3        L = 4, so a lap is 6 phases
//!          ^              |
//!          +--- 5 <- 4 <--+
//! cell     0    1    2    3
//! ```
//!
//! A table gives each phase's cell, and covers two laps so that it does the wrapping too.
//! Each second the sharks claim their cells on an empty grid, and a clash removes the smaller.
//!
//! O(1) for each living shark each second: O(C · (M + R·C)) time, O(M + R·C) space.

use shared_io::Reader;
use std::io::{self, Write};
use std::mem::replace;

const MAX_SIDE: u16 = 100;
const MAX_SIZE: u16 = 10_000;

/// Rows and columns count from 0.
struct Shark {
    row: u16,
    column: u16,
    speed: u16,
    direction: Direction,
    size: u16,
}

/// Its parts serve as indices, to spare unpredictable branches.
#[derive(Clone, Copy)]
struct Direction {
    is_horizontal: bool,
    is_backward: bool,
}

const UP: Direction = Direction { is_horizontal: false, is_backward: true };
const DOWN: Direction = Direction { is_horizontal: false, is_backward: false };
const RIGHT: Direction = Direction { is_horizontal: true, is_backward: false };
const LEFT: Direction = Direction { is_horizontal: true, is_backward: true };

fn main() {
    shared_io::run(|input, out| writeln!(out, "{}", total_catch(parse(input)?)))
}

fn parse(input: &mut Reader) -> io::Result<Tank> {
    let rows = input.int("R", 2..=MAX_SIDE)?;
    let columns = input.int("C", 2..=MAX_SIDE)?;
    let count = input.int("M", 0..=rows * columns)?;

    let mut tank = Tank::new(rows, columns);
    let mut cell_taken = vec![false; usize::from(rows * columns)];
    let mut size_taken = vec![false; usize::from(MAX_SIZE) + 1];
    for _ in 0..count {
        let row = input.int("r", 1..=rows)? - 1;
        let column = input.int("c", 1..=columns)? - 1;
        if replace(&mut cell_taken[usize::from(row * columns + column)], true) {
            let cell = format!("{} {}", row + 1, column + 1);
            return Err(input.refuse("r c", "a cell that no other shark starts in", cell));
        }
        let speed = input.int("s", 0..=1000)?;
        let direction = [UP, DOWN, RIGHT, LEFT][usize::from(input.int("d", 1..=4u8)?) - 1];
        let size = input.int("z", 1..=MAX_SIZE)?;
        if replace(&mut size_taken[usize::from(size)], true) {
            return Err(input.refuse("z", "a size that no other shark has", size));
        }
        tank.add(Shark { row, column, speed, direction, size });
    }
    input.finish()?;
    Ok(tank)
}

struct Tank {
    rows: u16,
    columns: u16,
    stops: Vec<Stop>,
    /// Vertical, then horizontal.
    laps: [Lap; 2],
    swimmers: Vec<Swimmer>,
}

/// A shark on its lap. Cells are numbered row by row.
#[derive(Clone, Copy)]
struct Swimmer {
    /// An index into the table of stops.
    phase: u16,
    step: u16,
    /// The first cell of the row or column that it swims along.
    origin: u16,
    size: u16,
}

/// Where a phase puts a shark.
struct Stop {
    /// The same phase, on the first lap.
    phase: u16,
    /// Added to the origin, this gives the cell.
    offset: u16,
}

/// The part of the table of stops that serves one axis.
struct Lap {
    start: u16,
    length: u16,
}

impl Lap {
    /// Adds two laps of an axis of `cells` cells, numbered `stride` apart, to the table.
    fn add(stops: &mut Vec<Stop>, cells: u16, stride: u16) -> Self {
        let (start, length) = (stops.len() as u16, 2 * (cells - 1));
        stops.extend((0..length).chain(0..length).map(|phase| Stop {
            phase: start + phase,
            offset: phase.min(length - phase) * stride,
        }));
        Self { start, length }
    }
}

impl Tank {
    fn new(rows: u16, columns: u16) -> Self {
        let (mut stops, swimmers) = (Vec::new(), Vec::with_capacity(usize::from(rows * columns)));
        let laps = [Lap::add(&mut stops, rows, columns), Lap::add(&mut stops, columns, 1)];
        Self { rows, columns, stops, laps, swimmers }
    }

    fn add(&mut self, Shark { row, column, speed, direction, size }: Shark) {
        let axis = usize::from(direction.is_horizontal);
        let (cell, origin) = [(row, column), (column, row * self.columns)][axis];
        let Lap { start, length } = self.laps[axis];
        let phase = start + [cell, length - cell][usize::from(direction.is_backward)];
        self.swimmers.push(Swimmer { phase, step: speed % length, origin, size });
    }
}

fn total_catch(mut tank: Tank) -> u32 {
    let columns = usize::from(tank.columns);
    let mut grid = vec![EMPTY; usize::from(tank.rows) * columns];
    let mut total = 0;
    for angler in 0..columns {
        settle_and_swim(&mut tank.swimmers, &tank.stops, &mut grid);
        if let Some(&nearest) = grid[angler..].iter().step_by(columns).find(|&&i| i != EMPTY) {
            total += u32::from(tank.swimmers.swap_remove(nearest.into()).size);
        }
    }
    total
}

const EMPTY: u16 = u16::MAX;

/// Fills `grid` with the index of each cell's one survivor, and moves it on for the next second.
fn settle_and_swim(swimmers: &mut Vec<Swimmer>, stops: &[Stop], grid: &mut [u16]) {
    grid.fill(EMPTY);
    let mut index = 0;
    while let Some(swimmer) = swimmers.get_mut(index) {
        let stop = &stops[usize::from(swimmer.phase)];
        swimmer.phase = stop.phase + swimmer.step;
        let resident = &mut grid[usize::from(swimmer.origin) + usize::from(stop.offset)];
        if *resident == EMPTY {
            *resident = index as u16;
            index += 1;
        } else {
            // The last swimmer, which has yet to settle, takes this index and goes next.
            let arrival = swimmers.swap_remove(index);
            let resident = &mut swimmers[usize::from(*resident)];
            *resident = std::cmp::max_by_key(*resident, arrival, |swimmer| swimmer.size);
        }
    }
}
