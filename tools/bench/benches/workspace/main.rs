//! What it costs to work here, in a fresh copy of the workspace and with 300 problems in it.

mod archive;
mod edit_loop;

use anyhow::{Context, Result};
use bench::build::{cargo, output, problems, repository};
use bench::race::median;
use std::collections::HashSet;
use std::path::Path;
use std::{fs, process::Command, time::Instant};
use walkdir::WalkDir;

const PROBLEMS: usize = 300;
const SAMPLED: usize = 5;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let root = scratch.path();
    let metadata = problems()?;
    copy(repository(), root, &[repository().join(".git"), metadata.target_directory.into()])?;
    let problems: Vec<_> = metadata.packages.iter().map(|package| package.name.as_str()).collect();
    let seconds = |arguments: &[&str]| seconds(cargo_in(root).args(arguments));
    let judged = |name| {
        let times = (0..SAMPLED).map(|_| seconds(&["judge", "test", name]));
        anyhow::Ok(median(times.collect::<Result<_>>()?))
    };
    // The problem with the shortest name stands for them all.
    let shortest = problems.iter().copied().min_by_key(|&name| (name.len(), name));
    let first = shortest.context("there are no problems")?;

    println!("\n| what | result |\n|---|---|");
    println!("| cold `cargo test -p {first}` | {:.0} s |", seconds(&["test", "-p", first])?);
    println!("| then building `cargo judge` | {:.0} s |", seconds(&["judge", "--help"])?);
    println!(
        "| `cargo judge test {first}`, {} problems | {:.2} s |",
        problems.len(),
        judged(first)?
    );

    edit_loop::print_rows(root, first)?;
    if cfg!(unix) {
        archive::print_rows(root, first)?;
    }

    let present = fs::read_dir(root.join("testdata"))?.count();
    let added: Vec<_> = (present..PROBLEMS).map(|number| format!("boj-copy-{number}")).collect();
    for name in &added {
        add_copy(root, first, name)?;
    }
    let count = present + added.len();
    println!("| `cargo judge test {first}`, {count} problems | {:.2} s |", judged(first)?);

    let before = bytes_in(&root.join("target"))?;
    let times = added.iter().take(SAMPLED).map(|name| seconds(&["test", "-p", name]));
    let times: Vec<_> = times.collect::<Result<_>>()?;
    if !times.is_empty() {
        let each = (bytes_in(&root.join("target"))? - before) as f64 / times.len() as f64;
        println!("| first `cargo test -p` of a further problem | {:.1} s |", median(times));
        println!("| disk that it adds to `target/` | {:.1} MB |", each / f64::from(1 << 20));
    }
    Ok(())
}

/// Cargo in the copy at `root`, with a target folder of its own.
fn cargo_in(root: &Path) -> Command {
    let mut command = cargo(root);
    command.env("CARGO_TARGET_DIR", root.join("target"));
    command
}

fn add_copy(root: &Path, model: &str, name: &str) -> Result<()> {
    copy(&root.join(model), &root.join(name), &[])?;
    copy(&root.join("testdata").join(model), &root.join("testdata").join(name), &[])?;
    let manifest = root.join(name).join("Cargo.toml");
    Ok(fs::write(&manifest, fs::read_to_string(&manifest)?.replace(model, name))?)
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    output(command)?;
    Ok(start.elapsed().as_secs_f64())
}

fn copy(from: &Path, to: &Path, except: &[std::path::PathBuf]) -> Result<()> {
    let is_wanted = |entry: &walkdir::DirEntry| !except.iter().any(|path| path == entry.path());
    for entry in WalkDir::new(from).into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}

/// Hard links share a size and a time, and so are counted once.
fn bytes_in(folder: &Path) -> Result<u64> {
    let mut files = HashSet::new();
    for entry in WalkDir::new(folder) {
        let metadata = entry?.metadata()?;
        files.insert((metadata.len(), metadata.modified()?));
    }
    Ok(files.iter().map(|(size, _)| size).sum())
}
