//! The error that gives CE.

use anyhow::Error;
use bundler::{Obstacle, SyntaxError, Unbundlable};
use std::fmt;

/// Why a problem's code was turned down.
#[derive(Debug)]
pub struct Rejected(pub String);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

/// The bundler's own refusals count too. Any other error says nothing about the code.
pub fn is_rejection(error: &Error) -> bool {
    if let Some(Unbundlable { obstacle, .. }) = error.downcast_ref() {
        return obstacle.remedy.is_some();
    }
    error.is::<Rejected>() || error.is::<Obstacle>() || error.is::<SyntaxError>()
}
