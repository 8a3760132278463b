//! The commands, end to end. One test program keeps the build short.

#[cfg(unix)]
mod broken_compiler;
mod bundle_command;
mod bundle_crates;
mod bundle_editions;
mod bundle_refusals;
mod checkers;
mod copies;
mod debugging;
mod edition_2015;
#[cfg(unix)]
mod edits_meanwhile;
mod foreign_crates;
mod golden;
mod helper_crates;
mod interactors;
mod languages;
mod libraries;
mod listen;
mod naming;
mod new;
#[cfg(unix)]
mod other_system;
#[cfg(target_os = "linux")]
mod parallel;
mod record;
mod remedies;
#[cfg(target_os = "linux")]
mod runaways;
mod scratch;
#[cfg(unix)]
mod site_rust;
mod sites;
mod sizes;
mod stress;
mod stress_programs;
mod submissions;
#[cfg(target_os = "linux")]
mod system_calls;
mod unfit;
mod unsolved;
mod verdicts;
#[cfg(windows)]
mod windows;
