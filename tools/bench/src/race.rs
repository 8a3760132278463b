//! Times programs against each other, and measures their memory.

use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::time::Instant;

pub enum Input<'a> {
    File(&'a Path),
    Pipe(&'a dyn Fn(&mut ChildStdin) -> io::Result<()>),
}

pub struct Entry<'a> {
    pub program: &'a Path,
    pub arguments: Vec<&'a str>,
    pub input: &'a Input<'a>,
    /// What it must print, every time, for its time to count.
    pub answer: String,
}

impl<'a> Entry<'a> {
    pub fn new(program: &'a Path, input: &'a Input, answer: impl ToString) -> Self {
        Self { program, arguments: Vec::new(), input, answer: answer.to_string() }
    }
}

/// The seconds that each entry took, round by round.
pub struct Times(Vec<Vec<f64>>);

impl Times {
    /// Each round starts with a different entry, so none always follows the same one.
    pub fn race(entries: &[Entry], rounds: usize) -> Result<Self> {
        let mut times = vec![Vec::new(); entries.len()];
        for round in 0..rounds {
            for index in (0..entries.len()).map(|turn| (round + turn) % entries.len()) {
                let entry = &entries[index];
                let Entry { program, answer, .. } = entry;
                let start = Instant::now();
                let printed = printed(entry)?;
                times[index].push(start.elapsed().as_secs_f64());
                ensure!(
                    printed.trim() == answer.trim(),
                    "{program:?} printed {printed:?}, not {answer:?}"
                );
            }
        }
        Ok(Self(times))
    }

    pub fn milliseconds(&self, entry: usize) -> f64 {
        median(self.0[entry].clone()) * 1e3
    }

    /// The median of the rounds' own ratios.
    pub fn ratio(&self, entry: usize, base: usize) -> f64 {
        median(self.0[entry].iter().zip(&self.0[base]).map(|(time, base)| time / base).collect())
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A table cell with the peak memory, from GNU time.
pub fn peak_memory(Entry { program, arguments, input, .. }: &Entry) -> Result<String> {
    let time = "/usr/bin/time";
    if !Command::new(time).arg("--version").output().is_ok_and(|run| run.status.success()) {
        return Ok("needs GNU time".into());
    }
    let report = tempfile::NamedTempFile::new()?;
    let mut command = Command::new(time);
    command.args(["-f", "%M", "-o"]).arg(report.path()).arg(program).args(arguments);
    run(&mut command, input)?;
    Ok(format!("{:.1} MB", fs::read_to_string(report)?.trim().parse::<f64>()? / 1024.0))
}

pub fn printed(entry: &Entry) -> Result<String> {
    run(Command::new(entry.program).args(&entry.arguments), entry.input)
}

fn run(command: &mut Command, input: &Input) -> Result<String> {
    let stdin = match input {
        Input::File(path) => File::open(path)?.into(),
        Input::Pipe(_) => Stdio::piped(),
    };
    // Cargo's library path would slow the start of every process, and so flatter the ratios.
    let mut child =
        command.env_remove("LD_LIBRARY_PATH").stdin(stdin).stdout(Stdio::piped()).spawn()?;
    if let (Input::Pipe(feed), Some(mut pipe)) = (input, child.stdin.take()) {
        feed(&mut pipe)?;
    }
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

#[test]
fn a_ratio_is_taken_within_each_round() {
    // The machine slows down between the two runs of the second round.
    let times = Times(vec![vec![1.0, 1.0, 4.0], vec![2.0, 8.0, 8.0]]);
    assert_eq!((times.ratio(1, 0), times.milliseconds(1)), (2.0, 8000.0));
}
