//! Draws cases from a generator and a brute force that are programs of their own.

use super::{PATIENCE, Sample, Source};
use crate::{usage_error::UsageError, workspace::Problem};
use anyhow::{Result, bail};
use judge_core::excerpt::{head, tail};
use judge_core::files::shown;
use judge_core::program::{self, HelperBuilder};
use judge_core::run::{Job, Launch, Run, Runner, Streams};
use judge_core::stress::{INPUT, Outcome};
use judge_core::{assess::describe_ending, scratch};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// After the first failure it goes on for this long, or this many seeds, for a shorter input.
const EXTRA_TIME: Duration = Duration::from_secs(3);
const EXTRA_SEEDS: u64 = 500;

pub struct Programs {
    generator: (String, Launch),
    brute_force: (String, Launch),
    folder: PathBuf,
    seed: u64,
    seeds_left: u64,
    last_length: usize,
    /// The shortest failing input's length, and when to stop.
    failure: Option<(usize, Instant)>,
}

impl Programs {
    /// A path is from the current folder, or else from the crate's.
    pub fn prepare(
        problem: Problem,
        (generator, brute_force): (&Path, &Path),
        seed: u64,
        runs: u64,
        folder: &Path,
    ) -> Result<Self> {
        let helpers =
            HelperBuilder { workspace: problem.workspace.root(), cache: &problem.cache(), folder };
        let prepare = |role, path: &Path| {
            let places = [path.into(), problem.file("").join(path)];
            let Some(path) = places.iter().find(|path| path.is_file()) else {
                bail!(UsageError(format!("the {role} {path:?} is no file, here or in the crate")));
            };
            Ok((format!("the {role} {}", shown(path)), helpers.prepare(role, path)?))
        };
        let (generator, brute_force) =
            (prepare("generator", generator)?, prepare("brute force", brute_force)?);
        Ok(Self {
            generator,
            brute_force,
            folder: folder.into(),
            seed,
            seeds_left: runs,
            last_length: 0,
            failure: None,
        })
    }

    /// `None` if it outlasts the search for a shorter input.
    fn run(
        &self,
        runner: &mut dyn Runner,
        launch: Launch,
        stdin: Option<PathBuf>,
    ) -> Result<Option<Run>> {
        let left = self.failure.map(|(_, end)| end.saturating_duration_since(Instant::now()));
        let (streams, limits) = (
            Streams::Files { stdin: stdin.map(Into::into) },
            program::limits(left.unwrap_or(PATIENCE)),
        );
        let run = runner.run(&Job { launch, streams, limits, folder: self.folder.clone() })?;
        if has_failed(&run) {
            scratch::check_room(&self.folder)?;
        }
        Ok(left.is_none_or(|left| run.time < left).then_some(run))
    }
}

impl Source for Programs {
    fn next(&mut self, runner: &mut dyn Runner) -> Result<Option<Sample>> {
        while self.seeds_left > 0 {
            let seed = self.seed;
            (self.seed, self.seeds_left) = (seed.wrapping_add(1), self.seeds_left - 1);
            let (name, generator) = &self.generator;
            let Some(made) = self.run(runner, generator.with([seed.to_string()]), None)? else {
                break;
            };
            if has_failed(&made) {
                bail!("{name} {}, on seed {seed}\n{}", describe_ending(&made), tail(&made.stderr));
            }
            let input = made.stdout;
            if self.failure.is_some_and(|(shortest, _)| input.len() >= shortest) {
                continue;
            }
            let (name, brute_force) = &self.brute_force;
            let stdin = scratch::write(&self.folder, INPUT, &input)?;
            let Some(solved) = self.run(runner, brute_force.clone(), Some(stdin))? else { break };
            if has_failed(&solved) {
                let (failure, stderr) = (describe_ending(&solved), tail(&solved.stderr));
                bail!(
                    "{name} {failure}, on this input from seed {seed}:\n{}\n{stderr}",
                    head(&input)
                );
            }
            self.last_length = input.len();
            return Ok(Some(Sample { input, answer: solved.stdout, seed }));
        }
        Ok(None)
    }

    fn reply(&mut self, outcome: Outcome) -> Result<()> {
        match &mut self.failure {
            _ if outcome == Outcome::Pass => {}
            Some((shortest, _)) => *shortest = self.last_length,
            None => {
                self.failure = Some((self.last_length, Instant::now() + EXTRA_TIME));
                self.seeds_left = EXTRA_SEEDS;
            }
        }
        Ok(())
    }
}

fn has_failed(run: &Run) -> bool {
    run.code != Some(0) || run.exceeded.is_some()
}
