//! `cargo judge test` on many problems, after a change to the library that they share.

use crate::add_copy;
use crate::edit_loop::{add_crate, row};
use anyhow::{Context, Result};
use bench::build::{judge, output};
use bench::race::median;
use std::cell::{Cell, RefCell};
use std::fs;
use std::path::Path;
use std::process::Command;

const PROBLEMS: usize = 24;

struct Usage {
    seconds: f64,
    busy_cores: f64,
}

/// `model` is the problem that is copied.
pub fn print_rows(root: &Path, model: &str) -> Result<()> {
    add_crate(root, "common", "")?;
    let names: Vec<_> = (0..PROBLEMS).map(|number| format!("archived-{number}")).collect();
    for name in &names {
        add_user_of_common(root, model, name)?;
    }
    let edits = Cell::new(0);
    let edit = || {
        edits.set(edits.get() + 1);
        fs::write(
            root.join("common/src/lib.rs"),
            format!("pub const EDITS: u32 = {};", edits.get()),
        )
    };
    edit()?;

    let judge = judge()?;
    let cores = RefCell::new(Vec::new());
    let base_cores = RefCell::new(Vec::new());
    let race = |cores: &RefCell<Vec<f64>>, script: &str| {
        edit()?;
        let usage = timed(root, script, &judge, &names)?;
        cores.borrow_mut().push(usage.busy_cores);
        anyhow::Ok(usage.seconds)
    };
    let together = r#""$0" test "$@""#;
    let in_turn = r#"for name; do "$0" test "$name" || exit; done"#;
    row(
        &format!("{PROBLEMS} problems after their library changed, against one command for each"),
        || race(&cores, together),
        || race(&base_cores, in_turn),
    )?;
    let cores = median(cores.take());
    let base_cores = median(base_cores.take());
    println!("| cores kept busy by those two | {cores:.2} against {base_cores:.2} |");
    Ok(())
}

fn add_user_of_common(root: &Path, model: &str, name: &str) -> Result<()> {
    add_copy(root, model, name)?;
    let manifest = root.join(name).join("Cargo.toml");
    let text = fs::read_to_string(&manifest)?;
    fs::write(manifest, text + "\n[dependencies.common]\npath = '../common'\n")?;
    let main = root.join(name).join("src/main.rs");
    let text = fs::read_to_string(&main)?;
    Ok(fs::write(main, text + "\nconst _: u32 = common::EDITS;\n")?)
}

/// The shell's `time` counts the CPU time of all that the script starts.
fn timed(root: &Path, script: &str, judge: &Path, names: &[String]) -> Result<Usage> {
    let script = format!("TIMEFORMAT='%R %P'; {{ time {script} >/dev/null 2>&1; }} 2>&1");
    let mut shell = Command::new("bash");
    shell.args(["-c", &script]).arg(judge).args(names).current_dir(root);
    shell.env("CARGO_TARGET_DIR", root.join("target")).env("LC_ALL", "C");
    let printed = String::from_utf8(output(&mut shell)?)?;
    let (seconds, percent) = printed.trim().split_once(' ').context("bash gave no times")?;
    Ok(Usage { seconds: seconds.parse()?, busy_cores: percent.parse::<f64>()? / 100.0 })
}
