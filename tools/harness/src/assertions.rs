//! `assert_cmd` runs the solver on one input, and predicates judge what it did.

use crate::predicate::{accepted_by, contains, matches};
use anyhow::{Context, Result};
use assert_cmd::Command;
use assert_cmd::assert::{Assert, AssertResult};
use judge_core::assess::{Assessment, Assessor, Attempt, Failure, REFUSAL_CODE, Task};
use judge_core::cases::Expected;
use judge_core::limits::{Limit, Limits};
use judge_core::platform;
use judge_core::run::{Run, WORK};
use judge_core::scratch::{self, CannotWrite};
use std::cell::OnceCell;
use std::fs::File;
use std::io::{Read, Seek};
use std::process::Output;
use std::time::{Duration, Instant};

pub fn assess(assessor: &Assessor, task: &Task) -> Result<Assessment> {
    let limits = assessor.limits_for(task.expected);
    let (output, time) = run_solver(task, limits)?;
    let run = describe(&output, time, limits);
    if let Some(failure) = Failure::of_limits(&run, limits) {
        return Ok(Assessment { run, failure: Some(failure) });
    }

    let assert = Assert::new(output);
    let ruling = OnceCell::new();
    let asserted = match (task.expected, &assessor.checker) {
        (Expected::Answer(answer), None) => answers(assert, matches(answer, assessor.comparison)),
        (Expected::Answer(answer), Some(checker)) => {
            let case = Attempt { input: task.input, answer, output: b"", folder: task.folder };
            answers(assert, accepted_by(checker, case, &ruling))
        }
        (Expected::Refusal(text), _) => refuses(assert, text),
    };
    if asserted.is_ok() {
        return Ok(Assessment { run, failure: None });
    }

    // The reason is put in the words of `cargo judge test`. Those of assert_cmd hold whole streams.
    scratch::check_room(task.folder)?;
    let failure = match (task.expected, ruling.into_inner()) {
        (_, Some(ruling)) => ruling?,
        (Expected::Answer(answer), None) => {
            Failure::of_ending(&run, limits).or_else(|| assessor.compare(answer, &run.stdout))
        }
        (Expected::Refusal(text), None) => Failure::of_refusal(&run, limits, text),
    };
    let failure = failure.context("an assertion failed, though the judge's rules pass the run")?;
    Ok(Assessment { run, failure: Some(failure) })
}

#[expect(clippy::result_large_err, reason = "the type is assert_cmd's")]
fn answers(assert: Assert, is_right: impl predicates::Predicate<[u8]>) -> AssertResult {
    assert.try_success()?.try_stdout(is_right)
}

#[expect(clippy::result_large_err, reason = "the type is assert_cmd's")]
fn refuses(assert: Assert, text: &[u8]) -> AssertResult {
    assert.try_code(REFUSAL_CODE)?.try_stderr(contains(text))
}

/// With pipes, assert_cmd would start its clock only once all the input had been read, and would
/// collect output without end. So the streams are files, which have no names and leave no trace.
fn run_solver(task: &Task, limits: Limits) -> Result<(Output, Duration)> {
    let new_file = || tempfile::tempfile_in(task.folder).context(CannotWrite(task.folder.into()));
    let stdout = new_file()?;
    let stderr = new_file()?;
    let streams = [File::open(task.input)?, stdout.try_clone()?, stderr.try_clone()?];
    let mut solver = task.solver.command();
    let complaint = format!("cannot start {:?}", solver.get_program());
    solver.current_dir(scratch::empty_folder(task.folder, WORK)?);
    platform::confine_to_files(&mut solver, streams, limits.output + 1);

    let start = Instant::now();
    let ended = Command::from_std(solver).timeout(limits.time).output();
    let time = start.elapsed();
    let status = ended.context(complaint)?.status;
    Ok((Output { status, stdout: read_back(stdout)?, stderr: read_back(stderr)? }, time))
}

fn read_back(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn describe(output: &Output, time: Duration, limits: Limits) -> Run {
    let exceeded = if output.stdout.len().max(output.stderr.len()) as u64 > limits.output {
        Some(Limit::Output(limits.output))
    } else if time > limits.time {
        Some(Limit::Time)
    } else {
        None
    };
    Run {
        exceeded,
        code: output.status.code(),
        status: output.status.to_string(),
        time,
        stdout: output.stdout.clone(),
        stderr: output.stderr.clone(),
        ..Run::default()
    }
}
