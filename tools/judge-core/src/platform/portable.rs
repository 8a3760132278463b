//! With std alone there is no measure of memory, no bigger stack, and no reach to grandchildren.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub fn allow_stack(_bytes: u64) -> io::Result<()> {
    Ok(())
}

/// Nothing to do: the solver shares the console, so Ctrl-C stops it directly.
pub fn shield_from_ctrl_c(_supervisor: &mut Command) {}

pub struct Solver(Child);

impl Solver {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(Self)
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.0.try_wait()?.is_some())
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        None
    }

    pub fn stop(mut self) -> io::Result<(ExitStatus, Option<u64>)> {
        self.0.kill()?;
        Ok((self.0.wait()?, None))
    }
}
