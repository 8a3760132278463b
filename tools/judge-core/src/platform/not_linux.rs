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

pub fn kill_family(_except: Option<u32>) {}

#[cfg(unix)]
pub fn resident_bytes(_process: u32) -> Option<u64> {
    None
}

#[cfg(unix)]
pub fn cpu_time(_process: u32) -> Option<std::time::Duration> {
    None
}
