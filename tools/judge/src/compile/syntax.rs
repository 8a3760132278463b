//! Has the compiler explain a syntax error, as it does any other.

use super::compiler::Compiler;
use super::locate;
use crate::finding::Rejected;
use anyhow::Error;
use bundler::{Edition, SyntaxError, Text};
use std::path::Path;

/// Any other error is given back as it is. The compiler runs in `folder`.
pub fn explain(error: Error, compiler: &Compiler, edition: Edition, folder: &Path) -> Error {
    let Some(SyntaxError { file, .. }) = error.downcast_ref() else { return error };
    // Switched off, the file is parsed and no more. Its names need the rest of its crate.
    let mut text = Text::from("#![cfg(any())]\n");
    text.append(file);
    let flags =
        ["--crate-type=lib", "--emit=metadata", &format!("--edition={edition}")].map(Into::into);
    match compiler.run(text.as_str(), &flags, folder) {
        Ok(messages) if messages.has_errors() => {
            let errors = locate::errors(&messages, &text).join("\n");
            Rejected(format!("the file does not parse:\n{}", errors.trim_end())).into()
        }
        _ => error,
    }
}
