use crate::intake::{Intake, address::Address};
use crate::workspace::{Workspace, full_name};
use crate::{report, usage_error::UsageError};
use anyhow::{Result, bail, ensure};
use clap::value_parser;
use judge_core::settings::{self, MEMORY_LIMITS_MB, TIME_LIMITS_MS};
use serde::Serialize;
use toml_edit::{InlineTable, ser::ValueSerializer};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's URL, N for boj-N, or a crate's name such as abc115-d
    #[arg(value_name = "PROBLEM", required = true)]
    problems: Vec<String>,
    #[command(flatten)]
    keys: Keys,
}

// Each that is given becomes a key of `[package.metadata.judge]`.
#[derive(clap::Args, Serialize)]
#[serde(rename_all = "kebab-case")]
struct Keys {
    /// The problem's title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// Where its statement is
    #[arg(long)]
    url: Option<String>,
    /// The judge, by its name in sites.toml: boj, codeforces, atcoder, kattis or library-checker
    #[arg(long)]
    site: Option<String>,
    /// The time limit for one case [default: the template's, or 2000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(TIME_LIMITS_MS))]
    time_limit_ms: Option<u64>,
    /// The memory limit, which is the stack's too [default: the template's, or 256]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(MEMORY_LIMITS_MB))]
    memory_limit_mb: Option<u64>,
    /// Accept numbers within this absolute or relative error [default: exact comparison]
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| settings::tolerance(text.parse().ok()))]
    tolerance: Option<f64>,
    /// With tokens, any run of blanks or line ends is one separator
    #[arg(long, value_parser = ["lines", "tokens"])]
    compare: Option<String>,
    /// Let Yes match YES
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    ignore_case: Option<bool>,
    /// The program that judges the output, by its path from the crate
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<String>,
    /// The program that the solver talks to, by its path from the crate
    #[arg(long, value_name = "PROGRAM")]
    interactor: Option<String>,
    /// How those two are called
    #[arg(long, value_parser = ["testlib", "kattis"])]
    protocol: Option<String>,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<()> {
        ensure!(
            self.problems.len() == 1 || (self.keys.title.is_none() && self.keys.url.is_none()),
            UsageError("--title and --url take one problem".into())
        );
        let given = self.keys.serialize(ValueSerializer::new())?;
        let given = given.as_inline_table().expect("a struct is a table");
        let mut intake = Intake::begin(workspace)?;
        if let Some(site) = &self.keys.site {
            intake.sites.get(site).map_err(|error| UsageError(error.to_string()))?;
        }
        // Every name is checked before anything is made.
        let (mut plans, mut identities) = (Vec::new(), Vec::new());
        for problem in &self.problems {
            let mut keys = InlineTable::new();
            let name = match Address::of(problem, &intake.sites) {
                None => intake.claim(&full_name(&problem.to_ascii_lowercase()))?,
                Some(address) if identities.contains(&address.identity) => continue,
                Some(address) => {
                    if let Some(known) = intake.find(&address, self.keys.title.as_deref()) {
                        bail!(UsageError(format!(
                            "{problem:?} is here already, as {}",
                            known.name()
                        )));
                    }
                    keys.insert("url", problem.into());
                    keys.extend(address.site.map(|site| ("site", site)));
                    identities.push(address.identity);
                    intake.claim_like(&address.name)?
                }
            };
            keys.extend(given.clone());
            plans.push((name, keys));
        }
        for (name, keys) in &plans {
            let folder = intake.create(name, keys)?;
            match plans.len() {
                1 => report::intake::next_steps(name, &folder, &workspace.cases(name)),
                _ => report::path(&folder.join("src").join("main.rs")),
            }
        }
        Ok(())
    }
}
