//! One case: its files, and what it expects.

use crate::compare::Comparison;
use crate::files::path_text;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const CTRL_Z: u8 = 0x1A;

/// The files that share a name. Whether they make a case is found out by `open`.
#[derive(Default)]
pub struct Case {
    pub name: String,
    pub(super) inputs: Vec<PathBuf>,
    /// An `.out` and an `.ans` may both be there, if they agree.
    pub answers: Vec<PathBuf>,
    pub(super) refusals: Vec<PathBuf>,
    /// What its input would be called, for when it is missing.
    pub(super) usual_input: String,
    /// The same for its answer.
    pub(super) usual_answer: String,
    pub(super) new_answer: Option<PathBuf>,
    pub(super) is_interactive: bool,
}

pub enum Expected {
    Answer(Vec<u8>),
    /// Text that stderr must contain.
    Refusal(Vec<u8>),
}

impl Case {
    /// With no files yet.
    pub(super) fn new(name: &str, usual_input: &str) -> Self {
        Self { name: name.into(), usual_input: usual_input.into(), ..Self::default() }
    }

    /// The input's path, and what it should give.
    pub fn open(&self) -> Result<(&Path, Expected)> {
        Ok((self.input()?, self.expected()?))
    }

    pub fn input(&self) -> Result<&Path> {
        let name = &self.name;
        let input = match &self.inputs[..] {
            [input] => input,
            [] => bail!("{name} has no input: add {}", self.usual_input),
            _ => bail!("{name} has more than one .in file: keep one"),
        };
        ensure!(input.is_file(), "the input of {name} is not a plain file");
        fs::File::open(input).with_context(|| format!("cannot read the input of {name}"))?;
        Ok(input)
    }

    /// Whether it is an input with no expected file.
    pub fn lacks_answer(&self) -> bool {
        !self.inputs.is_empty() && !self.is_whole()
    }

    /// Where the answer that it lacks belongs.
    pub fn new_answer_file(&self) -> Result<&Path> {
        self.new_answer.as_deref().context("its path is not UTF-8: rename it")
    }

    pub fn answer_file(&self) -> Option<&Path> {
        if !self.refusals.is_empty() {
            return None;
        }
        self.answers.first().map(PathBuf::as_path)
    }

    fn expected(&self) -> Result<Expected> {
        let name = &self.name;
        match (&self.answers[..], &self.refusals[..]) {
            ([first, others @ ..], []) => {
                let answer = read_text(first)?;
                for other in others {
                    let agrees = Comparison::default().matches(&answer, &read_text(other)?);
                    ensure!(
                        agrees,
                        "{} and {} differ: keep one",
                        path_text(first),
                        path_text(other)
                    );
                }
                Ok(Expected::Answer(answer))
            }
            ([], [refusal]) => Ok(Expected::Refusal(read_text(refusal)?)),
            ([], []) if self.is_interactive => Ok(Expected::Answer(Vec::new())),
            ([], []) => bail!(
                "{name} has no expected file: add {}, or run `cargo judge record`",
                self.usual_answer
            ),
            _ => bail!("{name} has more than one expected file: keep one .out or one .err"),
        }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.iter().chain(&self.answers).chain(&self.refusals)
    }

    pub(super) fn is_whole(&self) -> bool {
        !self.inputs.is_empty() && self.files().count() > self.inputs.len()
    }

    pub(super) fn expects_only_ans(&self) -> bool {
        let [answer] = &self.answers[..] else { return false };
        answer.extension().is_some_and(|it| it.eq_ignore_ascii_case("ans"))
    }

    /// The part of its name before the last `/`.
    pub(super) fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

fn read_text(path: &Path) -> Result<Vec<u8>> {
    let shown = path_text(path);
    ensure!(path.is_file(), "{shown} is not a plain file");
    let mut bytes = fs::read(path).with_context(|| format!("cannot read {shown}"))?;
    let is_utf16 = matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    ensure!(!is_utf16, "{shown} is UTF-16: save it as UTF-8");
    // DOS tools end a file with it, and it is no part of the answer.
    bytes.pop_if(|byte| *byte == CTRL_Z);
    Ok(bytes)
}
