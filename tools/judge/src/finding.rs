//! The error that gives CE.

use anyhow::Error;
use bundler::{Obstacle, SyntaxError, Unbundlable};

/// Why a problem's code was turned down.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Rejected(pub String);

/// The bundler's own refusals count too. Any other error says nothing about the code.
pub fn is_rejection(error: &Error) -> bool {
    if let Some(Unbundlable { obstacle, .. }) = error.downcast_ref() {
        return matches!(obstacle, Obstacle::Code(_));
    }
    error.is::<Rejected>() || error.is::<Obstacle>() || error.is::<SyntaxError>()
}
