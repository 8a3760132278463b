//! A fast, checked reader for judge input, small enough to travel in every submission.
//!
//! A solver hands a closure to [`run`]. The short reads take their types from the variables:
//!
//! ```no_run
//! use std::io::Write;
//!
//! shared_io::run(|input, out| {
//!     let (n, m) = input.read()?;
//!     let weights: Vec<i64> = input.list(n)?;
//!     let edges: Vec<(usize, usize, u64)> = input.list(m)?;
//!     writeln!(out, "{}", shared_io::spaced(&weights))
//! });
//! ```
//!
//! The named reads also hold the input to the statement: `input.int("N", 1..=100)?`.
//!
//! | to read | short | named |
//! |---|---|---|
//! | an integer | [`Reader::read`] | [`Reader::int`], within a range |
//! | a float or a `char` | [`Reader::read`] | [`Reader::parse`], for any `FromStr` type |
//! | a word, or a row of a grid | [`Reader::read`]; [`Reader::token`] and [`Reader::bytes`] lend it | [`Reader::word`] |
//! | a tuple or an array | [`Reader::read`] | |
//! | `n` of any of these | [`Reader::list`] | |
//! | a table of them | [`Reader::matrix`] | |
//! | a line with its spaces | | [`Reader::line`] |
//! | until the end of input | [`Reader::has_more`] | |
//!
//! # Blanks
//!
//! Tokens are separated by any run of spaces, tabs and line ends (LF, CRLF or CR), or of what
//! comes with text copied from a web page: U+00A0, U+200B, U+3000 and the BOM. A Ctrl-Z at the
//! end of the input is ignored.
//!
//! # Refusals
//!
//! Bad input gives an [`std::io::Error`] of the kind `InvalidData`, whose message is one line
//! that names the line, the field or type, and what was found.
//!
//! ```
//! let mut input = shared_io::Reader::new("1\n5\n".as_bytes());
//! assert_eq!(input.int("s", 0..=1000)?, 1);
//! let refusal = input.int("d", 1..=4).unwrap_err();
//! assert_eq!(refusal.to_string(), r#"line 2: d must be in 1..=4, found "5""#);
//! # Ok::<(), std::io::Error>(())
//! ```

#![forbid(unsafe_code)]

mod buffer;
mod integer;
mod process;
mod readable;
mod reader;
mod refusal;
mod scan;
mod spaced;
mod split;
mod text;

pub use process::{run, run_with_stack, Output};
pub use {integer::Integer, readable::Readable, reader::Reader, spaced::spaced};
