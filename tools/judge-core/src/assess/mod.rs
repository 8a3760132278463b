//! Did this run pass? `cargo test`, `cargo judge test` and `cargo judge stress` all ask here.

mod evidence;
mod referee;
mod verdict;

pub use referee::failure;
pub use verdict::{Verdict, check_ending};

use crate::cases::Expected;
use crate::compare::{Comparison, hint, trim_answer};
use crate::limits::{Limit, Limits};
use crate::program::{self, HelperBuilder};
use crate::run::{Dialogue, Interactor, Job, Launch, Run, Runner, Streams, Timeout};
use crate::{scratch, settings::Settings};
use anyhow::{Result, ensure};
use referee::{INPUT, OUTPUT, Rules};
use std::{path::Path, time::Duration};
use verdict::{Failure, REFUSAL_CODE, check_refusal};

const REFEREE_TIME: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Assessor {
    pub limits: Limits,
    comparison: Comparison,
    rules: Rules,
    checker: Option<Launch>,
    interactor: Option<Launch>,
}

pub struct Assessment {
    pub verdict: Verdict,
    /// Empty for `Accepted`.
    pub reason: String,
    pub run: Run,
    /// The lines of the answer and of the output that first differ.
    lines: Option<[usize; 2]>,
}

/// One solver on one case.
pub struct Trial<'a> {
    pub solver: &'a Path,
    pub input: &'a [u8],
    pub expected: &'a Expected,
    /// A temporary one, which no other trial is using.
    pub folder: &'a Path,
}

impl Assessment {
    /// Whether the solver refused an input that it should have answered.
    pub fn is_refusal(&self) -> bool {
        self.verdict == Verdict::RuntimeError && self.run.code == Some(REFUSAL_CODE)
    }
}

impl Assessor {
    /// Builds the checker and the interactor of the crate in `home`, if it has them.
    pub fn new(
        settings: &Settings,
        limits: Limits,
        home: &Path,
        helpers: &HelperBuilder,
    ) -> Result<Self> {
        let prepare = |role, path: &Option<std::path::PathBuf>| {
            path.as_ref().map(|path| helpers.prepare(role, &home.join(path))).transpose()
        };
        let rules = settings.protocol.rules();
        ensure!(
            !rules.output_on_stdin || settings.checker.is_none() || settings.interactor.is_none(),
            "under this protocol the interactor is the checker too: remove `checker`"
        );
        let (checker, interactor) =
            (prepare("checker", &settings.checker)?, prepare("interactor", &settings.interactor)?);
        Ok(Self { limits, comparison: Comparison::of(settings), rules, checker, interactor })
    }

    pub fn assess(&self, runner: &mut dyn Runner, trial: &Trial) -> Result<Assessment> {
        let Trial { solver, input, expected, folder } = *trial;
        let stdin = Some(scratch::write(folder, INPUT, input)?.into());
        let streams = match (&self.interactor, expected) {
            (Some(interactor), Expected::Answer(answer)) => {
                scratch::create(folder, OUTPUT)?;
                let interactor = interactor.with(self.rules.arguments(answer, folder)?);
                let limits = Limits { memory: None, ..self.referee_limits() };
                Streams::Dialogue(Interactor {
                    launch: interactor,
                    limits,
                    accepts: self.rules.accepts,
                })
            }
            _ => Streams::Files { stdin },
        };
        let job = Job {
            launch: Launch::new(solver),
            streams,
            limits: self.limits,
            folder: folder.into(),
        };
        let (run, mut lines) = (runner.run(&job)?, None);

        let outcome = match (expected, self.check_ending(&run, expected, folder)) {
            (_, Err(failure)) => Err(failure),
            (Expected::Refusal(text), Ok(())) => check_refusal(&run, text),
            (Expected::Answer(answer), Ok(())) => match &self.checker {
                Some(checker) => self.ask(checker, runner, &run, answer, folder)?,
                None if run.dialogue.is_some() => Ok(()),
                None => self.compare(answer, &run.stdout, &mut lines),
            },
        };
        if outcome.is_err() {
            scratch::check_room(folder)?;
        }
        let (verdict, reason) = outcome.err().unwrap_or((Verdict::Accepted, String::new()));
        Ok(Assessment { verdict, reason, run, lines })
    }

    /// Where both a solver and an interactor fail, the first to do so gives the verdict.
    fn check_ending(&self, run: &Run, expected: &Expected, folder: &Path) -> Result<(), Failure> {
        let codes: &[_] =
            if matches!(expected, Expected::Refusal(_)) { &[0, REFUSAL_CODE] } else { &[0] };
        let solver = check_ending(run, self.limits, codes);
        let Some(Dialogue { interactor, ended_first, timeout, .. }) = run.dialogue.as_deref()
        else {
            return solver;
        };
        let ruling = self.rules.ruling("interactor", interactor, folder);
        // In a stall, an interactor that was only waiting ends as soon as the solver is gone.
        let was_hanging = *timeout == Some(Timeout::Stalled)
            && interactor.exceeded == Some(Limit::Time)
            && run.cpu.is_none_or(|cpu| cpu <= self.limits.time);
        if was_hanging || (*ended_first && run.exceeded.is_none()) {
            ruling.and(solver)
        } else {
            solver.and(ruling)
        }
    }

    fn ask(
        &self,
        checker: &Launch,
        runner: &mut dyn Runner,
        run: &Run,
        answer: &[u8],
        folder: &Path,
    ) -> Result<Result<(), Failure>> {
        if run.dialogue.is_none() {
            scratch::write(folder, OUTPUT, &run.stdout)?;
        }
        let job = Job {
            launch: checker.with(self.rules.arguments(&trim_answer(answer), folder)?),
            streams: Streams::Files {
                stdin: self.rules.output_on_stdin.then(|| folder.join(OUTPUT).into()),
            },
            limits: self.referee_limits(),
            folder: folder.into(),
        };
        Ok(self.rules.ruling("checker", &runner.run(&job)?, folder))
    }

    fn compare(
        &self,
        answer: &[u8],
        output: &[u8],
        lines: &mut Option<[usize; 2]>,
    ) -> Result<(), Failure> {
        let Some(mismatch) = self.comparison.difference(answer, output) else { return Ok(()) };
        *lines = Some([mismatch.first_answer_line(), mismatch.first_output_line()]);
        let hint = hint::keys_to_set(answer, output, self.comparison).unwrap_or_default();
        Err((Verdict::WrongAnswer, format!("{mismatch}\n{hint}")))
    }

    /// Memory is held to a limit only where the solver's is.
    fn referee_limits(&self) -> Limits {
        let limits = program::limits(REFEREE_TIME + self.limits.time);
        Limits { memory: self.limits.memory.and(limits.memory), ..limits }
    }
}
