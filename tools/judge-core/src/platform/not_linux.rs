//! macOS and Windows, which have neither Linux's `/proc` nor its `prctl`.

use std::{io, path::PathBuf};

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub fn die_with_parent() -> io::Result<()> {
    Ok(())
}

pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn widen_pipe(_pipe: &std::process::ChildStdin, _bytes: i32) {}

pub fn kill_family(_except: Option<u32>) {}

pub fn stack_bytes(_process: u32) -> Option<u64> {
    None
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
pub fn resident_bytes(process: u32) -> Option<u64> {
    use nix::libc::{PROC_PIDTASKINFO, proc_pidinfo, proc_taskinfo};
    // SAFETY: it is plain numbers, for which zero is valid.
    let mut task: proc_taskinfo = unsafe { std::mem::zeroed() };
    let size = size_of_val(&task) as i32;
    // SAFETY: the pointer is to a live value of that kind and size.
    let written =
        unsafe { proc_pidinfo(process as i32, PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) };
    (written == size).then_some(task.pti_resident_size)
}

#[cfg(all(unix, not(target_os = "macos")))]
pub fn resident_bytes(_process: u32) -> Option<u64> {
    None
}

#[cfg(unix)]
pub fn cpu_time(_process: u32) -> Option<std::time::Duration> {
    None
}
