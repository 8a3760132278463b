//! The statement, followed to the letter: sharks step cell by cell. It shares no code with the
//! solver. Rows and columns count from 1.

use itertools::Itertools;
use std::cmp::Reverse;

#[derive(Clone, Debug)]
pub struct Tank {
    pub rows: usize,
    pub columns: usize,
    pub sharks: Vec<Shark>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shark {
    pub row: usize,
    pub column: usize,
    pub speed: u32,
    pub direction: Direction,
    pub size: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Up = 1,
    Down,
    Right,
    Left,
}
use Direction::{Down, Left, Right, Up};

/// In the order of the input's 1 to 4.
pub const DIRECTIONS: [Direction; 4] = [Up, Down, Right, Left];

impl Tank {
    /// Plays the second in which the angler reaches `column`, and gives the shark caught.
    pub fn second(&mut self, column: usize) -> Option<Shark> {
        let below = self.sharks.iter().positions(|shark| shark.column == column);
        let nearest = below.min_by_key(|&index| self.sharks[index].row);
        let caught = nearest.map(|index| self.sharks.remove(index));

        for shark in &mut self.sharks {
            for _ in 0..shark.speed {
                shark.step(self.rows, self.columns);
            }
        }
        self.sharks.sort_by_key(|shark| (shark.row, shark.column, Reverse(shark.size)));
        self.sharks.dedup_by_key(|shark| (shark.row, shark.column));
        caught
    }
}

impl Shark {
    fn step(&mut self, rows: usize, columns: usize) {
        self.direction = match self.direction {
            Up if self.row == 1 => Down,
            Down if self.row == rows => Up,
            Right if self.column == columns => Left,
            Left if self.column == 1 => Right,
            onward => onward,
        };
        match self.direction {
            Up => self.row -= 1,
            Down => self.row += 1,
            Right => self.column += 1,
            Left => self.column -= 1,
        }
    }
}
