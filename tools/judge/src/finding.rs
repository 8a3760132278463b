//! What a build has to tell its user. `report` puts it into words.

use anyhow::Error;
use bundler::{Fault, Obstacle, SyntaxError, Unbundlable};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Finding {
    pub kind: Kind,
    /// The user's own file and line.
    pub place: Option<String>,
    pub cause: String,
    pub remedy: Option<String>,
    /// Such as the compiler's errors.
    pub details: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// The file is unfit to submit.
    Fault,
    Warning,
    Note,
    /// It may explain why the file does not compile.
    Hint,
}

/// The error that gives CE.
#[derive(Debug)]
pub struct Rejected {
    pub fault: Finding,
    pub hints: Vec<Finding>,
}

impl Finding {
    pub fn new(kind: Kind, cause: impl Into<String>) -> Self {
        Self { kind, place: None, cause: cause.into(), remedy: None, details: Vec::new() }
    }

    pub fn at(self, place: impl ToString) -> Self {
        Self { place: Some(place.to_string()), ..self }
    }

    pub fn with_remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub fn with_details(self, details: Vec<String>) -> Self {
        Self { details, ..self }
    }

    pub fn rejection(self) -> Rejected {
        Rejected { fault: self, hints: Vec::new() }
    }
}

impl From<Fault> for Finding {
    fn from(Fault { place, cause, remedy }: Fault) -> Self {
        Self::new(Kind::Fault, cause).at(place).with_remedy(remedy)
    }
}

impl std::error::Error for Rejected {}

/// The bundler's own refusals count too. Any other error says nothing about the code.
pub fn is_rejection(error: &Error) -> bool {
    if let Some(Unbundlable { obstacle, .. }) = error.downcast_ref() {
        return matches!(obstacle, Obstacle::Code(_));
    }
    error.is::<Rejected>() || error.is::<Obstacle>() || error.is::<SyntaxError>()
}
