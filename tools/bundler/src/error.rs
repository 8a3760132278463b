//! The errors that the caller can explain better than the bundler.

use crate::crates::CrateId;
use crate::obstacle::Obstacle;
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
