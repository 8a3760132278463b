//! The reads, and what each of them refuses.

use super::buffer::{Buffer, CHUNK};
use super::{integer::scan, refusal::invalid_input, split::Found, Integer, Readable};
use std::io::{self, Error, IsTerminal, Read, Result};
use std::ops::{Bound::Unbounded, RangeBounds};
use std::{any::type_name, fmt::Debug, fmt::Display, str::FromStr};

const LONGEST_NUMBER: usize = 1024;
const BOM: char = '\u{FEFF}';

/// The name that a refusal gives a value, if the read has one.
type Field<'a> = Option<&'a str>;

/// Reads values from a stream, and refuses what the statement does not allow.
///
/// It waits for no more input than the current token and the blank after it, so it suits
/// interactive problems. Each `name` is the field's name in a refusal.
pub struct Reader<'a> {
    pub(super) buffer: Buffer<'a>,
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
        /// A count that the input does not back must end in a refusal, not a failed allocation.
        const TRUSTED_BYTES: usize = 1 << 23;
        let mut list =
            Vec::with_capacity(count.min(TRUSTED_BYTES / std::mem::size_of::<T>().max(1)));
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
        let mut matrix = Vec::new();
        // Empty rows read nothing, so the end of input would not stop a huge count of them.
        if columns == 0 && matrix.try_reserve_exact(rows).is_err() {
            return Err(self.refuse("rows", "few enough to fit in memory", rows));
        }
        for _ in 0..rows {
            matrix.push(self.list(columns)?);
        }
        Ok(matrix)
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
        self.buffer.check_text_ahead();
        self.bytes()?;
        self.text(None)
    }

    /// Like [`token`](Self::token), but the bytes need not be UTF-8.
    #[inline(always)]
    pub fn bytes(&mut self) -> Result<&[u8]> {
        let found = self.buffer.find_token(usize::MAX)?;
        self.require(found, None, "a word")?;
        Ok(self.buffer.found())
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
        self.plain_int(&range).map_or_else(|| self.odd_int(name, range), Ok)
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
        self.buffer.check_text_ahead();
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
    pub fn word(&mut self, name: &str) -> Result<String> {
        self.owned_word(Some(name))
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
        self.buffer.check_text_ahead();
        let found = self.buffer.find_line()?;
        self.require(found, Some(name), "a line")?;
        let mut line = self.owned_text(Some(name))?;
        if line.starts_with(BOM) {
            line.drain(..line.len() - line.trim_start_matches(BOM).len());
        }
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
        Ok(self.buffer.ahead()[0].is_ascii_graphic() || self.buffer.has_more_from(0)?)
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
        if self.is_stdin && io::stdin().is_terminal() {
            self.buffer.source = None;
        }
        match self.buffer.find_token(LONGEST_NUMBER)? {
            Found::Nothing => Ok(()),
            _ => Err(self.error(None, "the end of input")),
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
        let found = found.to_string();
        invalid_input(self.buffer.line_number(), Some(name), expected, Some(found.as_bytes()))
    }

    /// `None` consumes no more than blanks, and leaves the token to `str::parse`.
    #[inline(always)]
    pub(super) fn plain_int<T: Integer>(&mut self, range: &impl RangeBounds<T>) -> Option<T> {
        self.buffer.skip_plain_blanks();
        let (value, length) = scan(self.buffer.ahead()).filter(|(it, _)| range.contains(it))?;
        self.buffer.next += length;
        Some(value)
    }

    #[cold]
    fn odd_int<T: Integer>(&mut self, name: &str, range: impl RangeBounds<T> + Debug) -> Result<T> {
        let wanted = || match (range.start_bound(), range.end_bound()) {
            (Unbounded, _) | (_, Unbounded) => format!("{} in {range:?}", valid::<T>()),
            _ => format!("in {range:?}"),
        };
        let value = self.short_token()?.and_then(|token| T::from_str(token).ok());
        value.filter(|it| range.contains(it)).ok_or_else(|| self.unparsed(Some(name), &wanted()))
    }

    #[inline(always)]
    pub(super) fn parsed<T: FromStr>(&mut self, field: Field) -> Result<T> {
        let value = self.short_token()?.and_then(|token| T::from_str(token).ok());
        value.ok_or_else(|| self.unparsed(field, &valid::<T>()))
    }

    /// `None` unless the next token is text that a number could be.
    #[inline(always)]
    fn short_token(&mut self) -> Result<Option<&str>> {
        let Found::Bytes = self.buffer.find_token(LONGEST_NUMBER)? else { return Ok(None) };
        Ok(self.buffer.found_text().filter(|token| token.len() <= LONGEST_NUMBER))
    }

    #[inline(always)]
    fn require(&self, found: Found, field: Field, wanted: &str) -> Result<()> {
        match found {
            Found::Nothing => Err(self.error(field, wanted)),
            Found::Nul => Err(self.error(field, "UTF-8 text")),
            Found::Bytes => Ok(()),
        }
    }

    #[inline(always)]
    fn text(&self, field: Field) -> Result<&str> {
        self.buffer.found_text().ok_or_else(|| self.error(field, "UTF-8 text"))
    }

    pub(super) fn owned_word(&mut self, field: Field) -> Result<String> {
        self.buffer.check_text_ahead();
        let found = self.buffer.find_token(usize::MAX)?;
        self.require(found, field, "a word")?;
        self.owned_text(field)
    }

    #[inline(always)]
    fn owned_text(&mut self, field: Field) -> Result<String> {
        match self.text(field)? {
            short if short.len() < CHUNK => Ok(short.into()),
            _ => Ok(String::from_utf8(self.buffer.take_found()).expect("`text` has checked it")),
        }
    }

    fn unparsed(&self, field: Field, wanted: &str) -> Error {
        match field {
            _ if self.buffer.found().len() <= LONGEST_NUMBER => self.error(field, wanted),
            Some(_) => self.error(field, "at most 1 KiB long"),
            None => self.error(field, &format!("{wanted} of at most 1 KiB")),
        }
    }

    /// Refuses the last token or line.
    #[cold]
    fn error(&self, field: Field, wanted: &str) -> Error {
        let found = Some(self.buffer.found()).filter(|found| !found.is_empty());
        invalid_input(self.buffer.line_number(), field, wanted, found)
    }
}

fn valid<T>() -> String {
    format!("a valid {}", type_name::<T>())
}
