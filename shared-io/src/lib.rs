//! A fast, checked reader for judge input, small enough to travel in every submission.
//!
//! The short reads are plain functions, which take their types from the variables. Bad input ends
//! the program with exit code 2, and a message that names the input's line and the read's own.
//!
//! ```no_run
//! use shared_io::{list, println, read, spaced};
//!
//! shared_io::buffered(|| {
//!     let (n, m) = read();
//!     let weights: Vec<i64> = list(n);
//!     let edges: Vec<(usize, usize, u64)> = list(m);
//!     println!("{}", spaced(&weights));
//! });
//! ```
//!
//! Use one reader, in one thread: a second one panics if the first may hold unread input.
//!
//! To hold the input to its statement, [`run`] lends a [`Reader`] in place of the short reads. Its
//! reads have names and ranges: `input.int("N", 1..=100)?`.
//!
//! | to read | short | on a `Reader` |
//! |---|---|---|
//! | an integer | [`read`] | [`Reader::read`]; [`Reader::int`], within a range |
//! | a float or a `char` | [`read`] | [`Reader::parse`], for any `FromStr` type |
//! | a word, or a row of a grid | [`read`] | [`Reader::word`]; [`Reader::token`] and [`Reader::bytes`] lend it |
//! | an index that the input counts from 1 | [`read`], as a [`Usize1`] | [`Reader::read`] |
//! | a tuple or an array | [`read`] | [`Reader::read`] |
//! | `n` of any of these | [`list`] | [`Reader::list`] |
//! | a table of them | [`matrix`] | [`Reader::matrix`] |
//! | a line with its spaces | [`line()`], [`lines`] | [`Reader::line`] |
//! | until the end of input | [`has_more`] | [`Reader::has_more`] |
//!
//! # Blanks
//!
//! Tokens are separated by any run of spaces, tabs and line ends (LF, CRLF or CR), of Ctrl-Z, or
//! of what comes with text copied from a web page: U+00A0, U+200B, U+3000 and the BOM.
//!
//! # Refusals
//!
//! Bad input gives an [`std::io::Error`] of the kind `InvalidData`, whose message is one line
//! that names the line, the field or type, and what was found. So do bytes that are not UTF-8, and
//! a token or a line of more than 64 MiB.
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
mod macros;
mod output;
mod process;
mod readable;
mod short;
mod spaced;

pub use self::macros::{print_line, print_text};
pub use self::process::{buffered, exit, run, run_with_stack};
pub use self::readable::{Readable, Usize1};
pub use self::short::{has_more, line, lines, list, matrix, read};
#[doc(inline)]
pub use self::{buffered_print as print, buffered_println as println};
pub use self::{integer::Integer, output::Output, spaced::spaced};

use self::buffer::{ascii_length, is_blank, is_space, Buffer, Span, LONGEST};
use std::io::{self, Error, IsTerminal, Read, Result};
use std::ops::{Bound::Unbounded, RangeBounds};
use std::{any::type_name, fmt::Debug, fmt::Display, str::FromStr};

/// What a refusal calls a value, if the read has a name.
type Name<'a> = Option<&'a str>;

/// Reads values from a stream, and refuses what the statement does not allow.
///
/// It waits for no more input than the current token and the blank after it, so it suits
/// interactive problems. Each `name` is the field's name in a refusal.
pub struct Reader<'a> {
    buffer: Buffer<'a>,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { buffer: Buffer::new(Box::new(source)) }
    }

    /// Reads from standard input. [`run`] does this for you.
    pub fn stdin() -> Self {
        let mut reader = Self::new(io::stdin());
        reader.buffer.is_stdin = true;
        reader
    }

    /// Reads any [`Readable`] value, with no name and no range.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("3 0.5 x\n-1".as_bytes());
    /// assert_eq!(input.read::<(usize, f64, char)>()?, (3, 0.5, 'x'));
    /// let refusal = input.read::<u32>().unwrap_err();
    /// assert_eq!(refusal.to_string(), r#"line 2: expected a valid u32, found "-1""#);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Reads `count` values. It reserves 8 MiB at most, so a count that the input does not back ends
    /// in a refusal, and not in a failed allocation.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("1 2\n2 3\n#.\n.#\n".as_bytes());
    /// let edges: Vec<(usize, usize)> = input.list(2)?;
    /// let grid: Vec<Vec<u8>> = input.list(2)?;
    /// assert_eq!((edges[1], grid[1][0]), ((2, 3), b'.'));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn list<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let trusted = (1 << 23) / std::mem::size_of::<T>().max(1);
        let mut list = Vec::with_capacity(count.min(trusted));
        for _ in 0..count {
            list.push(self.read()?);
        }
        Ok(list)
    }

    /// Reads `rows` lists of `columns` values.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("1 2 3\n4 5 6\n".as_bytes());
    /// assert_eq!(input.matrix::<i64>(2, 3)?, [[1, 2, 3], [4, 5, 6]]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn matrix<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        // Empty rows read nothing, so the end of input would not stop a huge count of them.
        if columns == 0 && Vec::<Vec<T>>::new().try_reserve_exact(rows).is_err() {
            return Err(self.refuse("rows", "few enough to fit in memory", rows));
        }
        (0..rows).map(|_| self.list(columns)).collect()
    }

    /// Lends the next token without allocating.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("push 7".as_bytes());
    /// match input.token()? {
    ///     "push" => assert_eq!(input.read::<i64>()?, 7),
    ///     other => panic!("{other}"),
    /// }
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline(always)]
    pub fn token(&mut self) -> Result<&str> {
        self.named_token(None)
    }

    /// Like [`token`](Self::token), as bytes.
    #[inline(always)]
    pub fn bytes(&mut self) -> Result<&[u8]> {
        self.token().map(str::as_bytes)
    }

    /// Reads an integer within `range`, spelt as `str::parse` accepts it.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("3 -9000000000 3".as_bytes());
    /// let count: usize = input.int("N", 1..=100)?;
    /// assert_eq!(input.int::<i64>("balance", ..)?, -9_000_000_000);
    /// assert!(input.int("index", 0..count).is_err());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline(always)]
    pub fn int<T: Integer>(&mut self, name: &str, range: impl RangeBounds<T> + Debug) -> Result<T> {
        self.fast_int(&range).map_or_else(|| self.slow_int(name, range), Ok)
    }

    /// Reads a token as any `FromStr` type. Like `str::parse`, it takes `NaN` and `inf` for floats.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("2.5 x".as_bytes());
    /// assert_eq!(input.parse::<f64>("radius")?, 2.5);
    /// assert_eq!(input.parse::<char>("axis")?, 'x');
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline]
    pub fn parse<T: FromStr>(&mut self, name: &str) -> Result<T> {
        self.parsed(Some(name))
    }

    /// Reads a token to keep.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("#.#\n..#\n".as_bytes());
    /// let maze = [input.word("row")?.into_bytes(), input.word("row")?.into_bytes()];
    /// assert_eq!(maze[1][2], b'#');
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn word(&mut self, name: &str) -> Result<String> {
        self.named_token(Some(name)).map(String::from)
    }

    /// Reads a line as it stands, without its line end. It may be empty.
    ///
    /// After a token it gives the rest of that line, from its next token on, or the next line if
    /// only blanks remain.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("2\r\n to be \r\n\r\n".as_bytes());
    /// assert_eq!(input.int("N", 1..=9)?, 2);
    /// assert_eq!(input.line("sentence")?, " to be ");
    /// assert_eq!(input.line("sentence")?, "");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn line(&mut self, name: &str) -> Result<String> {
        self.named_line(Some(name))
    }

    /// Tells whether anything but blanks follows, waiting for input if it must.
    ///
    /// The blanks are left for [`line`](Self::line), so it refuses a run of more than 64 MiB.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("1 2\n3\n\n".as_bytes());
    /// let mut sum = 0;
    /// while input.has_more()? {
    ///     sum += input.int("term", 0..=9)?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline(always)]
    pub fn has_more(&mut self) -> Result<bool> {
        let Buffer { text, next, bookmark, .. } = &self.buffer;
        match text.as_bytes()[*next.max(bookmark)..] {
            [b'!'..=b'~', ..] | [_, b'!'..=b'~', ..] => Ok(true),
            _ => self.slow_has_more(),
        }
    }

    #[cold]
    fn slow_has_more(&mut self) -> Result<bool> {
        let buffer = &mut self.buffer;
        // From the cursor each time, a run of blank lines would take quadratic time.
        let mut offset = buffer.bookmark.saturating_sub(buffer.next);
        while let Some(blank) = buffer.peek(offset)?.filter(is_blank) {
            offset += blank.len_utf8();
            if offset > LONGEST {
                return Err(buffer.remember(buffer.refusal("a run of blanks is over 64 MiB")));
            }
        }
        buffer.bookmark = buffer.next + offset;
        Ok(buffer.bookmark < buffer.text.len())
    }

    /// Refuses anything but blanks that is left over. Call it after the last read.
    ///
    /// When stdin is a terminal it checks only what has arrived, so no Ctrl-D is needed.
    ///
    /// ```
    /// let refusal = shared_io::Reader::new("\n7".as_bytes()).finish().unwrap_err();
    /// assert_eq!(refusal.to_string(), r#"line 2: expected the end of input, found "7""#);
    /// ```
    pub fn finish(&mut self) -> Result<()> {
        if self.buffer.is_stdin && io::stdin().is_terminal() {
            self.buffer.source = None;
        }
        match self.buffer.slow_token()? {
            span if span.is_empty() => Ok(()),
            span => Err(self.error(None, "the end of input", span)),
        }
    }

    /// Makes the refusal for a rule of your own, at the line of the last value read.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("\n7\n".as_bytes());
    /// let width = input.int("width", 1..=9)?;
    /// let refusal = input.refuse("width", "even", width);
    /// assert_eq!(refusal.to_string(), r#"line 2: width must be even, found "7""#);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn refuse(&self, name: &str, expected: &str, found: impl Display) -> Error {
        let found = quote(&found.to_string());
        self.buffer.refusal(&format!("{name} must be {expected}, found {found}"))
    }

    /// `None` consumes no more than blanks, and leaves the token to `str::parse`.
    #[inline(always)]
    fn fast_int<T: Integer>(&mut self, range: &impl RangeBounds<T>) -> Option<T> {
        let Buffer { text, next, .. } = &mut self.buffer;
        loop {
            let window = text.as_bytes().get(*next..*next + 24)?;
            if !is_space(window[0]) {
                let (value, length) = integer::scan(window).filter(|(it, _)| range.contains(it))?;
                *next += length;
                return Some(value);
            }
            *next += 1;
        }
    }

    #[cold]
    fn slow_int<T: Integer>(
        &mut self,
        name: &str,
        range: impl RangeBounds<T> + Debug,
    ) -> Result<T> {
        let span = self.buffer.slow_token()?;
        match T::from_str(&self.buffer.text[span.clone()]) {
            Ok(value) if range.contains(&value) => Ok(value),
            _ => Err(self.error(Some(name), &within::<T>(range), span)),
        }
    }

    /// For a token that a fast path has declined.
    #[cold]
    fn slow_read<T: FromStr>(&mut self) -> Result<T> {
        self.parsed(None)
    }

    #[inline(always)]
    fn parsed<T: FromStr>(&mut self, name: Name) -> Result<T> {
        let span = self.buffer.next_token()?;
        match T::from_str(&self.buffer.text[span.clone()]) {
            Ok(value) if !span.is_empty() => Ok(value),
            _ => Err(self.error(name, &valid::<T>(), span)),
        }
    }

    #[inline(always)]
    fn named_token(&mut self, name: Name) -> Result<&str> {
        match self.buffer.next_token()? {
            span if span.is_empty() => Err(self.error(name, "a word", span)),
            span => Ok(&self.buffer.text[span]),
        }
    }

    fn named_line(&mut self, name: Name) -> Result<String> {
        self.next_line()?.ok_or_else(|| self.error(name, "a line", 0..0))
    }

    /// `None` at the end of input.
    fn next_line(&mut self) -> Result<Option<String>> {
        let buffer = &mut self.buffer;
        let last = buffer.text.as_bytes()[buffer.next - 1];
        if last == b'\r' && buffer.peek(0)? == Some('\n') {
            buffer.next += 1;
        }
        let plain = ascii_length(&buffer.text.as_bytes()[buffer.next..], b' ');
        let span = buffer.take_until(|&it| it == '\n' || it == '\r', plain)?;
        let has_end = buffer.next < buffer.text.len();
        buffer.next += usize::from(has_end);
        let follows_token = last != b'\n' && last != b'\r';
        let is_skipped = |it| it == '\u{FEFF}' || (follows_token && is_blank(&it));
        match buffer.text[span].trim_start_matches(is_skipped).trim_end_matches('\x1A') {
            "" if !has_end => Ok(None),
            "" if follows_token => self.next_line(),
            line => Ok(Some(line.into())),
        }
    }

    fn error(&self, name: Name, wanted: &str, span: Span) -> Error {
        let rule = name.map_or("expected".into(), |name| format!("{name} must be"));
        let token = &self.buffer.text[span];
        let found = if token.is_empty() { "the end of input".into() } else { quote(token) };
        self.buffer.refusal(&format!("{rule} {wanted}, found {found}"))
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.buffer.release_input();
    }
}

fn quote(text: &str) -> String {
    let start = format!("{text:.40}");
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

fn valid<T>() -> String {
    format!("a valid {}", type_name::<T>())
}

/// Where the range has an open end, the type's own limit may be the one that was passed.
fn within<T>(range: impl RangeBounds<T> + Debug) -> String {
    match (range.start_bound(), range.end_bound()) {
        (Unbounded, _) | (_, Unbounded) => format!("{} in {range:?}", valid::<T>()),
        _ => format!("in {range:?}"),
    }
}
