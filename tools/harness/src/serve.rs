//! Serves cases to `cargo judge stress`, as `judge_core::stress` lays down.

use crate::stress::Stress;
use anyhow::{Context, Result, bail};
use judge_core::scratch;
use judge_core::stress::{ANSWER, CASE, DONE, INPUT, NO_GENERATOR, Outcome};
use std::io::Read;
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, channel};

pub fn serve(stress: Option<Stress>) -> ExitCode {
    // Each marker starts a line, whatever the brute force has printed.
    let Some(stress) = stress else {
        println!("\n{NO_GENERATOR}");
        return ExitCode::SUCCESS;
    };
    if let Err(error) = serve_cases(&stress) {
        eprintln!("{error:#}");
        return ExitCode::FAILURE;
    }
    println!("\n{DONE}");
    ExitCode::SUCCESS
}

fn serve_cases(stress: &Stress) -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(2).collect();
    let [seed, runs, folder] = &arguments[..] else { bail!("expected SEED RUNS FOLDER") };
    let folder = Path::new(folder);
    let replies = replies();
    stress.search(seed.parse()?, runs.parse()?, &mut |input, answer| {
        scratch::write(folder, INPUT, input.as_bytes())?;
        scratch::write(folder, ANSWER, format!("{}\n", answer()?.trim_end()).as_bytes())?;
        println!("\n{CASE}");
        Outcome::from_byte(replies.recv()?).context("unknown reply from the judge")
    })
}

/// Reads on a thread, so that the judge's exit ends this program even inside a brute force.
fn replies() -> Receiver<u8> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        for byte in std::io::stdin().lock().bytes().map_while(Result::ok) {
            let _ = sender.send(byte);
        }
        std::process::exit(1);
    });
    receiver
}
