//! Builds several problems side by side, one on each core.

use crate::interrupt::{self, Action};
use crate::report;
use crate::workspace::Problem;
use anyhow::{Context, Result};
use judge_core::lock;
use judge_core::scratch::CannotWrite;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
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
    let mut folders = Vec::new();
    for index in 0..problems.len() {
        let folder = scratch.join(format!("problem-{index}"));
        fs::create_dir(&folder).with_context(|| CannotWrite(scratch.into()))?;
        folders.push(folder);
    }

    let next = AtomicUsize::new(0);
    let finished = Mutex::new(Vec::new());
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&problem) = problems.get(index) else { return };
            let result = build(problem, &folders[index]);
            let mut finished = finished.lock().expect("no build panics");
            finished.push((index, result));
            report::progress(&format!("compiled {} of {}", finished.len(), problems.len()));
        }
    };
    report::progress("compiling");
    let note = || report::note("note: interrupted, so a submission.rs may not have been saved");
    interrupt::hold().action = Some(Action::BeforeExit(Box::new(note)));
    let mut cores = thread::available_parallelism().map_or(1, usize::from);
    // The builds share some caches, which only locks keep whole.
    if problems.len() > 1 && !lock::is_supported(&problems[0].cache()) {
        cores = 1;
    }
    thread::scope(|scope| {
        for _ in 0..cores.min(problems.len()) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        }
        anyhow::Ok(())
    })?;
    interrupt::hold().action = None;

    let mut finished = finished.into_inner().expect("no build panics");
    finished.sort_by_key(|&(index, _)| index);
    Ok(finished.into_iter().map(|(_, result)| result).collect())
}
