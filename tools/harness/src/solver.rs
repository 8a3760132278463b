//! Runs the binary that Cargo built, and asserts on what it does.

use anyhow::{Context, Result, anyhow};
use judge_core::assess::{Assessment, Assessor, Trial};
use judge_core::cases::{Case, Expected};
use judge_core::limits::{Limits, MB};
use judge_core::run::Local;
use judge_core::settings::Settings;
use judge_core::{cache, platform, program::HelperBuilder};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use tempfile::TempDir;

/// An unoptimised build needs more time and stack than a judge's. Limits are `cargo judge`'s job.
const TIME_FACTOR: u32 = 10;
const STACK_FACTOR: u64 = 4;
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Solver {
    pub settings: Settings,
    binary: PathBuf,
    home: PathBuf,
    workspace: PathBuf,
    cache: PathBuf,
    /// With the folder that holds its programs. Listing the tests builds none.
    assessor: OnceLock<Result<(Assessor, TempDir)>>,
}

impl Solver {
    /// `home` is the folder of the crate `name`.
    pub fn new(name: &str, binary: &Path, home: &Path, workspace: &Path) -> Result<Self> {
        let settings = Settings::read(&home.join("Cargo.toml"))?;
        platform::allow_stack(settings.memory_limit_mb * MB * STACK_FACTOR)?;
        // The binary is in `target/PROFILE/`.
        let target = binary.ancestors().nth(2).context("the solver is in no target folder")?;
        let (cache, assessor) = (cache::folder(target, name), OnceLock::new());
        Ok(Self {
            settings,
            binary: binary.into(),
            home: home.into(),
            workspace: workspace.into(),
            cache,
            assessor,
        })
    }

    pub fn check(&self, case: &Case) -> Result<()> {
        let (input, expected) = case.open()?;
        let assessment = self.assess(input, &expected)?;
        if assessment.failure.is_some() {
            let report = assessment.failure_report(input, &expected);
            anyhow::bail!("{} {report}", assessment.verdict().label());
        }
        Ok(())
    }

    pub fn assess_generated(&self, input: &[u8], answer: Vec<u8>) -> Result<Assessment> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, input)?;
        self.assess(file.path(), &Expected::Answer(answer))
    }

    fn assess(&self, input: &Path, expected: &Expected) -> Result<Assessment> {
        let prepared = self.assessor.get_or_init(|| self.prepare());
        let (assessor, programs) = prepared.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let folder = TempDir::new_in(programs)?;
        let trial = Trial { solver: &self.binary, input, expected, folder: folder.path() };
        assessor.assess(&mut Local::shared(), &trial)
    }

    fn prepare(&self) -> Result<(Assessor, TempDir)> {
        let programs =
            TempDir::with_prefix("harness-").context("cannot make a temporary folder")?;
        let time = (self.settings.limits().time * TIME_FACTOR).max(SHORTEST_TIMEOUT);
        let helpers = HelperBuilder {
            workspace: &self.workspace,
            cache: &self.cache,
            folder: programs.path(),
        };
        let assessor =
            Assessor::new(&self.settings, Limits { time, memory: None }, &self.home, &helpers)?;
        Ok((assessor, programs))
    }
}
