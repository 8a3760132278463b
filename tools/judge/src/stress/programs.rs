//! Draws cases from a generator and a brute force that are programs of their own.

use super::{Sample, Source};
use crate::run::helper::{Helper, PATIENCE};
use anyhow::{Result, bail};
use judge_core::assess::describe_ending;
use judge_core::excerpt::{head, tail};
use judge_core::run::{Job, Launch, Run, Runner};
use judge_core::stress::{INPUT, Outcome};
use judge_core::{helper, scratch};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

// After the first failure it goes on for this long, or this many seeds, for a shorter input.
const EXTRA_TIME: Duration = Duration::from_secs(3);
const EXTRA_SEEDS: u64 = 500;

pub struct Programs {
    generator: Helper,
    brute_force: Option<Helper>,
    folder: PathBuf,
    next_seed: u64,
    seeds_left: u64,
    last_length: usize,
    shortest_failure: Option<usize>,
    /// When the search for a shorter input ends, once it has begun.
    deadline: Option<Instant>,
}

impl Programs {
    pub fn new(
        generator: Helper,
        brute_force: Option<Helper>,
        seed: u64,
        runs: u64,
        folder: &Path,
    ) -> Self {
        Self {
            generator,
            brute_force,
            folder: folder.into(),
            next_seed: seed,
            seeds_left: runs,
            last_length: 0,
            shortest_failure: None,
            deadline: None,
        }
    }

    /// `None` past the deadline.
    fn generate(&self, runner: &mut dyn Runner, seed: u64) -> Result<Option<Vec<u8>>> {
        let Helper { name, launch } = &self.generator;
        let Some(run) = self.run(runner, launch.with([seed.to_string()]), None)? else {
            return Ok(None);
        };
        if !run.has_succeeded() {
            bail!("{name} {}, on seed {seed}\n{}", describe_ending(&run), tail(&run.stderr));
        }
        Ok(Some(run.stdout))
    }

    /// `None` past the deadline.
    fn solve(&self, runner: &mut dyn Runner, input: &[u8], seed: u64) -> Result<Option<Vec<u8>>> {
        let Some(Helper { name, launch }) = &self.brute_force else { return Ok(Some(Vec::new())) };
        let stdin = scratch::write(&self.folder, INPUT, input)?;
        let Some(run) = self.run(runner, launch.clone(), Some(&stdin))? else { return Ok(None) };
        if !run.has_succeeded() {
            bail!(
                "{name} {}, on this input from seed {seed}:\n{}\n{}",
                describe_ending(&run),
                head(input),
                tail(&run.stderr)
            );
        }
        Ok(Some(run.stdout))
    }

    fn run(
        &self,
        runner: &mut dyn Runner,
        launch: Launch,
        stdin: Option<&Path>,
    ) -> Result<Option<Run>> {
        let time_left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let limits = helper::limits(time_left.unwrap_or(PATIENCE));
        let run = runner.run(&Job::on_files(launch, stdin, limits, &self.folder))?;
        if !run.has_succeeded() {
            scratch::check_room(&self.folder)?;
        }
        if time_left.is_some_and(|left| run.time >= left) {
            return Ok(None);
        }
        Ok(Some(run))
    }
}

impl Source for Programs {
    fn has_answers(&self) -> bool {
        self.brute_force.is_some()
    }

    fn next(&mut self, runner: &mut dyn Runner) -> Result<Option<Sample>> {
        while self.seeds_left > 0 {
            let seed = self.next_seed;
            self.next_seed = seed.wrapping_add(1);
            self.seeds_left -= 1;
            let Some(input) = self.generate(runner, seed)? else { break };
            if self.shortest_failure.is_some_and(|shortest| input.len() >= shortest) {
                continue;
            }
            let Some(answer) = self.solve(runner, &input, seed)? else { break };
            self.last_length = input.len();
            return Ok(Some(Sample { input, answer, seed }));
        }
        Ok(None)
    }

    fn reply(&mut self, outcome: Outcome) -> Result<()> {
        if outcome == Outcome::Pass {
            return Ok(());
        }
        self.shortest_failure = Some(self.last_length);
        if self.deadline.is_none() {
            self.deadline = Some(Instant::now() + EXTRA_TIME);
            self.seeds_left = EXTRA_SEEDS;
        }
        Ok(())
    }
}
