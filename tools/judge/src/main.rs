//! `cargo judge`: the command line, and the exit code.

mod cargo;
mod commands;
mod compile;
mod crates;
mod finding;
mod intake;
mod interrupt;
mod record;
mod report;
mod run;
mod stress;
mod submission_file;
mod supervisor;
mod tally;
mod usage_error;
mod workspace;

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;
use usage_error::UsageError;
use workspace::Workspace;

/// Bundles, judges and stress-tests this workspace's problems, offline.
///
/// Exit codes: 0 for success, 1 when a problem's code or cases fail, 2 for a wrong call.
#[derive(Parser)]
#[command(name = "cargo judge", bin_name = "cargo judge")]
enum Command {
    /// Make a problem's crate, tests and testdata folder
    New(commands::new::Arguments),
    /// Make a crate with its samples for each problem that Competitive Companion sends
    Listen(commands::listen::Arguments),
    /// Make submission.rs from the source, and judge it on every case under the problem's limits
    Test(commands::test::Arguments),
    /// Write the answer of each .in file that has none, from the submission or a brute force
    Record(commands::record::Arguments),
    /// Run the submission on a file or on stdin, with no answer to check
    Run(commands::run::Arguments),
    /// Compare the solver with its brute force on random inputs, and save a counterexample
    Stress(commands::stress::Arguments),
    /// Write submission.rs, the one file to submit
    Bundle(commands::bundle::Arguments),
    #[command(name = supervisor::COMMAND, hide = true)]
    Supervise(supervisor::Arguments),
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            report::error(&error);
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

/// Tells whether everything passed.
fn run(command: Command) -> Result<bool> {
    match command {
        Command::New(arguments) => arguments.run(&set_up()?)?,
        Command::Listen(arguments) => arguments.run(&set_up()?)?,
        Command::Test(arguments) => return arguments.run(&set_up()?),
        Command::Record(arguments) => return arguments.run(&set_up()?),
        Command::Run(arguments) => return arguments.run(&set_up()?),
        Command::Stress(arguments) => return arguments.run(&set_up()?),
        Command::Bundle(arguments) => return arguments.run(&set_up()?),
        Command::Supervise(arguments) => arguments.run()?,
    }
    Ok(true)
}

fn set_up() -> Result<Workspace> {
    interrupt::install()?;
    Workspace::here()
}
