//! The errors that the caller can explain better than the bundler.

use crate::crates::CrateId;
use crate::text::Text;
use std::fmt;

/// A file that does not parse. A compiler's message about `file` will be the clearer one.
pub struct SyntaxError {
    pub message: String,
    pub file: Text,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}

/// What one file cannot stand for.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// It starts with the file and line, where there are any.
    pub cause: String,
    /// What the code's author can do about it. `None` if the code could not be found or read.
    pub remedy: Option<String>,
}

impl Obstacle {
    pub fn new(place: &str, cause: &str, remedy: &str) -> Self {
        Self { cause: format!("{place}: {cause}"), remedy: Some(remedy.into()) }
    }
}

impl From<anyhow::Error> for Obstacle {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self { cause: format!("{error:#}"), remedy: None })
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.remedy {
            Some(remedy) => write!(f, "{}: {remedy}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Obstacle {}

/// A library that the solver needs, and that has an obstacle.
#[derive(Debug)]
pub struct Unbundlable {
    pub name: String,
    /// From a dependency of the solver to this library, each needing the next.
    pub way: Vec<CrateId>,
    pub obstacle: Obstacle,
}

impl fmt::Display for Unbundlable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` cannot be bundled: {}", self.name, self.obstacle)
    }
}

impl std::error::Error for Unbundlable {}
