//! Windows, with std alone: no measure of memory, and no reach to grandchildren. Every program
//! shares the console, so Ctrl-C stops it directly.

use super::{Exit, Group};
use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

pub fn allow_stack(_bytes: u64) -> io::Result<()> {
    Ok(())
}

pub fn stack_ceiling() -> Option<u64> {
    None
}

/// The size of the stack is part of the program.
pub fn link_flags(stack_bytes: u64) -> Vec<String> {
    const LARGEST: u64 = 1 << 30;
    let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
    vec![format!("-Clink-arg={option}{}", stack_bytes.min(LARGEST))]
}

pub fn own_group() -> Group {
    Group::Existing(0)
}

pub fn set_group(_command: &mut Command, _group: Group) {}

pub fn has_lost_parent(_parent: u32) -> bool {
    false
}

/// Killed when dropped.
pub struct Process {
    pub child: Child,
    exit: Option<Exit>,
}

impl Process {
    pub fn spawn(command: &mut Command, _group: Group) -> io::Result<Self> {
        Ok(Self { child: command.spawn()?, exit: None })
    }

    pub fn wait(&mut self, patience: Duration) -> io::Result<Option<Exit>> {
        let start = Instant::now();
        while self.exit.is_none() {
            match self.child.try_wait()? {
                Some(status) => {
                    self.exit =
                        Some(Exit { status, at: Instant::now(), cpu: None, peak_bytes: None })
                }
                None if start.elapsed() >= patience => break,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        Ok(self.exit)
    }

    pub fn stop(&mut self) -> io::Result<Exit> {
        self.child.kill()?;
        self.wait(Duration::MAX)?.ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}
