//! Did this run pass? `cargo test`, and `cargo judge test`, `stress` and `record` all ask here.

mod evidence;
mod kept;
mod referee;
mod verdict;

pub use kept::KeptOutputs;
pub use referee::{Attempt, Referee};
pub use verdict::{Failure, REFUSAL_CODE, Verdict, describe_ending};

use crate::cases::Expected;
use crate::compare::{Comparison, hint};
use crate::helper::HelperBuilder;
use crate::limits::{Limit, Limits};
use crate::run::{Job, Launch, Run, Runner, Streams, Timeout};
use crate::scratch;
use crate::settings::Settings;
use anyhow::Result;
use std::path::{Path, PathBuf};

const UNREAD_RESULT: &str = "the interactor wrote a result that no checker reads: name one with \
                             `checker` in Cargo.toml";

#[derive(Clone)]
pub struct Assessor {
    pub limits: Limits,
    pub comparison: Comparison,
    /// The problem is interactive, so its cases can only be replayed.
    pub lacks_interactor: bool,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
}

/// One solver on one case.
pub struct Task<'a> {
    pub solver: &'a Launch,
    pub input: &'a Path,
    pub expected: &'a Expected,
    /// A temporary folder, which no other task is using.
    pub folder: &'a Path,
}

pub struct Assessment {
    pub run: Run,
    pub failure: Option<Failure>,
}

impl Assessment {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }

    /// Whether the solver refused an input that it should have answered.
    pub fn is_refusal(&self) -> bool {
        self.verdict() == Verdict::RuntimeError && self.run.code == Some(REFUSAL_CODE)
    }
}

impl Assessor {
    /// Builds the problem's checker and its interactor, if it has them.
    pub fn new(settings: &Settings, limits: Limits, helpers: &HelperBuilder) -> Result<Self> {
        let protocol = settings.protocol.unwrap_or_default();
        let referee = |role, source: &Option<PathBuf>| {
            let Some(source) = source else { return anyhow::Ok(None) };
            let launch = helpers.prepare(role, &helpers.home.join(source))?;
            Ok(Some(Referee::new(role, launch, protocol, limits)))
        };
        Ok(Self {
            limits,
            comparison: Comparison::of(settings),
            lacks_interactor: settings.lacks_interactor(),
            checker: referee("checker", &settings.checker)?,
            interactor: referee("interactor", &settings.interactor)?,
        })
    }

    pub fn assess(&self, runner: &mut dyn Runner, task: &Task) -> Result<Assessment> {
        let assessment = match (&self.interactor, task.expected) {
            (Some(interactor), Expected::Answer(answer)) => {
                self.assess_dialogue(runner, task, interactor, answer)?
            }
            _ => self.assess_on_files(runner, task)?,
        };
        if assessment.failure.is_some() {
            scratch::check_room(task.folder)?;
        }
        Ok(assessment)
    }

    pub fn limits_for(&self, expected: &Expected) -> Limits {
        let (Expected::Answer(text) | Expected::Refusal(text)) = expected;
        self.limits.with_room_for(text)
    }

    /// Asks the checker, or compares the output with the answer if there is none.
    pub fn check_output(
        &self,
        runner: &mut dyn Runner,
        attempt: &Attempt,
    ) -> Result<Option<Failure>> {
        match &self.checker {
            Some(checker) => checker.check(runner, attempt),
            None => Ok(self.compare(attempt.answer, attempt.output)),
        }
    }

    /// Fails an output that does not match the answer.
    pub fn compare(&self, answer: &[u8], output: &[u8]) -> Option<Failure> {
        let difference = self.comparison.difference(answer, output)?;
        let mut reason = difference.to_string();
        if !self.lacks_interactor
            && let Some(hint) = hint::keys_to_set(answer, output, self.comparison)
        {
            reason += &format!("\n{hint}");
        }
        Some(Failure { verdict: Verdict::WrongAnswer, reason, difference: Some(difference) })
    }

    fn assess_on_files(&self, runner: &mut dyn Runner, task: &Task) -> Result<Assessment> {
        let Task { solver, input, expected, folder } = *task;
        let job = Job::on_files(solver.clone(), Some(input), self.limits_for(expected), folder);
        let run = runner.run(&job)?;
        let failure = match expected {
            Expected::Refusal(text) => Failure::of_refusal(&run, self.limits, text),
            Expected::Answer(answer) => match Failure::of_ending(&run, self.limits) {
                Some(failure) => Some(failure),
                None => {
                    let attempt = Attempt { input, answer, output: &run.stdout, folder };
                    self.check_output(runner, &attempt)?
                }
            },
        };
        Ok(Assessment { run, failure })
    }

    fn assess_dialogue(
        &self,
        runner: &mut dyn Runner,
        task: &Task,
        interactor: &Referee,
        answer: &[u8],
    ) -> Result<Assessment> {
        let Task { solver, input, folder, .. } = *task;
        let attempt = Attempt { input, answer, output: b"", folder };
        let run = runner.run(&Job {
            launch: solver.clone(),
            streams: Streams::Dialogue(interactor.as_interactor(&attempt, self.checker.is_some())?),
            limits: self.limits_for(task.expected),
            folder: folder.into(),
        })?;
        if let Some(failure) = self.first_failure(&run, interactor, folder) {
            return Ok(Assessment { run, failure: Some(failure) });
        }
        let result = referee::written_result(folder)?;
        let failure = match &self.checker {
            Some(checker) => checker.check(runner, &Attempt { output: &result, ..attempt })?,
            None if result.trim_ascii().is_empty() => None,
            None => Some(Failure::new(Verdict::JudgeError, UNREAD_RESULT.into())),
        };
        Ok(Assessment { run, failure })
    }

    /// Where both the solver and the interactor fail, the first to do so gives the verdict.
    fn first_failure(&self, run: &Run, interactor: &Referee, folder: &Path) -> Option<Failure> {
        let dialogue = run.dialogue.as_ref().expect("the job had an interactor");
        let solvers = Failure::of_ending(run, self.limits);
        let interactors = interactor.ruling(&dialogue.interactor, folder);
        // In a stall, an interactor that was only waiting ends as soon as the solver is gone.
        let was_hanging = dialogue.timeout == Some(Timeout::Stalled)
            && dialogue.interactor.exceeded == Some(Limit::Time)
            && run.time <= self.limits.time;
        if was_hanging || (dialogue.ended_first && run.exceeded.is_none()) {
            interactors.or(solvers)
        } else {
            solvers.or(interactors)
        }
    }
}
