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
    match stress.as_ref().map(serve_cases) {
        None => println!("\n{NO_GENERATOR}"),
        Some(Ok(())) => println!("\n{DONE}"),
        Some(Err(error)) => {
            eprintln!("{error:#}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn serve_cases(stress: &Stress) -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(2).collect();
    let [seed, runs, folder] = &arguments[..] else { bail!("expected SEED RUNS FOLDER") };
    let (folder, replies) = (Path::new(folder), replies());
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
        let _ = std::io::stdin()
            .lock()
            .bytes()
            .map_while(Result::ok)
            .try_for_each(|byte| sender.send(byte));
        std::process::exit(1);
    });
    receiver
}
