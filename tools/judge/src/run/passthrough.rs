//! Runs a submission with the user's own streams.

use super::supervisor;
use crate::build::{Built, locate::relocate, submission::FILE};
use crate::report;
use anyhow::{Context, Result};
use judge_core::limits::Limits;
use judge_core::platform;
use judge_core::run::{Job, Launch, Run, Streams};
use std::io::{self, IsTerminal, Read};
use std::{path::Path, process::Stdio};

const STDERR_KEPT: usize = 4096;

/// The `Run` has only the end of stderr.
pub fn run(built: &Built, stdin: Stdio, limits: Limits, scratch: &Path) -> Result<Run> {
    let streams = Streams::Inherited(platform::own_group());
    let job = Job { launch: Launch::new(&built.binary), streams, limits, folder: scratch.into() };
    // Stderr comes through here, to have its places rewritten. On a terminal stdout must come the
    // same way, or the two would lose their order.
    let (mut pipe, writer) = io::pipe()?;
    let mut command = supervisor::for_one(&job)?;
    if io::stdout().is_terminal() && io::stderr().is_terminal() {
        command.stdout(writer.try_clone()?);
    }
    let supervisor = command.stdin(stdin).stderr(writer).spawn();
    let mut supervisor = supervisor.context("cannot start the supervisor")?;
    drop(command);

    let (mut buffer, mut pending, mut stderr) = (vec![0; 1 << 16], Vec::new(), Vec::new());
    loop {
        let count = pipe.read(&mut buffer)?;
        pending.extend(&buffer[..count]);
        // A place may arrive in pieces, so a line that has begun one waits for its end.
        let line = pending.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let is_begun = pending[line..].windows(FILE.len()).any(|window| window == FILE.as_bytes());
        let waits = is_begun && count > 0 && pending.len() - line < STDERR_KEPT;
        let ready: Vec<_> = pending.drain(..if waits { line } else { pending.len() }).collect();
        report::solver_stderr(&relocate(&ready, &built.submission.text));
        stderr.extend(ready);
        stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
        if count == 0 {
            break;
        }
    }
    if stderr.last().is_some_and(|&byte| byte != b'\n') {
        report::solver_stderr(b"\n");
    }
    supervisor.wait()?;
    Ok(Run { stderr, ..supervisor::reply(&job)? })
}
