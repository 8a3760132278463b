//! Code that only Cargo can build.

use std::fmt;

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
