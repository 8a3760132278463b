//! Runs a solver against an interactor, so that it can be told which of them failed first.

use super::exchange::{Exchange, Side};
use super::watch::{TICK, Watched};
use super::{Job, Launch, Local, Run};
use crate::limits::{Limit, Limits};
use crate::scratch;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::process::Stdio;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

pub const STDERR: &str = "interactor-stderr";
/// How long an interactor gets to react: to the last words of a solver, or to its end.
const REACTION: Duration = Duration::from_secs(1);
/// How far past the solver's limit a silence may run when it seems to be the interactor's turn.
const THINKING: Duration = Duration::from_secs(4);

#[derive(Serialize, Deserialize)]
pub struct Dialogue {
    pub interactor: Run,
    /// The interactor ended before it could know that the solver had.
    pub ended_first: bool,
    /// Neither side spoke for too long.
    pub stalled: bool,
    pub last_lines: String,
}

pub fn run(local: &Local, job: &Job, launch: &Launch, limits: Limits, accepts: i32) -> Result<Run> {
    let start = |launch: &Launch, stderr, limits| {
        let (mut command, stderr) = (launch.command(), scratch::create(&job.folder, stderr)?);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
        command.current_dir(&job.folder);
        let mut watched = Watched::spawn(command, local.group(), limits, vec![stderr])?;
        let child = &mut watched.process.child;
        let (ear, mouth) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        anyhow::Ok((watched, ear, mouth))
    };
    let (mut interactor, to_interactor, from_interactor) = start(launch, STDERR, limits)?;
    let (mut solver, to_solver, from_solver) = start(&job.launch, super::STDERR, job.limits)?;
    let (exchange, (secret, hold)) = (Exchange::new(), channel());
    let relays = [
        exchange.relay(Side::Solver, from_solver, to_interactor, Some(hold)),
        exchange.relay(Side::Interactor, from_interactor, to_solver, None),
    ];
    let interactor_id = Some(interactor.process.child.id());
    let is_past_limit = |watched: &Watched, side| {
        let record = exchange.record();
        watched.exceeded(record.spent(side), record.bytes(side)).is_some()
    };

    let (mut stalled, mut has_failed) = (false, false);
    while solver.process.wait(TICK)?.is_none() && !local.is_abandoned() {
        solver.sample(interactor_id);
        let verdict = interactor.process.wait(Duration::ZERO)?;
        has_failed = verdict.is_some_and(|exit| exit.status.code() != Some(accepts))
            || is_past_limit(&interactor, Side::Interactor);
        let mut record = exchange.record();
        verdict.inspect(|exit| record.event(Side::Interactor, exit.at));
        let slack = match (verdict, record.last_speaker()) {
            (Some(_), _) => Duration::ZERO,
            (None, Some(Side::Interactor)) => REACTION,
            (None, _) => THINKING,
        };
        stalled =
            (record.spent(Side::Solver) + record.silence()).saturating_sub(slack) > job.limits.time;
        drop(record);
        if has_failed || stalled || is_past_limit(&solver, Side::Solver) {
            break;
        }
    }
    let exit = solver.process.stop()?;
    local.sweep(interactor_id);
    if let Some(first) = interactor.process.wait(Duration::ZERO)?.filter(|it| it.at < exit.at) {
        exchange.record().event(Side::Interactor, first.at);
    }
    if !has_failed {
        exchange.record().event(Side::Solver, exit.at);
    }
    let time = exchange.record().spent(Side::Solver).max(exit.cpu.unwrap_or_default());
    let mut run = solver.finish(exit, time, exchange.record().bytes(Side::Solver));

    let mut wait = |patience: Duration| {
        let start = Instant::now();
        while interactor.process.wait(TICK)?.is_none() {
            let is_over =
                start.elapsed() > patience || is_past_limit(&interactor, Side::Interactor);
            if is_over || local.is_abandoned() {
                return anyhow::Ok(false);
            }
        }
        Ok(true)
    };
    // A solver may crash on being told that it is wrong, before the interactor has quite ended.
    let has_crashed = run.code != Some(0) && run.exceeded.is_none();
    let ended_first = wait(if has_crashed { REACTION } else { Duration::ZERO })? || has_failed;
    drop(secret);
    let has_ended = wait(if run.code == Some(0) { limits.time } else { REACTION })?;

    let exit = interactor.process.stop()?;
    relays.iter().for_each(|relay| _ = relay.recv_timeout(REACTION));
    let record = exchange.record();
    let mut interactor = interactor.finish(exit, Duration::ZERO, record.bytes(Side::Interactor));
    interactor.exceeded = interactor.exceeded.or((!has_ended).then_some(Limit::Time));
    let ended_first = ended_first || interactor.exceeded == Some(Limit::Output);
    let last_lines = record.last_lines();
    run.dialogue = Some(Box::new(Dialogue { interactor, ended_first, stalled, last_lines }));
    Ok(run)
}
