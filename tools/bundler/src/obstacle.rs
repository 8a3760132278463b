//! Code that only Cargo can build.

/// What one file cannot stand for.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    #[error(transparent)]
    Code(Fault),
    /// Why the code could not be found or read.
    #[error("{0}")]
    Unreadable(String),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {cause}: {remedy}")]
pub struct Fault {
    /// The file, and the line where there is one.
    pub place: String,
    pub cause: String,
    /// What the code's author can do about it.
    pub remedy: String,
}

impl Obstacle {
    pub fn new(place: &str, cause: &str, remedy: &str) -> Self {
        Self::Code(Fault { place: place.into(), cause: cause.into(), remedy: remedy.into() })
    }
}

impl From<anyhow::Error> for Obstacle {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Unreadable(format!("{error:#}")))
    }
}
