//! A fixed buffer over a stream, which knows the line it has reached.

use super::scan;
use std::io::{self, ErrorKind, Read};

pub const CAPACITY: usize = 1 << 15;
/// How far past the cursor, or past the last byte, a fast path may look.
pub const WINDOW: usize = 32;

/// `bytes[next..end]` is unread. The byte before it is always the last one consumed, and the
/// byte after it is a NUL, which stops the fast paths without a comparison against `end`.
pub struct Buffer<'a> {
    source: Box<dyn Read + 'a>,
    bytes: Box<[u8; CAPACITY + WINDOW]>,
    /// A copy of `bytes`, as far as it is known to be UTF-8. Slicing it needs no further check.
    text: String,
    next: usize,
    end: usize,
    /// Where the last search for more than blanks stopped.
    bookmark: usize,
    /// The line of `bytes[0]`.
    first_line: u64,
    pub ended: bool,
}

impl<'a> Buffer<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let (mut bytes, text) = (Box::new([0; CAPACITY + WINDOW]), String::with_capacity(CAPACITY));
        bytes[0] = b'\n'; // The input starts as if a line 0 had just ended.
        Self { source, bytes, text, next: 1, end: 1, bookmark: 0, first_line: 0, ended: false }
    }

    /// The unread bytes, then the NUL, then at least `WINDOW - 1` bytes of no meaning.
    #[inline(always)]
    pub fn ahead(&self) -> &[u8] {
        assert!(self.next <= CAPACITY); // This bounds check spares the callers theirs.
        &self.bytes[self.next..]
    }

    /// How many unread bytes have arrived.
    pub fn arrived(&self) -> usize {
        self.end - self.next
    }

    /// The byte `ahead` places on, waiting for the source only if that byte has yet to arrive.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while ahead >= self.arrived() {
            if self.ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.bytes[self.next + ahead]))
    }

    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.next += length;
    }

    /// Consumes `length` bytes and the one that ends them.
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> &[u8] {
        let start = self.next;
        self.next += length + 1;
        &self.bytes[start..start + length]
    }

    /// Whether the next `length` bytes are UTF-8.
    #[inline(always)]
    pub fn is_text(&mut self, length: usize) -> bool {
        let is_checked =
            |buffer: &Self| buffer.text.get(buffer.next..buffer.next + length).is_some();
        is_checked(self) || is_checked(self.check_text())
    }

    /// Like `take`, for bytes that passed `is_text`.
    #[inline(always)]
    pub fn take_text(&mut self, length: usize) -> &str {
        let start = self.next;
        self.next += length + 1;
        &self.text[start..start + length]
    }

    /// Remembers the place `ahead` bytes on.
    pub fn set_bookmark(&mut self, ahead: usize) {
        self.bookmark = self.next + ahead;
    }

    /// How far on the bookmark is, or 0 if the cursor has passed it.
    pub fn bookmark(&self) -> usize {
        self.bookmark.saturating_sub(self.next)
    }

    #[inline]
    pub fn last(&self) -> u8 {
        self.bytes[self.next - 1]
    }

    /// The line of the last byte consumed.
    pub fn line(&self) -> u64 {
        (self.first_line + scan::line_ends(&self.bytes[..self.next])).max(1)
    }

    #[cold]
    fn check_text(&mut self) -> &Self {
        // What is consumed need not be text, so blanks stand in for it.
        self.text.extend((self.text.len()..self.next).map(|_| ' '));
        // A character that is cut off at the end would fail the check, and cost a second one.
        let rest = &self.bytes[self.text.len()..self.end];
        let rest = &rest[..rest.iter().rposition(u8::is_ascii).unwrap_or(0)];
        let valid = std::str::from_utf8(rest)
            .or_else(|error| std::str::from_utf8(&rest[..error.valid_up_to()]));
        self.text.push_str(valid.unwrap_or_default());
        self
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.first_line += scan::line_ends(&self.bytes[..self.next]);
        self.bytes.copy_within(self.next - 1..self.end, 0);
        (self.next, self.end, self.bookmark) = (1, 1 + self.arrived(), 1 + self.bookmark());
        self.text.clear();
        let mut result = Ok(());
        match self.source.read(&mut self.bytes[self.end..CAPACITY]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {} // `peek` asks again.
            Err(error) => result = Err(error),
        }
        self.bytes[self.end] = 0;
        result
    }
}
