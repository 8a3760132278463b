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
//! O(1) for each living shark each second: O(C · (M + R·C)) time, O(M + R·C) space.

use shared_io::Reader;
use std::io::{self, Write};
use std::mem::replace;
use Direction::{Down, Left, Right, Up};

const MAX_SIZE: u16 = 10_000;

pub struct Tank {
    pub rows: u16,
    pub columns: u16,
    pub sharks: Vec<Shark>,
}

/// Rows and columns count from 0.
pub struct Shark {
    pub row: u16,
    pub column: u16,
    pub speed: u16,
    pub direction: Direction,
    pub size: u16,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Up,
    Down,
    Right,
    Left,
}

fn main() {
    shared_io::run(|input, out| writeln!(out, "{}", total_catch(&parse(input)?)))
}

pub fn parse(input: &mut Reader) -> io::Result<Tank> {
    let rows = input.int("R", 2..=100)?;
    let columns = input.int("C", 2..=100)?;
    let count: u16 = input.int("M", 0..=rows * columns)?;

    let mut sharks = Vec::with_capacity(count.into());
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
        let direction = [Up, Down, Right, Left][usize::from(input.int("d", 1..=4u8)?) - 1];
        let size = input.int("z", 1..=MAX_SIZE)?;
        if replace(&mut size_taken[usize::from(size)], true) {
            return Err(input.refuse("z", "a size that no other shark has", size));
        }
        sharks.push(Shark { row, column, speed, direction, size });
    }
    input.finish()?;
    Ok(Tank { rows, columns, sharks })
}

fn total_catch(tank: &Tank) -> u32 {
    let mut water = Water::new(tank);
    let mut total = 0;
    for angler in 0..water.columns {
        total += water.catch(angler).map_or(0, u32::from);
        water.swim();
        water.eat();
    }
    total
}

/// The living sharks. Cells are numbered row by row.
struct Water {
    columns: usize,
    swimmers: Vec<Swimmer>,
    /// Each cell's index into `swimmers`, as `eat` last left them.
    residents: Vec<u16>,
}

const NOBODY: u16 = u16::MAX;

impl Water {
    fn new(tank: &Tank) -> Self {
        let swimmers = tank.sharks.iter().map(|shark| Swimmer::new(shark, tank)).collect();
        let residents = vec![NOBODY; usize::from(tank.rows * tank.columns)];
        let mut water = Self { columns: tank.columns.into(), swimmers, residents };
        water.eat(); // No two sharks start in one cell, so this only places them.
        water
    }

    /// Takes the shark nearest the surface, and gives its size.
    fn catch(&mut self, column: usize) -> Option<u16> {
        let mut below = self.residents[column..].iter().step_by(self.columns);
        let &nearest = below.find(|&&resident| resident != NOBODY)?;
        Some(self.swimmers.swap_remove(nearest.into()).size)
    }

    fn swim(&mut self) {
        for Swimmer { phase, step, lap, .. } in &mut self.swimmers {
            *phase += *step;
            *phase -= if phase >= lap { *lap } else { 0 };
        }
    }

    /// Leaves only the biggest shark in each cell.
    fn eat(&mut self) {
        self.residents.fill(NOBODY);
        let mut index = 0;
        while let Some(swimmer) = self.swimmers.get(index) {
            let resident = &mut self.residents[swimmer.cell()];
            if *resident == NOBODY {
                *resident = index as u16;
                index += 1;
            } else {
                // The last swimmer, which has yet to be placed, takes this index and goes next.
                let arrival = self.swimmers.swap_remove(index);
                let resident = &mut self.swimmers[usize::from(*resident)];
                *resident = std::cmp::max_by_key(*resident, arrival, |swimmer| swimmer.size);
            }
        }
    }
}

/// A shark on its lap of a row or a column.
#[derive(Clone, Copy)]
struct Swimmer {
    phase: u16,
    step: u16,
    lap: u16,
    /// The cell of phase 0, and the difference between one cell and the next.
    origin: u16,
    stride: u16,
    size: u16,
}

impl Swimmer {
    fn new(&Shark { row, column, speed, direction, size }: &Shark, tank: &Tank) -> Self {
        let (place, length, origin, stride) = match direction {
            Up | Down => (row, tank.rows, column, tank.columns),
            Left | Right => (column, tank.columns, row * tank.columns, 1),
        };
        let lap = 2 * (length - 1);
        let phase = match direction {
            Down | Right => place,
            Up | Left => lap - place,
        };
        Self { phase, step: speed % lap, lap, origin, stride, size }
    }

    fn cell(&self) -> usize {
        usize::from(self.origin + self.phase.min(self.lap - self.phase) * self.stride)
    }
}
