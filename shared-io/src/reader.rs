//! Tokens and lines, read by name.

use super::buffer::{Buffer, CAPACITY};
use super::{integer::scan, refusal::refusal, Integer};
use std::io::{self, Error, IsTerminal, Read, Result};
use std::ops::{Bound::Unbounded, RangeBounds};
use std::{any::type_name, fmt::Debug, fmt::Display, str::FromStr};

const LONGEST_NUMBER: usize = 1024;
const CTRL_Z: u8 = 0x1A;

/// A value, and the cursor after it.
type Step<T> = Result<(T, usize)>;

/// Reads values from a stream, and refuses what the statement does not allow.
///
/// It waits for no more input than the current token and the blank after it, so it suits
/// interactive problems. Each `name` is the field's name in a refusal.
pub struct Reader<'a> {
    buffer: Buffer<'a>,
    is_stdin: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { buffer: Buffer::new(Box::new(source)), is_stdin: false }
    }

    /// Reads from standard input. [`run`](crate::run) does this for you.
    pub fn stdin() -> Self {
        Self { is_stdin: true, ..Self::new(io::stdin()) }
    }

    /// Reads an integer within `range`, spelt as `str::parse` accepts it in at most 1 KiB.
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
        // With the cursor as a value, a caller's loop can keep it in a register.
        let (value, next) = self.plain_int(&range).map_or_else(|| self.odd_int(name, range), Ok)?;
        self.buffer.next = next;
        Ok(value)
    }

    /// Reads a token of at most 1 KiB as any `FromStr` type. For a longer one, parse a
    /// [`word`](Self::word). Like `str::parse`, it takes `NaN` and `inf` for floats.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("2.5 x".as_bytes());
    /// assert_eq!(input.parse::<f64>("radius")?, 2.5);
    /// assert_eq!(input.parse::<char>("axis")?, 'x');
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn parse<T: FromStr>(&mut self, name: &str) -> Result<T> {
        let token = self.token(LONGEST_NUMBER)?;
        let expected = || format!("a valid {}", type_name::<T>());
        parse(&token).ok_or_else(|| self.value_refusal(name, &expected(), token))
    }

    /// Reads a token of any length.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("#.#\n..#\n".as_bytes());
    /// let maze = [input.word("row")?.into_bytes(), input.word("row")?.into_bytes()];
    /// assert_eq!(maze[1][2], b'#');
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn word(&mut self, name: &str) -> Result<String> {
        let token = self.token(usize::MAX)?;
        self.text(name, token)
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
        while !matches!(self.buffer.last(), b'\n' | b'\r') && self.skip_blank()? {}
        if self.buffer.last() == b'\r' && self.buffer.peek(0)? == Some(b'\n') {
            self.buffer.next += 1;
        }
        let mut line = Vec::new();
        while !matches!(self.buffer.peek(0)?, None | Some(b'\n' | b'\r')) {
            line.extend_from_slice(self.buffer.take_run());
        }
        let terminated = self.skip_blank()?;
        self.trim_ctrl_z(&mut line)?;
        let line = (terminated || !line.is_empty()).then_some(line);
        Ok(self.text(name, line)?.trim_start_matches('\u{FEFF}').into())
    }

    /// Tells whether anything but blanks follows, waiting for input if it must.
    ///
    /// The blanks are left for [`line`](Self::line), unless a run of them is longer than 30 KiB.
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
    pub fn has_more(&mut self) -> Result<bool> {
        let mut ahead = 0;
        while let Some(byte) = self.buffer.peek(ahead)? {
            match self.blank_length(ahead)? {
                0 if byte != CTRL_Z => return Ok(true),
                length => ahead += length.max(1),
            }
            if ahead > CAPACITY - 8 {
                self.buffer.next += std::mem::take(&mut ahead);
            }
        }
        Ok(false)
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
        self.buffer.ended |= self.is_stdin && io::stdin().is_terminal();
        let Some(token) = self.token(LONGEST_NUMBER)? else { return Ok(()) };
        Err(refusal(self.buffer.line(), "expected the end of input", Some(&token)))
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
        self.refusal(name, expected, Some(found.to_string().as_bytes()))
    }

    fn value_refusal(&self, name: &str, expected: &str, token: Option<Vec<u8>>) -> Error {
        let long = token.as_ref().is_some_and(|token| token.len() > LONGEST_NUMBER);
        self.refusal(name, if long { "at most 1 KiB long" } else { expected }, token.as_deref())
    }

    fn refusal(&self, name: &str, expected: &str, found: Option<&[u8]>) -> Error {
        refusal(self.buffer.line(), &format!("{name} must be {expected}"), found)
    }

    #[inline(always)]
    fn plain_int<T: Integer>(&self, range: &impl RangeBounds<T>) -> Option<(T, usize)> {
        let (value, length) = scan(self.buffer.window())?;
        range.contains(&value).then_some((value, self.buffer.next + length))
    }

    #[cold]
    fn odd_int<T: Integer>(&mut self, name: &str, range: impl RangeBounds<T> + Debug) -> Step<T> {
        while self.skip_blank()? {}
        if let Some(found) = self.plain_int(&range) {
            return Ok(found);
        }
        let token = self.token(LONGEST_NUMBER)?;
        let value = parse(&token).filter(|value| range.contains(value)).ok_or_else(|| {
            let open = range.start_bound() == Unbounded || range.end_bound() == Unbounded;
            let kind = if open { format!("a valid {} ", type_name::<T>()) } else { String::new() };
            self.value_refusal(name, &format!("{kind}in {range:?}"), token)
        })?;
        Ok((value, self.buffer.next))
    }

    fn text(&self, name: &str, bytes: Option<Vec<u8>>) -> Result<String> {
        let text = bytes.as_deref().and_then(utf8).map(String::from);
        text.ok_or_else(|| self.refusal(name, "UTF-8 text", bytes.as_deref()))
    }

    /// Consumes a token and one blank after it, but stops once the token is longer than `limit`.
    fn token(&mut self, limit: usize) -> Result<Option<Vec<u8>>> {
        while self.skip_blank()? {}
        let mut token = Vec::new();
        while token.len() <= limit && self.buffer.peek(0)?.is_some() && !self.skip_blank()? {
            token.extend_from_slice(self.buffer.take_run());
        }
        self.trim_ctrl_z(&mut token)?;
        Ok((!token.is_empty()).then_some(token))
    }

    fn trim_ctrl_z(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        while bytes.last() == Some(&CTRL_Z) && !self.has_more()? {
            bytes.pop();
        }
        Ok(())
    }

    fn skip_blank(&mut self) -> Result<bool> {
        let length = self.blank_length(0)?;
        self.buffer.next += length;
        Ok(length > 0)
    }

    /// The length in bytes of the blank `ahead` places on, or 0 if there is none.
    fn blank_length(&mut self, ahead: usize) -> Result<usize> {
        let blank = match self.buffer.peek(ahead)? {
            Some(0xC2) => "\u{A0}",
            Some(0xE2) => "\u{200B}",
            Some(0xE3) => "\u{3000}",
            Some(0xEF) => "\u{FEFF}",
            Some(b' ' | b'\t' | b'\n' | b'\r') => return Ok(1),
            _ => return Ok(0),
        };
        for (offset, byte) in blank.bytes().enumerate() {
            if self.buffer.peek(ahead + offset)? != Some(byte) {
                return Ok(0);
            }
        }
        Ok(blank.len())
    }
}

fn parse<T: FromStr>(token: &Option<Vec<u8>>) -> Option<T> {
    utf8(token.as_ref().filter(|token| token.len() <= LONGEST_NUMBER)?)?.parse().ok()
}

/// UTF-16 without a BOM can be valid UTF-8, but its NULs give it away.
fn utf8(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}
