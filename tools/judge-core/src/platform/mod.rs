//! All the code that depends on the operating system. Both variants have the same interface.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

pub use system::{Solver, allow_stack, shield_from_ctrl_c};
