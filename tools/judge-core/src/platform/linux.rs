//! Linux: the *family* of a supervisor, which is every process below it, however it got there.

use nix::fcntl::{FcntlArg, fcntl};
use nix::sys::signal::{Signal, kill};
use nix::sys::{prctl, wait::waitpid};
use nix::unistd::Pid;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ChildStdin;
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

/// A system that allows less leaves the pipe as it is.
pub fn widen_pipe(pipe: &ChildStdin, bytes: i32) {
    let _ = fcntl(pipe, FcntlArg::F_SETPIPE_SZ(bytes));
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

pub fn resident_bytes(process: u32) -> Option<u64> {
    let status = read(format!("/proc/{process}/status").as_ref());
    let (_, after) = status.split_once("VmRSS:")?;
    size_at_start_of(after)
}

/// How much of the resident memory is on the largest stack. This takes a millisecond or so.
pub fn stack_bytes(process: u32) -> Option<u64> {
    const LARGEST_GUARD: u64 = 64 << 10;
    let mut largest = None;
    let mut guard_end = None;
    let mut is_stack = false;
    for line in read(format!("/proc/{process}/smaps").as_ref()).lines() {
        if let Some(addresses) = addresses_of_mapping(line) {
            // A thread's stack has no name, but lies just above a guard that nothing may touch.
            is_stack = line.ends_with("[stack]") || guard_end == Some(addresses.start);
            let is_guard =
                line.contains(" ---p ") && addresses.end - addresses.start <= LARGEST_GUARD;
            guard_end = is_guard.then_some(addresses.end);
        } else if is_stack && let Some(size) = line.strip_prefix("Rss:") {
            largest = largest.max(size_at_start_of(size));
        }
    }
    largest
}

/// `None` unless this line of `smaps` starts a mapping.
fn addresses_of_mapping(line: &str) -> Option<Range<u64>> {
    let (start, end) = line.split(' ').next()?.split_once('-')?;
    Some(u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?)
}

/// In bytes, for a text such as `  12 kB`.
fn size_at_start_of(text: &str) -> Option<u64> {
    let kib: u64 = text.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024)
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
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String = threads.map(|thread| read(&thread.path().join("children"))).collect();
    lists.split_whitespace().flat_map(str::parse).filter(|&id| Some(id) != except).collect()
}

/// Empty once the process has gone.
fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}
