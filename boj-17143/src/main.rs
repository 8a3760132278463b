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

const MAX_SIDE: u8 = 100;
const MAX_SIZE: u16 = 10_000;

struct Tank {
    rows: u16,
    columns: u16,
    sharks: Vec<Shark>,
}

/// Rows and columns count from 0.
struct Shark {
    row: u8,
    column: u8,
    speed: u16,
    direction: Direction,
    size: u16,
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
    Right,
    Left,
}
use Direction::{Down, Left, Right, Up};

fn main() {
    shared_io::run(|input, out| writeln!(out, "{}", total_catch(parse(input)?)))
}

fn parse(input: &mut Reader) -> io::Result<Tank> {
    let rows = input.int("R", 2..=MAX_SIDE)?;
    let columns = input.int("C", 2..=MAX_SIDE)?;
    let count = input.int("M", 0..=usize::from(rows) * usize::from(columns))?;

    let mut sharks = Vec::with_capacity(count);
    let mut cell_taken = [[false; MAX_SIDE as usize]; MAX_SIDE as usize];
    let mut size_taken = [false; MAX_SIZE as usize + 1];
    for _ in 0..count {
        let row = input.int("r", 1..=rows)? - 1;
        let column = input.int("c", 1..=columns)? - 1;
        if replace(&mut cell_taken[usize::from(row)][usize::from(column)], true) {
            let cell = format!("{} {}", row + 1, column + 1);
            return Err(input.refuse("r c", "a cell that no other shark starts in", cell));
        }
        let speed = input.int("s", 0..=1000)?;
        let direction = [Up, Down, Right, Left][input.int("d", 1..=4)? - 1];
        let size = input.int("z", 1..=MAX_SIZE)?;
        if replace(&mut size_taken[usize::from(size)], true) {
            return Err(input.refuse("z", "a size that no other shark has", size));
        }
        sharks.push(Shark { row, column, speed, direction, size });
    }
    input.finish()?;
    Ok(Tank { rows: rows.into(), columns: columns.into(), sharks })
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

fn total_catch(Tank { rows, columns, sharks }: Tank) -> u32 {
    let mut stops = Vec::new();
    let laps = [Lap::add(&mut stops, rows, columns), Lap::add(&mut stops, columns, 1)];
    let mut swimmers: Vec<_> = sharks.into_iter().map(|s| launch(&s, &laps, columns)).collect();

    let columns = usize::from(columns);
    let mut grid = vec![EMPTY; usize::from(rows) * columns];
    let mut total = 0;
    for angler in 0..columns {
        settle_and_swim(&mut swimmers, &stops, &mut grid);
        if let Some(&nearest) = grid[angler..].iter().step_by(columns).find(|&&i| i != EMPTY) {
            total += u32::from(swimmers.swap_remove(nearest.into()).size);
        }
    }
    total
}

fn launch(shark: &Shark, laps: &[Lap; 2], columns: u16) -> Swimmer {
    let (row, column) = (u16::from(shark.row), u16::from(shark.column));
    // Choosing by index spares a branch that mixed directions would make unpredictable.
    let axis = usize::from(matches!(shark.direction, Right | Left));
    let (lap, cell, origin) = (&laps[axis], [row, column][axis], [column, row * columns][axis]);
    let phase = if matches!(shark.direction, Down | Right) { cell } else { lap.length - cell };
    Swimmer { phase: lap.start + phase, step: shark.speed % lap.length, origin, size: shark.size }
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
