//! Linux: limits, memory figures, and control over every process that a solver starts.

use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, rlim_t, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::{prctl, wait::wait};
use nix::unistd::Pid;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::{fs, io};

/// Lets the stacks of processes started from now on grow to `bytes`, or to the system's limit.
pub fn allow_stack(bytes: u64) -> io::Result<()> {
    let (_, hard) = getrlimit(Resource::RLIMIT_STACK)?;
    let soft = rlim_t::try_from(u128::from(bytes)).map_or(hard, |bytes| bytes.min(hard));
    Ok(setrlimit(Resource::RLIMIT_STACK, soft, hard)?)
}

/// The supervisor has to outlive a Ctrl-C, to clean up after the solver.
pub fn shield_from_ctrl_c(supervisor: &mut Command) {
    supervisor.process_group(0);
}

/// A solver and all that it starts. It must be this process's only child, ever.
pub struct Solver(Child);

impl Solver {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // Orphans come to this process, even those that leave the solver's process group.
        prctl::set_child_subreaper(true)?;
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
        // A hook also makes std fork. After a vfork, the solver's peak would start from ours.
        #[allow(unsafe_code)]
        // SAFETY: the hook makes one system call, and neither allocates nor locks.
        unsafe {
            command.pre_exec(|| Ok(prctl::set_pdeathsig(Signal::SIGKILL)?));
        }
        command.process_group(0).spawn().map(Self)
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.0.try_wait()?.is_some())
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        let mut family = descendants(Pid::this());
        if family.is_empty() {
            family.push(self.pid()); // The kernel was built without lists of children.
        }
        family.into_iter().filter_map(resident_bytes).reduce(|a, b| a + b)
    }

    /// Kills whatever still runs. Gives the solver's status and its peak memory in bytes.
    pub fn stop(mut self) -> io::Result<(ExitStatus, Option<u64>)> {
        // Killing fails only where the process is gone already.
        let _ = killpg(self.pid(), Signal::SIGKILL);
        self.0.kill()?;
        let status = self.0.wait()?;
        loop {
            for orphan in descendants(Pid::this()) {
                let _ = kill(orphan, Signal::SIGKILL);
            }
            if wait().is_err() {
                break;
            }
        }
        let peak_kb = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss();
        Ok((status, Some(peak_kb as u64 * 1024)))
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.0.id() as i32)
    }
}

fn descendants(parent: Pid) -> Vec<Pid> {
    let mut found = Vec::new();
    for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
        let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        for child in children.split_whitespace().flat_map(str::parse).map(Pid::from_raw) {
            found.push(child);
            found.extend(descendants(child));
        }
    }
    found
}

fn resident_bytes(process: Pid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kb = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kb.parse::<u64>().ok()? * 1024)
}
