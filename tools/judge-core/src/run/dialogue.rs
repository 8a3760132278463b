//! Runs a solver against an interactor, so that it can be told which of them failed first.
//!
//! The solver is charged its CPU time, since its wall time is mostly the interactor's and the
//! pipes'. The clock only ends an exchange that stands still, or that drags on, and it stops while
//! the interactor works.

use super::effort::Effort;
use super::exchange::{Exchange, Side};
use super::job::{Dialogue, Interactor, Job, Launch, Run, Timeout};
use super::relay::Relay;
use super::watch::{Local, TICK, Watched};
use super::{EXCHANGE, INTERACTOR_STDERR, INTERACTOR_WORK, STDERR, WORK};
use crate::limits::{Limit, Limits};
use crate::scratch;
use anyhow::Result;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

/// How long an interactor gets to react to a solver's last output, or to its end.
const REACTION: Duration = Duration::from_secs(1);
/// How far past the solver's limit a silence may run when it seems to be the interactor's turn.
const THINKING: Duration = Duration::from_secs(4);

pub fn run(local: Local, job: &Job, interactor: &Interactor) -> Result<Run> {
    let mut pair = Pair::start(local, job, interactor)?;
    pair.watch()?;
    let mut run = pair.stop_solver()?;
    let exchange = pair.exchange.clone();
    let mut dialogue = pair.stop_interactor(&run)?;

    // An accepted case should not wait for a file that nobody reads.
    let has_accepted = dialogue.interactor.has_exited_with(interactor.accepts);
    if !run.has_succeeded() || !has_accepted || interactor.has_checker {
        let text = exchange.transcript().log.text();
        dialogue.log = Some(scratch::write(&job.folder, EXCHANGE, &text)?);
    }
    run.dialogue = Some(Box::new(dialogue));
    Ok(run)
}

/// The two processes, joined.
struct Pair {
    local: Local,
    solver: Watched,
    interactor: Watched,
    time_limit: Duration,
    interactor_time_limit: Duration,
    effort: Effort,
    /// As last seen while it ran.
    solver_cpu: Duration,
    accepts: i32,
    exchange: Exchange,
    relays: [Relay; 2],
    /// Until this is dropped, the interactor cannot see that the solver has ended. So a failure of
    /// the interactor before then was not caused by that.
    delay_eof: Option<Sender<()>>,
    has_interactor_failed: bool,
    timeout: Option<Timeout>,
}

impl Pair {
    fn start(local: Local, job: &Job, other: &Interactor) -> Result<Self> {
        let (interactor, to_interactor, from_interactor) =
            spawn_piped(local, job, &other.launch, other.limits, Side::Interactor)?;
        let (solver, to_solver, from_solver) =
            spawn_piped(local, job, &job.launch, job.limits, Side::Solver)?;
        let exchange = Exchange::new();
        let (delay_eof, delayed) = channel();
        let relays = [
            Relay::start(exchange.clone(), Side::Solver, from_solver, to_interactor, Some(delayed)),
            Relay::start(exchange.clone(), Side::Interactor, from_interactor, to_solver, None),
        ];
        Ok(Self {
            local,
            solver,
            interactor,
            time_limit: job.limits.time,
            interactor_time_limit: other.limits.time,
            effort: Effort::new(),
            solver_cpu: Duration::ZERO,
            accepts: other.accepts,
            exchange,
            relays,
            delay_eof: Some(delay_eof),
            has_interactor_failed: false,
            timeout: None,
        })
    }

    /// Returns when the solver has ended, or should be stopped.
    fn watch(&mut self) -> Result<()> {
        while self.solver.process.wait(TICK)?.is_none() && !self.local.is_abandoned() {
            self.solver.sample_memory();
            let interactor_exit = self.interactor.process.wait(Duration::ZERO)?;
            if let Some(exit) = interactor_exit {
                self.exchange.transcript().progress(Side::Interactor, exit.at);
                self.has_interactor_failed = exit.status.code() != Some(self.accepts);
            } else {
                let worked = self.effort.sample(&self.interactor.process);
                self.exchange.transcript().excuse(worked);
            }
            self.has_interactor_failed |= self.is_interactor_past_limit();
            self.timeout = self.check_clock(interactor_exit.is_some());

            // On one thread, CPU time cannot pass the limit before the clock does.
            if self.solver.start.elapsed() > self.time_limit {
                self.solver_cpu = self.solver.process.cpu_time().unwrap_or_default();
            }
            let piped = self.exchange.transcript().solver_bytes;
            let is_past_limit = self.solver.exceeded(self.solver_cpu, piped).is_some();
            if self.has_interactor_failed || self.timeout.is_some() || is_past_limit {
                break;
            }
        }
        Ok(())
    }

    fn check_clock(&self, has_interactor_ended: bool) -> Option<Timeout> {
        let transcript = self.exchange.transcript();
        let grace = if has_interactor_ended {
            Duration::ZERO
        } else if transcript.last_speaker() == Some(Side::Interactor) {
            REACTION
        } else {
            THINKING
        };
        let longest_exchange = self.time_limit + self.interactor_time_limit;
        if transcript.longest_solver_pause > self.time_limit {
            Some(Timeout::SolverPaused)
        } else if transcript.silence() > self.time_limit + grace {
            let is_jammed = self.relays.iter().all(Relay::is_full);
            Some(if is_jammed { Timeout::Jammed } else { Timeout::Stalled })
        } else if self.solver.start.elapsed() > longest_exchange + self.effort.time_at_work {
            Some(Timeout::DraggedOn(longest_exchange))
        } else {
            None
        }
    }

    fn stop_solver(&mut self) -> Result<Run> {
        let exit = self.solver.process.stop()?;
        self.local.kill_strays(Some(self.interactor.process.child.id()));
        let interactor_exit = self.interactor.process.wait(Duration::ZERO)?;

        // A solver may also sleep between its last message and its end.
        let mut transcript = self.exchange.transcript();
        if let Some(earlier) = interactor_exit.filter(|it| it.at < exit.at) {
            transcript.progress(Side::Interactor, earlier.at);
        }
        transcript.progress(Side::Solver, exit.at);
        if transcript.longest_solver_pause > self.time_limit && !self.has_interactor_failed {
            self.timeout.get_or_insert(Timeout::SolverPaused);
        }

        let cpu = exit.cpu.unwrap_or_default().max(self.solver_cpu);
        let mut run = self.solver.finish(exit, cpu, transcript.solver_bytes);
        if self.timeout.is_some() {
            run.exceeded.get_or_insert(Limit::Time);
        }
        Ok(run)
    }

    fn stop_interactor(mut self, solver: &Run) -> Result<Dialogue> {
        // A solver may crash on being told that it is wrong, before the interactor has quite ended.
        let has_crashed = solver.code != Some(0) && solver.exceeded.is_none();
        let patience = if has_crashed { REACTION } else { Duration::ZERO };
        let ended_first = self.wait_for_interactor(patience)? || self.has_interactor_failed;

        // What the interactor says once a stopped solver is gone would seem to have been ignored.
        let said_in_time = if solver.exceeded.is_some() {
            Some(self.exchange.transcript().last_lines())
        } else {
            None
        };
        self.delay_eof = None;
        let patience = if solver.code == Some(0) { self.interactor_time_limit } else { REACTION };
        let has_ended = self.wait_for_interactor(patience)?;
        let exit = self.interactor.process.stop()?;
        for relay in &self.relays {
            relay.finish(REACTION);
        }

        let transcript = self.exchange.transcript();
        let mut run = self.interactor.finish(exit, self.effort.cpu, transcript.interactor_bytes);
        if !has_ended {
            run.exceeded.get_or_insert(Limit::Time);
        }
        Ok(Dialogue {
            ended_first: ended_first || matches!(run.exceeded, Some(Limit::Output(_))),
            interactor: run,
            timeout: self.timeout,
            last_lines: said_in_time.unwrap_or_else(|| transcript.last_lines()),
            log: None,
        })
    }

    /// Tells whether it ended within `patience`.
    fn wait_for_interactor(&mut self, patience: Duration) -> Result<bool> {
        let start = Instant::now();
        while self.interactor.process.wait(TICK)?.is_none() {
            let is_late = start.elapsed() > patience;
            if is_late || self.is_interactor_past_limit() || self.local.is_abandoned() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_interactor_past_limit(&self) -> bool {
        let piped = self.exchange.transcript().interactor_bytes;
        self.interactor.exceeded(self.effort.cpu, piped).is_some()
    }
}

fn spawn_piped(
    local: Local,
    job: &Job,
    launch: &Launch,
    limits: Limits,
    side: Side,
) -> Result<(Watched, ChildStdin, ChildStdout)> {
    let (stderr, work) = match side {
        Side::Solver => (STDERR, WORK),
        Side::Interactor => (INTERACTOR_STDERR, INTERACTOR_WORK),
    };
    let stderr = scratch::create(&job.folder, stderr)?;
    let mut command = launch.command();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
    command.current_dir(scratch::empty_folder(&job.folder, work)?);
    let mut watched = Watched::spawn(command, local.group(), limits, vec![stderr])?;
    let stdin = watched.process.child.stdin.take().expect("stdin is piped");
    let stdout = watched.process.child.stdout.take().expect("stdout is piped");
    Ok((watched, stdin, stdout))
}
