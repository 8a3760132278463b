//! What Ctrl-C does: it waits for work that must not be cut short, cleans up, and exits with 130.

use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};
use tempfile::TempDir;

const EXIT_CODE: i32 = 130;

pub enum Action {
    /// Run this, and then exit.
    BeforeExit(Box<dyn FnOnce() + Send>),
    /// Run this in place of exiting. It must lead the command to call `exit`.
    WindDown(Box<dyn FnOnce() + Send>),
}

pub struct Plan {
    scratch: Option<PathBuf>,
    pub action: Option<Action>,
}

static PLAN: Mutex<Plan> = Mutex::new(Plan { scratch: None, action: None });

pub fn install() -> Result<()> {
    Ok(ctrlc::set_handler(handle)?)
}

/// Ctrl-C waits until this is dropped.
pub fn hold() -> MutexGuard<'static, Plan> {
    PLAN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A folder outside the workspace that goes when dropped, or on Ctrl-C. A command makes one.
pub fn scratch() -> Result<TempDir> {
    let mut plan = hold();
    let folder = TempDir::with_prefix("judge-").context("cannot make a temporary folder")?;
    plan.scratch = Some(folder.path().into());
    Ok(folder)
}

pub fn exit(plan: &Plan) -> ! {
    // Holding stderr keeps the rest of the program from reporting its files' loss.
    let _silence = io::stderr().lock();
    if let Some(folder) = &plan.scratch {
        // A second try catches a file that was being made during the first.
        let _ = fs::remove_dir_all(folder).or_else(|_| fs::remove_dir_all(folder));
    }
    std::process::exit(EXIT_CODE)
}

fn handle() {
    let mut plan = hold();
    match plan.action.take() {
        Some(Action::WindDown(wind_down)) => {
            drop(plan);
            return wind_down();
        }
        Some(Action::BeforeExit(finish)) => finish(),
        None => {}
    }
    exit(&plan)
}
