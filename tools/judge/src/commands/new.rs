use crate::workspace::{Workspace, full_name};
use crate::{intake, report};
use anyhow::Result;
use clap::value_parser;
use judge_core::settings::{self, MEMORY_LIMITS_MB, Settings, TIME_LIMITS_MS};

#[derive(clap::Args)]
pub struct Arguments {
    /// N for boj-N, or a crate's name such as abc115-d
    problem: String,
    /// The problem's title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// Where its statement is
    #[arg(long)]
    url: Option<String>,
    /// The judge, by its name in sites.toml
    #[arg(long)]
    site: Option<String>,
    /// The time limit for one case
    #[arg(long, value_name = "MS", default_value_t = Settings::DEFAULT.time_limit_ms)]
    #[arg(value_parser = value_parser!(u64).range(TIME_LIMITS_MS))]
    time_limit_ms: u64,
    /// The memory limit, which is the stack's too
    #[arg(long, value_name = "MB", default_value_t = Settings::DEFAULT.memory_limit_mb)]
    #[arg(value_parser = value_parser!(u64).range(MEMORY_LIMITS_MB))]
    memory_limit_mb: u64,
    /// Accept numbers within this absolute or relative error [default: exact comparison]
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| settings::tolerance(text.parse().ok()))]
    tolerance: Option<f64>,
}

impl Arguments {
    pub fn run(self, workspace: &Workspace) -> Result<()> {
        let Self { problem, title, url, site, time_limit_ms, memory_limit_mb, tolerance } = self;
        let name = full_name(&problem);
        let settings = Settings {
            title,
            url,
            site,
            time_limit_ms,
            memory_limit_mb,
            tolerance,
            ..Settings::DEFAULT
        };
        let (folder, cases) = intake::create(workspace, &name, &settings)?;
        report::intake::next_steps(&name, &folder, &cases);
        Ok(())
    }
}
