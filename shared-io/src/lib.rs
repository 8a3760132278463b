//! A fast, checked reader for judge input, small enough to travel in every submission.
//!
//! A solver hands a closure to [`run`], and reads each value by its name in the statement:
//!
//! ```no_run
//! use std::io::Write;
//!
//! shared_io::run(|input, out| {
//!     let count: usize = input.int("N", 1..=1_000_000)?;
//!     for _ in 0..count {
//!         let a: i64 = input.int("A", -1000..=1000)?;
//!         let b: i64 = input.int("B", -1000..=1000)?;
//!         writeln!(out, "{}", a + b)?;
//!     }
//!     input.finish()
//! });
//! ```
//!
//! | to read | call |
//! |---|---|
//! | an integer within a range | [`Reader::int`] |
//! | an `f64`, a `char`, any `FromStr` value | [`Reader::parse`] |
//! | a word, or a row of a grid | [`Reader::word`] |
//! | a line with its spaces | [`Reader::line`] |
//! | until the end of input | [`Reader::has_more`] |
//!
//! # Blanks
//!
//! Tokens are separated by any run of spaces, tabs and line ends (LF, CRLF or CR), or of what
//! comes with text copied from a web page: U+00A0, U+200B, U+3000 and the BOM. A Ctrl-Z at the
//! end of the input is ignored.
//!
//! # Refusals
//!
//! Bad input gives an [`io::Error`] of the kind [`ErrorKind::InvalidData`], whose message is one
//! line that names the line, the field and what was found.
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
mod reader;
mod refusal;

pub use {integer::Integer, reader::Reader};

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

/// Buffered standard output. It is written when 64 KiB have gathered, on `flush`, and at the end.
pub type Output = BufWriter<StdoutLock<'static>>;

/// Runs `solve` on standard input and output, then flushes the output.
///
/// If `solve` fails, output that is not yet flushed is dropped and the process exits:
///
/// | error | stderr | exit code |
/// |---|---|---|
/// | a refusal of the input | its message | 2 |
/// | stdout was closed, as by `head` | nothing | 0 |
/// | any other | its message | 1 |
pub fn run(solve: impl FnOnce(&mut Reader, &mut Output) -> io::Result<()>) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if let Err(error) = solve(&mut Reader::stdin(), &mut out).and_then(|()| out.flush()) {
        let code = match error.kind() {
            ErrorKind::BrokenPipe => std::process::exit(0),
            ErrorKind::InvalidData => 2,
            _ => 1,
        };
        // Unlike `eprintln!`, this cannot panic. Exiting keeps `out` from flushing on drop.
        let _ = writeln!(io::stderr(), "{error}");
        std::process::exit(code);
    }
}
