//! Linux: the *family* of a supervisor, which is every process below it, however it got there.

use nix::sys::signal::{Signal, kill};
use nix::sys::{prctl, wait::waitpid};
use nix::unistd::Pid;
use std::path::PathBuf;
use std::{fs, io};

/// Orphans come to this process, even those that leave their process group.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(prctl::set_child_subreaper(true)?)
}

pub fn die_with_parent() -> io::Result<()> {
    Ok(prctl::set_pdeathsig(Signal::SIGKILL)?)
}

/// This path works even once Cargo has replaced the file.
pub fn own_program() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

/// Kills all but the child `except` and its own children.
pub fn kill_family(except: Option<u32>) {
    // The children of those killed come here in turn.
    while let strays @ [_, ..] = &children(std::process::id(), except, false)[..] {
        for stray in strays.iter().map(|&id| Pid::from_raw(id as i32)) {
            if kill(stray, Signal::SIGKILL).and_then(|()| waitpid(stray, None)).is_err() {
                return;
            }
        }
    }
}

/// The memory of the family, less the child `except`. A page that several share counts once.
pub fn resident_bytes(solver: u32, except: Option<u32>) -> Option<u64> {
    let mut family = children(std::process::id(), except, false);
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        family.extend(children(parent, None, true));
        next += 1;
    }
    // It is empty where the kernel keeps no lists of children.
    if family.len() <= 1 {
        return bytes(solver, "status", "VmRSS:");
    }
    family.into_iter().filter_map(|id| bytes(id, "smaps_rollup", "Pss:")).reduce(|a, b| a + b)
}

/// `own_memory` leaves out a child that still runs in its parent's memory, between `vfork` and
/// `exec`. The thread that started it is then in state D.
fn children(parent: u32, except: Option<u32>, own_memory: bool) -> Vec<u32> {
    let mut found = Vec::new();
    for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
        let read = |file| fs::read_to_string(thread.path().join(file)).unwrap_or_default();
        let children = read("children");
        if !(own_memory && !children.is_empty() && read("status").contains("State:\tD")) {
            found.extend(children.split_whitespace().flat_map(str::parse::<u32>));
        }
    }
    found.retain(|&id| Some(id) != except);
    found
}

fn bytes(process: u32, file: &str, field: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
    Some(text.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
