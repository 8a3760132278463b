//! Linux: the *family* of a supervisor, which is every process below it, however it got there.

use nix::sys::signal::{Signal, kill};
use nix::sys::{prctl, wait::waitpid};
use nix::unistd::Pid;
use std::path::{Path, PathBuf};
use std::time::Duration;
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
    loop {
        let strays = children(std::process::id(), except);
        if strays.is_empty() {
            return;
        }
        for id in strays {
            let stray = Pid::from_raw(id as i32);
            if kill(stray, Signal::SIGKILL).is_err() || waitpid(stray, None).is_err() {
                return;
            }
        }
    }
}

/// The memory of the family, less the child `except`. A page that several share counts once.
pub fn resident_bytes(solver: u32, except: Option<u32>) -> Option<u64> {
    let mut family = children(std::process::id(), except);
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        family.extend(children_with_own_memory(parent));
        next += 1;
    }
    // It is empty where the kernel keeps no lists of children.
    if family.len() <= 1 {
        return bytes(solver, "status", "VmRSS:");
    }
    family.into_iter().filter_map(|id| bytes(id, "smaps_rollup", "Pss:")).reduce(|a, b| a + b)
}

/// That of a process and of all below it, ended or not.
pub fn cpu_time(process: u32) -> Option<Duration> {
    /// After the name, the four times in `stat` follow this many fields.
    const FIELDS_BEFORE: usize = 11;
    const TICK: Duration = Duration::from_millis(10);
    let stat = read(format!("/proc/{process}/stat").as_ref());
    let (_, after_name) = stat.rsplit_once(')')?;
    let times = after_name.split_whitespace().skip(FIELDS_BEFORE).take(4);
    let ticks: u32 = times.flat_map(str::parse::<u32>).sum();
    let below: Duration = children(process, None).into_iter().filter_map(cpu_time).sum();
    Some(TICK * ticks + below)
}

fn children(parent: u32, except: Option<u32>) -> Vec<u32> {
    let all = threads(parent).flat_map(|thread| children_of_thread(&thread));
    all.filter(|&id| Some(id) != except).collect()
}

/// Between `vfork` and `exec`, a child runs in its parent's memory. The thread that started it is
/// then in state D.
fn children_with_own_memory(parent: u32) -> Vec<u32> {
    let mut found = Vec::new();
    for thread in threads(parent) {
        let children = children_of_thread(&thread);
        if !children.is_empty() && !read(&thread.join("status")).contains("State:\tD") {
            found.extend(children);
        }
    }
    found
}

/// Their folders under `/proc`.
fn threads(process: u32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

fn children_of_thread(thread: &Path) -> Vec<u32> {
    read(&thread.join("children")).split_whitespace().flat_map(str::parse).collect()
}

/// A field that one of the process's files gives in KiB.
fn bytes(process: u32, file: &str, field: &str) -> Option<u64> {
    let text = read(format!("/proc/{process}/{file}").as_ref());
    let (_, after) = text.split_once(field)?;
    let kib: u64 = after.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024)
}

/// Empty once the process has gone.
fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}
