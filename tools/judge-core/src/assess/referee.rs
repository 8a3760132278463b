//! How checkers and interactors are called, and what their exit codes mean.

use super::verdict::{Failure, Verdict, describe_ending};
use crate::compare::trim_answer;
use crate::excerpt::{head, lines, tail};
use crate::helper;
use crate::limits::Limits;
use crate::run::{Interactor, Job, Launch, Run, Runner};
use crate::scratch::{self, CannotWrite};
use crate::settings::Protocol;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How much longer than the solver it may run.
const EXTRA_TIME: Duration = Duration::from_secs(10);

/// The solver's output, or the result that a testlib interactor writes for the checker.
const OUTPUT: &str = "output";
const ANSWER: &str = "answer";
const FEEDBACK: &str = "feedback";
/// With this file in the feedback folder, a Kattis validator asks for the solver to be run again.
const NEXT_PASS: &str = "nextpass.in";

/// A checker or an interactor.
#[derive(Clone)]
pub struct Referee {
    role: &'static str,
    launch: Launch,
    rules: &'static Rules,
    limits: Limits,
}

/// What a referee is shown.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub input: &'a Path,
    pub answer: &'a [u8],
    pub output: &'a [u8],
    /// A temporary folder for the referee's files.
    pub folder: &'a Path,
}

struct Rules {
    /// A checker that is not given `Output` reads it on stdin.
    arguments: [Argument; 3],
    accepts: i32,
    rejects: &'static [i32],
    /// The file in the feedback folder that holds its message, which is otherwise its stderr.
    message_file: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Argument {
    Input,
    Output,
    Answer,
    Feedback,
}

const TESTLIB: Rules = Rules {
    arguments: [Argument::Input, Argument::Output, Argument::Answer],
    accepts: 0,
    rejects: &[1, 2],
    message_file: None,
};

const KATTIS: Rules = Rules {
    arguments: [Argument::Input, Argument::Answer, Argument::Feedback],
    accepts: 42,
    rejects: &[43],
    message_file: Some("judgemessage.txt"),
};

impl Referee {
    pub(super) fn new(
        role: &'static str,
        launch: Launch,
        protocol: Protocol,
        solver_limits: Limits,
    ) -> Self {
        let rules = match protocol {
            Protocol::Testlib => &TESTLIB,
            Protocol::Kattis => &KATTIS,
        };
        // A runner that does not limit the solver's memory cannot measure the referee's.
        let memory = solver_limits.memory.and(Some(helper::MEMORY));
        Self { role, launch, rules, limits: Limits::new(solver_limits.time + EXTRA_TIME, memory) }
    }

    /// Runs it as a checker. `None` if it accepts.
    pub fn check(&self, runner: &mut dyn Runner, attempt: &Attempt) -> Result<Option<Failure>> {
        let launch = self.prepare(attempt)?;
        let output = attempt.folder.join(OUTPUT);
        let reads_stdin = !self.rules.arguments.contains(&Argument::Output);
        let stdin = reads_stdin.then_some(output.as_path());
        let run = runner.run(&Job::on_files(launch, stdin, self.limits, attempt.folder))?;
        Ok(self.ruling(&run, attempt.folder).or_else(|| printed_verdict(&run)))
    }

    pub(super) fn as_interactor(&self, attempt: &Attempt, has_checker: bool) -> Result<Interactor> {
        Ok(Interactor {
            launch: self.prepare(attempt)?,
            limits: Limits { memory: None, ..self.limits },
            accepts: self.rules.accepts,
            has_checker,
        })
    }

    /// Writes its files, and gives the command with their paths.
    fn prepare(&self, attempt: &Attempt) -> Result<Launch> {
        let folder = attempt.folder;
        let output = scratch::write(folder, OUTPUT, attempt.output)?;
        let answer = scratch::write(folder, ANSWER, &trim_answer(attempt.answer))?;
        let _ = fs::remove_dir_all(folder.join(FEEDBACK));
        let mut paths = Vec::new();
        for argument in self.rules.arguments {
            paths.push(match argument {
                Argument::Input => std::path::absolute(attempt.input)?,
                Argument::Output => output.clone(),
                Argument::Answer => answer.clone(),
                Argument::Feedback => new_feedback_folder(folder)?,
            });
        }
        Ok(self.launch.with(paths))
    }

    /// What its run says of the solver. `None` if it accepts.
    pub(super) fn ruling(&self, run: &Run, folder: &Path) -> Option<Failure> {
        let Self { role, rules, .. } = self;
        let feedback = self.feedback(folder);
        let stderr = tail(&run.stderr);
        let code = run.code.filter(|_| run.exceeded.is_none() && !is_python_crash(run));
        if code == Some(rules.accepts) {
            if folder.join(FEEDBACK).join(NEXT_PASS).exists() {
                let reason = format!(
                    "the {role} asks for another pass with {NEXT_PASS}: multi-pass problems are \
                     not supported"
                );
                return Some(Failure::new(Verdict::JudgeError, reason));
            }
            return None;
        }
        if code.is_some_and(|code| rules.rejects.contains(&code)) {
            let message = [feedback, stderr].into_iter().find(|text| !text.is_empty());
            let message = message.unwrap_or("(no message)".into());
            return Some(Failure::new(Verdict::WrongAnswer, format!("the {role} says: {message}")));
        }
        let mut reason = format!("the {role} {}", describe_ending(run));
        if code.is_some() {
            reason += &format!("; {} accepts and {} rejects", rules.accepts, rules.rejects[0]);
        }
        for text in [feedback, stderr] {
            if !text.is_empty() {
                reason += &format!("\n{text}");
            }
        }
        Some(Failure::new(Verdict::JudgeError, reason))
    }

    fn feedback(&self, folder: &Path) -> String {
        let Some(name) = self.rules.message_file else { return String::new() };
        tail(&fs::read(folder.join(FEEDBACK).join(name)).unwrap_or_default())
    }
}

/// The checkers of CMS and SIO2 print their verdict, and exit with 0 whatever it is.
fn printed_verdict(run: &Run) -> Option<Failure> {
    let printed = run.stdout.trim_ascii();
    if run.code != Some(0) || printed.is_empty() {
        return None;
    }
    let reason = format!(
        "the checker exited with 0, but wrote to stdout:\n{}\n\
         only its exit code is read, 0 for AC and 1 for WA, and messages belong on stderr",
        head(printed)
    );
    Some(Failure::new(Verdict::JudgeError, reason))
}

/// What an interactor left for the checker.
pub fn written_result(folder: &Path) -> Result<Vec<u8>> {
    fs::read(folder.join(OUTPUT)).context("cannot read the interactor's result")
}

fn new_feedback_folder(folder: &Path) -> Result<PathBuf> {
    let feedback = folder.join(FEEDBACK);
    fs::create_dir(&feedback).with_context(|| CannotWrite(folder.into()))?;
    // Validators put a file's name straight after it, so it must end with a separator.
    Ok(feedback.join(""))
}

/// Python ends an uncaught exception with code 1, which is testlib's wrong answer.
fn is_python_crash(run: &Run) -> bool {
    let is_frame = |line: &[u8]| line.starts_with(b"  File \"");
    run.code == Some(1) && lines(&run.stderr).any(is_frame)
}
