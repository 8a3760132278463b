//! The error that the caller can explain better than the bundler.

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
