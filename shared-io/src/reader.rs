//! The reads, and what each of them refuses.

use super::buffer::{Buffer, CAPACITY};
use super::{integer::scan, refusal::invalid_input, Integer, Readable};
use std::io::{self, Error, IsTerminal, Read, Result};
use std::ops::{Bound::Unbounded, RangeBounds};
use std::{any::type_name, fmt::Debug, fmt::Display, mem::take, str::FromStr};

const LONGEST_NUMBER: usize = 1024;
const BOM: char = '\u{FEFF}';

/// The name that a refusal gives a value, if the read has one.
type Field<'a> = Option<&'a str>;

/// Reads values from a stream, and refuses what the statement does not allow.
///
/// It waits for no more input than the current token and the blank after it, so it suits
/// interactive problems. Each `name` is the field's name in a refusal.
pub struct Reader<'a> {
    buffer: Buffer<'a>,
    /// The last token or line that could not be read in place.
    gathered: Vec<u8>,
    is_stdin: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { buffer: Buffer::new(Box::new(source)), gathered: Vec::new(), is_stdin: false }
    }

    /// Reads from standard input. [`run`](crate::run) does this for you.
    pub fn stdin() -> Self {
        Self { is_stdin: true, ..Self::new(io::stdin()) }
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

    /// Reads `count` values.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("1 2\n2 3\n#.\n.#\n".as_bytes());
    /// let edges: Vec<(usize, usize)> = input.list(2)?;
    /// let grid: Vec<Vec<u8>> = input.list(2)?;
    /// assert_eq!((edges[1], grid[1][0]), ((2, 3), b'.'));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn list<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        // A count that the input does not back must end in a refusal, not a failed allocation.
        const TRUSTED_BYTES: usize = 1 << 23;
        let mut list =
            Vec::with_capacity(count.min(TRUSTED_BYTES / std::mem::size_of::<T>().max(1)));
        for _ in 0..count {
            list.push(self.read()?);
        }
        Ok(list)
    }

    /// Lends the next token, of any length, without allocating.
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
        self.lent_text(None)
    }

    /// Like [`token`](Self::token), but the bytes need not be UTF-8.
    #[inline(always)]
    pub fn bytes(&mut self) -> Result<&[u8]> {
        match self.buffer.plain_token() {
            Some(length) => Ok(self.buffer.take(length)),
            None => self.gather_word(None),
        }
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
        self.int_in(Some(name), range)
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
    #[inline]
    pub fn parse<T: FromStr>(&mut self, name: &str) -> Result<T> {
        self.parsed(Some(name))
    }

    /// Reads a token of any length.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("#.#\n..#\n".as_bytes());
    /// let maze = [input.word("row")?.into_bytes(), input.word("row")?.into_bytes()];
    /// assert_eq!(maze[1][2], b'#');
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline]
    pub fn word(&mut self, name: &str) -> Result<String> {
        self.owned_text(Some(name))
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
        if let Some(length) = self.buffer.plain_line()?.filter(|&n| self.buffer.is_text(n)) {
            return Ok(self.buffer.take_text(length).trim_start_matches(BOM).into());
        }
        if !self.buffer.gather_line(&mut self.gathered)? {
            return Err(self.error(Some(name), "a line", None));
        }
        self.gathered_text(Some(name))?;
        let mut line = self.take_gathered_text();
        line.drain(..line.len() - line.trim_start_matches(BOM).len());
        Ok(line)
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
    #[inline]
    pub fn has_more(&mut self) -> Result<bool> {
        self.buffer.has_more()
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
        self.buffer.gather_token(&mut self.gathered, LONGEST_NUMBER)?;
        match &self.gathered[..] {
            [] => Ok(()),
            token => Err(self.error(None, "the end of input", Some(token))),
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
        self.error(Some(name), expected, Some(found.to_string().as_bytes()))
    }

    #[inline(always)]
    pub(crate) fn int_in<T: Integer>(
        &mut self,
        field: Field,
        range: impl RangeBounds<T> + Debug,
    ) -> Result<T> {
        self.buffer.skip_plain_blanks();
        let Some((value, length)) = scan(self.buffer.ahead()).filter(|n| range.contains(&n.0))
        else {
            return self.odd_int(field, range);
        };
        self.buffer.advance(length);
        Ok(value)
    }

    #[cold]
    fn odd_int<T: Integer>(
        &mut self,
        field: Field,
        range: impl RangeBounds<T> + Debug,
    ) -> Result<T> {
        let wanted = || match (field, range.start_bound(), range.end_bound()) {
            (None, ..) => valid::<T>(),
            (_, Unbounded, _) | (_, _, Unbounded) => format!("{} in {range:?}", valid::<T>()),
            _ => format!("in {range:?}"),
        };
        let parse = |token: &str| token.parse().ok().filter(|value| range.contains(value));
        self.parse_with(field, parse, &wanted)
    }

    #[inline(always)]
    pub(crate) fn parsed<T: FromStr>(&mut self, field: Field) -> Result<T> {
        self.parse_with(field, |token| token.parse().ok(), &valid::<T>)
    }

    #[inline(always)]
    fn parse_with<T>(
        &mut self,
        field: Field,
        parse: impl Fn(&str) -> Option<T>,
        wanted: &dyn Fn() -> String,
    ) -> Result<T> {
        let plain = self.buffer.plain_token().filter(|&length| length <= LONGEST_NUMBER);
        let token = match plain.filter(|&length| self.buffer.is_text(length)) {
            Some(length) => self.buffer.take_text(length),
            None => self.gather_number(field, wanted)?,
        };
        let token = match parse(token) {
            Some(value) => return Ok(value),
            None => token.to_owned(),
        };
        Err(self.error(field, &wanted(), Some(token.as_bytes())))
    }

    #[inline(always)]
    fn lent_text(&mut self, field: Field) -> Result<&str> {
        if let Some(length) = self.buffer.plain_token().filter(|&n| self.buffer.is_text(n)) {
            return Ok(self.buffer.take_text(length));
        }
        self.gather_word(field)?;
        self.gathered_text(field)
    }

    #[inline]
    pub(crate) fn owned_text(&mut self, field: Field) -> Result<String> {
        match self.lent_text(field)? {
            short if short.len() < CAPACITY => Ok(short.into()),
            _ => Ok(self.take_gathered_text()),
        }
    }

    #[inline]
    pub(crate) fn owned_bytes(&mut self) -> Result<Vec<u8>> {
        match self.bytes()? {
            short if short.len() < CAPACITY => Ok(short.into()),
            _ => Ok(take(&mut self.gathered)),
        }
    }

    #[cold]
    fn gather_number(&mut self, field: Field, wanted: &dyn Fn() -> String) -> Result<&str> {
        self.buffer.gather_token(&mut self.gathered, LONGEST_NUMBER)?;
        let found = Some(&self.gathered[..]).filter(|token| !token.is_empty());
        let wanted = match (self.gathered.len(), found.and_then(utf8)) {
            (..=LONGEST_NUMBER, Some(token)) => return Ok(token),
            (..=LONGEST_NUMBER, None) => wanted(),
            _ if field.is_some() => "at most 1 KiB long".into(),
            _ => wanted() + " of at most 1 KiB",
        };
        Err(self.error(field, &wanted, found))
    }

    #[cold]
    fn gather_word(&mut self, field: Field) -> Result<&[u8]> {
        self.buffer.gather_token(&mut self.gathered, usize::MAX)?;
        match &self.gathered[..] {
            [] => Err(self.error(field, "a word", None)),
            token if token.contains(&0) => Err(self.error(field, "UTF-8 text", Some(token))),
            token => Ok(token),
        }
    }

    fn gathered_text(&self, field: Field) -> Result<&str> {
        utf8(&self.gathered).ok_or_else(|| self.error(field, "UTF-8 text", Some(&self.gathered)))
    }

    /// A move, so that a long token is never held twice.
    fn take_gathered_text(&mut self) -> String {
        self.gathered.shrink_to_fit();
        String::from_utf8(take(&mut self.gathered)).expect("`gathered_text` has checked it")
    }

    #[cold]
    fn error(&self, field: Field, wanted: &str, found: Option<&[u8]>) -> Error {
        invalid_input(self.buffer.line(), field, wanted, found)
    }
}

fn valid<T>() -> String {
    format!("a valid {}", type_name::<T>())
}

/// UTF-16 without a BOM can be valid UTF-8, but its NULs give it away.
fn utf8(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes).ok().filter(|_| !bytes.contains(&0))
}
