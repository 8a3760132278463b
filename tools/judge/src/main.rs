//! `cargo judge`: the command line, and the exit code.

mod build;
mod cargo;
mod commands;
mod crates;
mod intake;
mod interrupt;
mod record;
mod report;
mod run;
mod stress;
mod usage_error;
mod workspace;

use anyhow::Result;
use clap::Parser;
use run::supervisor;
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
    /// Judge submission.rs on every case, under the problem's limits
    Test(commands::test::Arguments),
    /// Write the answer of each input that has none, from the submission or a brute force
    Record(commands::record::Arguments),
    /// Run the submission on a file or on stdin, with no answer to check
    Run(commands::run::Arguments),
    /// Compare the solver with its brute force on random inputs, and save a counterexample
    Stress(commands::stress::Arguments),
    /// Write submission.rs, the one file to submit
    Bundle(commands::bundle::Arguments),
    #[command(name = supervisor::COMMAND, hide = true)]
    Supervise { judge: u32, job: Option<String> },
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
    let workspace = || interrupt::install().and_then(|()| Workspace::here());
    match command {
        Command::Run(arguments) => arguments.run(&workspace()?),
        Command::New(arguments) => arguments.run(&workspace()?).map(|()| true),
        Command::Listen(arguments) => arguments.run(&workspace()?).map(|()| true),
        Command::Test(arguments) => arguments.run(&workspace()?),
        Command::Record(arguments) => arguments.run(&workspace()?),
        Command::Stress(arguments) => arguments.run(&workspace()?),
        Command::Bundle(arguments) => arguments.run(&workspace()?),
        Command::Supervise { judge, job } => {
            supervisor::supervise(judge, job.as_deref()).map(|()| true)
        }
    }
}
