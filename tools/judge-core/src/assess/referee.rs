//! How checkers and interactors are called, and what their exit codes mean.

use super::verdict::{Failure, Verdict};
use crate::excerpt::tail;
use crate::limits::{Limit, OUTPUT_LIMIT_MB};
use crate::run::Run;
use crate::scratch::{self, CannotWrite};
use crate::settings::Protocol;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub const INPUT: &str = "input";
/// The solver's output, or what a testlib interactor writes for the checker.
pub const OUTPUT: &str = "output";
const ANSWER: &str = "answer";
const FEEDBACK: &str = "feedback";

#[derive(Clone)]
pub struct Rules {
    arguments: [&'static str; 3],
    pub output_on_stdin: bool,
    pub accepts: i32,
    rejects: &'static [i32],
    /// Where in the feedback folder its message is. Failing that, the message is its stderr.
    message_file: Option<&'static str>,
}

impl Protocol {
    pub fn rules(self) -> Rules {
        match self {
            Self::Testlib => Rules {
                arguments: [INPUT, OUTPUT, ANSWER],
                output_on_stdin: false,
                accepts: 0,
                rejects: &[1, 2],
                message_file: None,
            },
            Self::Kattis => Rules {
                arguments: [INPUT, ANSWER, FEEDBACK],
                output_on_stdin: true,
                accepts: 42,
                rejects: &[43],
                message_file: Some("judgemessage.txt"),
            },
        }
    }
}

impl Rules {
    /// Lays out `folder` for a referee, and gives its arguments. The input must be there.
    pub fn arguments(&self, answer: &[u8], folder: &Path) -> Result<[PathBuf; 3]> {
        scratch::write(folder, ANSWER, answer)?;
        if self.message_file.is_some() {
            let _ = fs::remove_dir_all(folder.join(FEEDBACK));
            fs::create_dir(folder.join(FEEDBACK)).with_context(|| CannotWrite(folder.into()))?;
        }
        // The folder's path must end with a separator.
        let path =
            |name| if name == FEEDBACK { folder.join(name).join("") } else { folder.join(name) };
        Ok(self.arguments.map(path))
    }

    pub fn ruling(&self, role: &str, run: &Run, folder: &Path) -> Result<(), Failure> {
        let file =
            self.message_file.and_then(|name| fs::read(folder.join(FEEDBACK).join(name)).ok());
        let stderr = tail(&run.stderr);
        let message = file.map(|bytes| tail(&bytes)).filter(|text| !text.is_empty());
        let code = run.code.filter(|_| run.exceeded.is_none() && !is_python_crash(run));
        match code {
            Some(code) if code == self.accepts => Ok(()),
            Some(code) if self.rejects.contains(&code) => {
                let message = message.or(Some(stderr).filter(|text| !text.is_empty()));
                let message = message.unwrap_or("(no message)".into());
                Err((Verdict::WrongAnswer, format!("the {role} says: {message}")))
            }
            _ => {
                let codes = format!("; {} accepts and {} rejects", self.accepts, self.rejects[0]);
                let codes = if code.is_some() { &codes } else { "" };
                let message = message.map(|text| text + "\n").unwrap_or_default();
                Err((
                    Verdict::JudgeError,
                    format!("the {role} {}{codes}\n{message}{stderr}", failure(run)),
                ))
            }
        }
    }
}

/// How a program other than the solver went wrong, to follow its name.
pub fn failure(run: &Run) -> String {
    match run.exceeded {
        Some(Limit::Time) => "took too long".into(),
        Some(Limit::Memory) => "took too much memory".into(),
        Some(Limit::Output) => format!("wrote more than {OUTPUT_LIMIT_MB} MB"),
        None => format!("failed, with {}", run.status),
    }
}

/// Python ends an uncaught exception with code 1, which is testlib's wrong answer.
fn is_python_crash(run: &Run) -> bool {
    let is_frame = |line: &[u8]| line.starts_with(b"  File \"");
    run.code == Some(1) && crate::excerpt::lines(&run.stderr).any(is_frame)
}
