//! The error that gives exit code 2.

/// An error in the call itself, as opposed to the problem's code or cases.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);
