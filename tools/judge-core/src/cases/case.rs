//! One case: its files, and what it expects.

use super::listing::ListedFile;
use super::words::REFUSAL;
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
    pub(super) input: Option<PathBuf>,
    /// An `.out` and an `.ans` may both be there, if they agree.
    pub answers: Vec<PathBuf>,
    refusals: Vec<PathBuf>,
    /// What its input would be called, for when it is missing.
    pub(super) usual_input: String,
    /// The same for its answer.
    pub(super) usual_answer: String,
    pub(super) new_answer: Option<PathBuf>,
    /// A stray file that may be the input or the answer that it lacks.
    pub possible_partner: Option<String>,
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

    pub(super) fn add_answer(&mut self, file: &ListedFile) {
        let list = if file.extension() == REFUSAL { &mut self.refusals } else { &mut self.answers };
        list.push(file.path.clone());
    }

    /// The input's path, and what it should give.
    pub fn open(&self) -> Result<(&Path, Expected)> {
        Ok((self.input()?, self.expected()?))
    }

    pub fn input(&self) -> Result<&Path> {
        let name = &self.name;
        let Some(input) = &self.input else {
            bail!("{name} has no input: {}", self.remedy("input", &self.usual_input))
        };
        ensure!(input.is_file(), "the input of {name} is not a plain file: rename it");
        fs::File::open(input).with_context(|| format!("cannot read the input of {name}"))?;
        Ok(input)
    }

    pub fn lacks_input(&self) -> bool {
        self.input.is_none()
    }

    /// Whether it is an input with no expected file.
    pub fn lacks_answer(&self) -> bool {
        self.answers.is_empty() && self.refusals.is_empty()
    }

    /// Whether `record` may write its answer: only an `.out` or an `.ans`, and only for an `.in`.
    pub fn is_recordable(&self) -> bool {
        self.input.as_deref().is_some_and(is_recordable_input)
            && self.refusals.is_empty()
            && self.answers.iter().all(|answer| is_recordable_answer(answer))
    }

    /// What to do if it lacks an answer.
    pub fn answer_remedy(&self) -> String {
        let mut remedy = self.remedy("answer", &self.usual_answer);
        if self.is_recordable() && self.possible_partner.is_none() {
            remedy += ", or run `cargo judge record`";
        }
        remedy
    }

    /// Where the answer that it lacks belongs, if it is recordable.
    pub fn new_answer_file(&self) -> Result<&Path> {
        self.new_answer.as_deref().context("the input's path is not UTF-8: rename the file")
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
            ([], []) => bail!("{name} has no answer: {}", self.answer_remedy()),
            _ => bail!("{name} has both an answer and an .err file: delete one of them"),
        }
    }

    /// For the `half` that it lacks, which would be called `usual`.
    fn remedy(&self, half: &str, usual: &str) -> String {
        match &self.possible_partner {
            Some(file) => format!("if {file} is the {half}, rename it to {usual}"),
            None => format!("add {usual}"),
        }
    }
}

pub fn is_recordable_input(path: &Path) -> bool {
    has_extension(path, "in")
}

pub fn is_recordable_answer(path: &Path) -> bool {
    has_extension(path, "out") || has_extension(path, "ans")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn read_text(path: &Path) -> Result<Vec<u8>> {
    let shown = path_text(path);
    ensure!(path.is_file(), "{shown} is not a plain file: rename it");
    let mut bytes = fs::read(path).with_context(|| format!("cannot read {shown}"))?;
    let is_utf16 = matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    ensure!(!is_utf16, "{shown} is UTF-16: save it as UTF-8");
    // DOS tools end a file with it, and it is no part of the answer.
    bytes.pop_if(|byte| *byte == CTRL_Z);
    Ok(bytes)
}
