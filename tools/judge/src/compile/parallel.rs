//! Builds several problems side by side, one on each core.

use crate::interrupt::{self, Action};
use crate::report;
use crate::workspace::Problem;
use anyhow::{Context, Result};
use judge_core::scratch::CannotWrite;
use std::path::Path;
use std::sync::Mutex;
use std::{fs, thread};

/// The parser recurses, and a thread's usual stack is smaller than the main one's.
const STACK_BYTES: usize = 256 << 20;

/// Gives each problem's result, in their order, once all are done. `build` is given a folder of
/// the problem's own, inside `scratch`.
pub fn build_each<T: Send>(
    problems: &[Problem],
    scratch: &Path,
    build: impl Fn(Problem, &Path) -> T + Sync,
) -> Result<Vec<T>> {
    let mut jobs = Vec::new();
    let mut results: Vec<Option<T>> = problems.iter().map(|_| None).collect();
    for (index, (&problem, result)) in problems.iter().zip(&mut results).enumerate() {
        let folder = scratch.join(format!("problem-{index}"));
        fs::create_dir(&folder).with_context(|| CannotWrite(scratch.into()))?;
        jobs.push((problem, folder, result));
    }

    let jobs = Mutex::new(jobs.into_iter().zip(1..));
    let next_job = || jobs.lock().expect("no build panics").next();
    let work = || {
        while let Some(((problem, folder, result), number)) = next_job() {
            report::progress(&format!("compiling {number} of {}", problems.len()));
            *result = Some(build(problem, &folder));
        }
    };
    let note = || report::note("note: interrupted, so a submission.rs may not have been saved");
    interrupt::hold().action = Some(Action::BeforeExit(Box::new(note)));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..cores.min(problems.len()) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        }
        anyhow::Ok(())
    })?;
    interrupt::hold().action = None;
    Ok(results.into_iter().flatten().collect())
}
