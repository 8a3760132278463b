//! Writes a program's outputs as the answers of a problem's cases.

pub mod plan;
pub mod protection;

use crate::interrupt;
use crate::supervisor::Supervisor;
use anyhow::{Context, Result, ensure};
use judge_core::assess::{Assessment, Assessor, Attempt, Failure, Task, Verdict};
use judge_core::cases::{Case, Expected};
use judge_core::compare::Difference;
use judge_core::files::{self, LeftAlone};
use judge_core::run::{Job, Launch, Runner};
use judge_core::scratch::{self, CannotWrite};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub struct Recorder<'a> {
    /// The submission or a brute force.
    pub program: Launch,
    /// It has that program's limits.
    pub assessor: &'a Assessor,
    pub supervisor: Supervisor,
    /// Where the answers that are replaced are kept.
    pub backups: PathBuf,
    /// Those of all the cases, which no link may get replaced.
    pub real_inputs: HashSet<PathBuf>,
}

/// What became of one case.
pub enum Recording {
    Written(PathBuf),
    Replaced {
        path: PathBuf,
        backup: PathBuf,
        difference: Option<Difference>,
    },
    StillPasses,
    /// With the reason.
    Left(String),
    /// The run gave no output that can be trusted.
    Failed(Verdict, String),
}

impl Recorder<'_> {
    /// Judges the program on a case that has its expected file, and writes nothing.
    pub fn check(&mut self, case: &Case) -> Result<Recording> {
        let (input, expected) = match case.open() {
            Ok(opened) => opened,
            Err(error) => return Ok(Recording::Failed(Verdict::JudgeError, format!("{error:#}"))),
        };
        let folder = &self.supervisor.folder();
        let task = Task { solver: &self.program, input, expected: &expected, folder };
        Ok(Recording::of(self.assessor.assess(&mut self.supervisor, &task)?))
    }

    /// `case` lacks an answer, or has one. An error is one of writing, or the judge's own.
    pub fn record(&mut self, case: &Case) -> Result<Recording> {
        let (input, old) = match open(case) {
            Ok(opened) => opened,
            Err(error) => return Ok(Recording::Failed(Verdict::JudgeError, format!("{error:#}"))),
        };
        let folder = &self.supervisor.folder();
        let limits = self.assessor.limits.with_room_for(old.as_deref().unwrap_or_default());
        let job = Job::on_files(self.program.clone(), Some(input), limits, folder);
        let run = self.supervisor.run(&job)?;
        // On a full disk, a program that ignores errors exits with 0 and half an output.
        scratch::check_room(folder)?;

        let mut check_against = |answer: &[u8]| {
            let attempt = Attempt { input, answer, output: &run.stdout, folder };
            self.assessor.check_output(&mut self.supervisor, &attempt)
        };
        let mut failure = Failure::of_ending(&run, limits);
        if let (None, Some(answer)) = (&failure, &old) {
            let Some(ruling) = check_against(answer)? else { return Ok(Recording::StillPasses) };
            // A checker that breaks has not said that the answer is out of date.
            failure = Some(ruling).filter(|it| it.verdict == Verdict::JudgeError);
        }
        if failure.is_none() {
            // A checker may reject an output even when it is its own answer.
            failure = check_against(&run.stdout)?;
        }
        if failure.is_some() {
            return Ok(Recording::of(Assessment { run, failure }));
        }
        match self.write(case, old, &run.stdout) {
            Err(error) if error.is::<LeftAlone>() => Ok(Recording::Left(format!("{error:#}"))),
            written => written,
        }
    }

    /// Replaces only the answer that was there before the run.
    fn write(&self, case: &Case, old: Option<Vec<u8>>, new: &[u8]) -> Result<Recording> {
        ensure!(case.is_recordable(), LeftAlone::OtherLayout);
        let _uninterrupted = interrupt::hold();
        let Some(old) = old else {
            let path = case.new_answer_file()?;
            files::create(&[(path, new)])?;
            return Ok(Recording::Written(path.into()));
        };
        ensure!(open(case)?.1.as_ref() == Some(&old), LeftAlone::JustSaved);
        ensure!(
            !protection::links_to_other_file(case, &self.real_inputs),
            LeftAlone::LinkToOtherFile
        );
        let path = case.answers[0].clone();
        let backup = self.keep(case, &path).context(CannotWrite(self.backups.clone()))?;
        for file in &case.answers {
            files::replace(file, new)?;
        }
        let difference = self.assessor.comparison.difference(&old, new);
        Ok(Recording::Replaced { path, backup, difference })
    }

    /// Under a new name, so that a second `--overwrite` does not lose the first answer.
    fn keep(&self, case: &Case, answer: &Path) -> Result<PathBuf> {
        fs::create_dir_all(&self.backups)?;
        let prefix = format!("{}.", case.name.replace(['/', '\\'], "-"));
        let (_, backup) = NamedTempFile::with_prefix_in(prefix, &self.backups)?.keep()?;
        fs::copy(answer, &backup)?;
        Ok(backup)
    }
}

impl Recording {
    fn of(assessment: Assessment) -> Self {
        match assessment.verdict() {
            Verdict::Accepted => Self::StillPasses,
            verdict => Self::Failed(verdict, assessment.short_report()),
        }
    }
}

/// Its input, and its answer if it has one.
fn open(case: &Case) -> Result<(&Path, Option<Vec<u8>>)> {
    if case.lacks_answer() {
        case.new_answer_file()?;
        return Ok((case.input()?, None));
    }
    let (input, Expected::Answer(text) | Expected::Refusal(text)) = case.open()?;
    Ok((input, Some(text)))
}
