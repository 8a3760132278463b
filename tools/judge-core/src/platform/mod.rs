//! All the code that depends on the operating system. Each pair of modules has one interface.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux.rs")]
mod family;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use family::{adopt_orphans, kill_family, own_program, stack_bytes, widen_pipe};
#[cfg(unix)]
pub use system::confine_to_files;
pub use system::{
    Process, allow_stack, has_lost_parent, leave_nothing_behind, link_flag, own_group, pass_on,
    set_group, stack_ceiling, take_over,
};

use serde::{Deserialize, Serialize};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

/// The process group to start a program in. A terminal sends Ctrl-C to one group.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Group {
    /// A new one, which holds all that the program starts.
    New,
    Existing(i32),
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub status: ExitStatus,
    pub at: Instant,
    pub cpu: Option<Duration>,
    /// The part of `cpu` that was spent in the system.
    pub system_cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
}
