//! The errors that the caller can explain better than the bundler.

use crate::crates::CrateId;
use crate::obstacle::Obstacle;
use crate::text::Text;

/// A file that does not parse. A compiler's message about `file` will be the clearer one.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub message: String,
    pub file: Text,
}

/// A library that the solver needs, and that has an obstacle.
#[derive(Debug, thiserror::Error)]
#[error("`{name}` cannot be bundled: {obstacle}")]
pub struct Unbundlable {
    pub name: String,
    pub id: CrateId,
    pub obstacle: Obstacle,
}
