//! The binary that Cargo built, and what it is judged by.

use anyhow::{Context, Result, anyhow, bail};
use judge_core::assess::{Assessment, Assessor, KeptOutputs, Task};
use judge_core::cases::{Case, Expected};
use judge_core::helper::HelperBuilder;
use judge_core::limits::{Limits, MB};
use judge_core::run::{Launch, Local};
use judge_core::scratch::{self, CannotWrite};
use judge_core::settings::Settings;
use judge_core::{cache, platform};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use tempfile::TempDir;

// An unoptimised build needs more time and stack than a judge's. Limits are `cargo judge`'s job.
const TIME_FACTOR: u32 = 10;
const STACK_FACTOR: u64 = 4;
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Solver {
    pub settings: Settings,
    pub kept_outputs: KeptOutputs,
    binary: PathBuf,
    home: PathBuf,
    workspace: PathBuf,
    target: PathBuf,
    cache: PathBuf,
    /// Made by the first test that runs, so that listing the tests builds no checker.
    prepared: OnceLock<Result<Prepared>>,
}

struct Prepared {
    assessor: Assessor,
    /// Holds the checker, the interactor, and a folder for each run.
    scratch: TempDir,
}

impl Solver {
    /// `home` is the folder of the crate `name`.
    pub fn new(name: &str, binary: &Path, home: &Path, workspace: &Path) -> Result<Self> {
        let settings = Settings::read(&home.join("Cargo.toml"))?;
        platform::allow_stack(settings.memory_limit_mb() * MB * STACK_FACTOR)?;
        // Cargo documents `target/PROFILE/` for binaries. Anywhere else would serve as well.
        let target = binary.ancestors().nth(2).context("the solver is in no target folder")?;
        let cache = cache::folder(target, name);
        Ok(Self {
            settings,
            kept_outputs: KeptOutputs::of(&cache),
            binary: binary.into(),
            home: home.into(),
            workspace: workspace.into(),
            target: target.into(),
            cache,
            prepared: OnceLock::new(),
        })
    }

    pub fn check(&self, case: &Case) -> Result<()> {
        self.kept_outputs.remove(case);
        let (input, expected) = case.open()?;
        let folder = self.new_folder()?;
        let assessment = self.assess(input, &expected, folder.path())?;
        if assessment.failure.is_some() {
            let report = assessment.failure_report(case, &expected, &self.kept_outputs);
            bail!("{} {report}", assessment.verdict().label());
        }
        Ok(())
    }

    /// For an input that is in no file yet.
    pub fn assess_generated(&self, input: &[u8], answer: Vec<u8>) -> Result<Assessment> {
        let folder = self.new_folder()?;
        let input = scratch::write(folder.path(), "input", input)?;
        self.assess(&input, &Expected::Answer(answer), folder.path())
    }

    fn assess(&self, input: &Path, expected: &Expected, folder: &Path) -> Result<Assessment> {
        let assessor = &self.prepared()?.assessor;
        let task = Task { solver: &Launch::new(&self.binary), input, expected, folder };
        // assert_cmd cannot converse with an interactor, and on Windows cannot be given files.
        #[cfg(unix)]
        if assessor.interactor.is_none() {
            return crate::assertions::assess(assessor, &task);
        }
        assessor.assess(&mut Local::Shared, &task)
    }

    fn new_folder(&self) -> Result<TempDir> {
        let parent = self.prepared()?.scratch.path();
        TempDir::new_in(parent).context(CannotWrite(parent.into()))
    }

    fn prepared(&self) -> Result<&Prepared> {
        let prepared = self.prepared.get_or_init(|| self.prepare());
        prepared.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn prepare(&self) -> Result<Prepared> {
        let cannot_write = || CannotWrite(self.cache.clone());
        fs::create_dir_all(&self.cache).with_context(cannot_write)?;
        let scratch = TempDir::with_prefix_in("test-", &self.cache).with_context(cannot_write)?;
        let time = (self.settings.limits().time * TIME_FACTOR).max(SHORTEST_TIMEOUT);
        let limits = Limits::new(time, None);
        let helpers = HelperBuilder {
            workspace: &self.workspace,
            home: &self.home,
            target: &self.target,
            cache: self.cache.clone(),
            folder: scratch.path(),
        };
        let assessor = Assessor::new(&self.settings, limits, &helpers)?;
        Ok(Prepared { assessor, scratch })
    }
}
