//! Writes a program's outputs as the answers of a problem's cases.

pub mod protection;

use crate::interrupt;
use crate::run::supervisor::Supervisor;
use anyhow::{Result, ensure};
use judge_core::assess::{Assessment, Assessor, Attempt, Failure, Verdict};
use judge_core::cases::{Case, Expected};
use judge_core::compare::Difference;
use judge_core::files::{self, LeftAlone};
use judge_core::limits::Limits;
use judge_core::run::{Job, Launch, Runner};
use judge_core::scratch;
use std::path::{Path, PathBuf};

pub struct Recorder<'a> {
    /// The submission or a brute force.
    pub program: Launch,
    pub limits: Limits,
    pub assessor: &'a Assessor,
    pub supervisor: &'a mut Supervisor,
}

/// What became of one case.
pub enum Outcome {
    Written(PathBuf),
    Replaced(PathBuf, Option<Difference>),
    StillPasses,
    /// It was to be left alone, though it does not pass.
    Protected,
    Unwritten(PathBuf, LeftAlone),
    /// The run gave no output that can be trusted.
    Failed {
        verdict: Verdict,
        reason: String,
    },
}

/// What a case holds before it is recorded.
struct Stored<'a> {
    input: &'a Path,
    answer_file: &'a Path,
    answer: Option<Vec<u8>>,
}

impl Recorder<'_> {
    /// `case` lacks an answer, or has one. An error is one of writing, or the judge's own.
    pub fn record(&mut self, case: &Case, is_protected: bool) -> Result<Outcome> {
        let stored = match Stored::of(case) {
            Ok(stored) => stored,
            Err(error) => {
                return Ok(Outcome::Failed {
                    verdict: Verdict::JudgeError,
                    reason: format!("{error:#}"),
                });
            }
        };
        let folder = &self.supervisor.folder();
        let limits = self.limits.with_room_for(stored.answer.as_deref().unwrap_or_default());
        let job = Job::on_files(self.program.clone(), Some(stored.input), limits, folder);
        let run = self.supervisor.run(&job)?;
        // On a full disk, a program that ignores errors exits with 0 and half an output.
        scratch::check_room(folder)?;
        if let Some(failure) = Failure::of_ending(&run, self.limits) {
            return Ok(Outcome::failed(Assessment { run, failure: Some(failure) }));
        }

        let mut check_against = |answer: &[u8]| {
            let attempt = Attempt { input: stored.input, answer, output: &run.stdout, folder };
            self.assessor.check_output(self.supervisor, &attempt)
        };
        if let Some(answer) = &stored.answer {
            let Some(failure) = check_against(answer)? else { return Ok(Outcome::StillPasses) };
            // A checker that breaks has not said that the answer is out of date.
            if failure.verdict == Verdict::JudgeError {
                return Ok(Outcome::failed(Assessment { run, failure: Some(failure) }));
            }
            if is_protected {
                return Ok(Outcome::Protected);
            }
        }
        // A checker may reject an output even when it is its own answer.
        if let Some(failure) = check_against(&run.stdout)? {
            return Ok(Outcome::failed(Assessment { run, failure: Some(failure) }));
        }

        let path = stored.answer_file.into();
        if let Err(error) = stored.write(case, &run.stdout) {
            return Ok(Outcome::Unwritten(path, error.downcast()?));
        }
        Ok(match stored.answer {
            Some(old) => {
                Outcome::Replaced(path, self.assessor.comparison.difference(&old, &run.stdout))
            }
            None => Outcome::Written(path),
        })
    }
}

impl Outcome {
    fn failed(assessment: Assessment) -> Self {
        Self::Failed { verdict: assessment.verdict(), reason: assessment.short_report() }
    }
}

impl<'a> Stored<'a> {
    fn of(case: &'a Case) -> Result<Self> {
        let Some(answer_file) = case.answer_file() else {
            let answer_file = case.new_answer_file()?;
            return Ok(Self { input: case.input()?, answer_file, answer: None });
        };
        let (input, Expected::Answer(answer)) = case.open()? else {
            unreachable!("a case with an answer file expects an answer");
        };
        Ok(Self { input, answer_file, answer: Some(answer) })
    }

    /// Replaces only the answer that was there before the run.
    fn write(&self, case: &Case, answer: &[u8]) -> Result<()> {
        let _uninterrupted = interrupt::hold();
        if self.answer.is_some() {
            ensure!(Stored::of(case)?.answer == self.answer, LeftAlone::JustSaved);
            return files::replace(self.answer_file, answer);
        }
        files::create(&[(self.answer_file, answer)])
    }
}
