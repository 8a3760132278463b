//! Draws the tank at the start and after each second, to show where a simulation goes wrong:
//! `cargo run -p boj-17143 --example trace < FILE`.
//!
//! A shark turns only when it steps, so one that ends at a wall still faces it.

#[path = "../tests/simulation/mod.rs"]
mod simulation;
#[allow(dead_code)] // Only its `parse` is used here.
#[path = "../src/main.rs"]
mod solver;

use itertools::Itertools;
use shared_io::Reader;
use simulation::{Direction, Shark, Tank, DIRECTIONS};
use std::io::{self, Write};

fn main() {
    shared_io::run(|input, out| trace(parse(input)?, out))
}

/// Reads the tank with the solver's checks, and counts its rows and columns from 1.
fn parse(input: &mut Reader) -> io::Result<Tank> {
    let tank = solver::parse(input)?;
    let sharks = tank.sharks.iter().map(|shark| Shark {
        row: usize::from(shark.row) + 1,
        column: usize::from(shark.column) + 1,
        speed: shark.speed.into(),
        direction: DIRECTIONS[shark.direction as usize],
        size: shark.size.into(),
    });
    Ok(Tank { rows: tank.rows.into(), columns: tank.columns.into(), sharks: sharks.collect() })
}

fn trace(mut tank: Tank, out: &mut impl Write) -> io::Result<()> {
    let biggest = tank.sharks.iter().map(|shark| shark.size).max().unwrap_or(0);
    let width = (biggest.to_string().len() + 2).max(4);
    writeln!(out, "start")?;
    draw(&tank, 0, width, out)?;
    let mut total = 0;
    for second in 1..=tank.columns {
        let caught = tank.second(second);
        total += caught.map_or(0, |shark| shark.size);
        let caught = caught
            .map_or("nothing".into(), |Shark { size, row, .. }| format!("{size} in row {row}"));
        writeln!(out, "\nsecond {second}: caught {caught}, total {total}")?;
        draw(&tank, second, width, out)?;
    }
    Ok(())
}

/// The angler is the `@` above the column numbers, and starts in column 0.
fn draw(tank: &Tank, angler: usize, width: usize, out: &mut impl Write) -> io::Result<()> {
    let background = |row, column| match (row, column) {
        (0, 0) => String::new(),
        (0, label) | (label, 0) => format!("{label}"),
        _ => ".".into(),
    };
    let line = |row| (0..=tank.columns).map(|column| background(row, column)).collect_vec();
    let mut lines = (0..=tank.rows).map(line).collect_vec();
    for shark in &tank.sharks {
        let arrow = match shark.direction {
            Direction::Up => '↑',
            Direction::Down => '↓',
            Direction::Right => '→',
            Direction::Left => '←',
        };
        lines[shark.row][shark.column] = format!("{}{arrow}", shark.size);
    }
    writeln!(out, "{:>1$}", '@', width * (angler + 1))?;
    lines.iter().try_for_each(|line| writeln!(out, "{:>width$}", line.iter().format("")))
}

#[test]
fn draws_every_second() {
    // 3↓ and 8↑ meet in the middle, where 5← arrives too.
    let input = "3 3 3\n1 2 1 2 3\n3 2 1 1 8\n2 3 1 4 5\n";
    let expected = "\
start
   @
       1   2   3
   1   .  3↓   .
   2   .   .  5←
   3   .  8↑   .

second 1: caught nothing, total 0
       @
       1   2   3
   1   .   .   .
   2   .  8↑   .
   3   .   .   .

second 2: caught 8 in row 2, total 8
           @
       1   2   3
   1   .   .   .
   2   .   .   .
   3   .   .   .

second 3: caught nothing, total 8
               @
       1   2   3
   1   .   .   .
   2   .   .   .
   3   .   .   .
";
    let mut drawn = Vec::new();
    trace(parse(&mut Reader::new(input.as_bytes())).unwrap(), &mut drawn).unwrap();
    assert_eq!(String::from_utf8(drawn).unwrap(), expected);
}
