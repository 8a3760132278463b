//! The commands, end to end. One test program keeps the build short.

mod bundle_command;
mod bundle_meaning;
mod bundle_refusals;
mod new;
#[cfg(target_os = "linux")]
mod runaways;
mod scratch;
mod stress;
mod submissions;
mod verdicts;
