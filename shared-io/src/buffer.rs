//! The input as text, a piece at a time, and the search for its blanks.

use super::output::{flush, shared};
use std::io::{Error, ErrorKind, Read, Result};
use std::{convert::TryInto, str::from_utf8};

/// How much is asked of the source at a time. With whole pages, `bytes` and `text` would lie a
/// whole number of pages apart, where some processors copy several times more slowly.
const CHUNK: usize = 31 << 10;
/// The most bytes that one token, one line or one run of blanks may have.
pub const LONGEST: usize = 64 << 20;

/// A place in the text, valid until the next read. At the end of input, the next token's is empty.
pub type Span = std::ops::Range<usize>;

/// `text[next..]` is unread. The last character that was read stays before it.
#[derive(Default)]
pub struct Buffer<'a> {
    /// `None` once it has ended.
    pub source: Option<Box<dyn Read + 'a>>,
    /// Output is flushed before each wait for stdin, since an interactor may be waiting for it.
    pub is_stdin: bool,
    /// It may hold unread text from stdin, which another reader would miss.
    holds_input: bool,
    /// The first `filled` of these have arrived and are not text yet, such as half of a character.
    bytes: Vec<u8>,
    filled: usize,
    pub text: String,
    pub next: usize,
    /// Where the last search for more than blanks stopped, since the last refill.
    pub bookmark: usize,
    /// The line of the first character of `text`.
    first_line: usize,
    /// Why the input itself cannot be read on, for a caller that dropped the error.
    pub failure: Option<Error>,
}

impl<'a> Buffer<'a> {
    /// The input starts as if a line 0 had just ended.
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let bytes = vec![0; CHUNK];
        Self { source: Some(source), bytes, text: "\n".into(), next: 1, ..Self::default() }
    }

    /// Consumes the next token.
    #[inline(always)]
    pub fn next_token(&mut self) -> Result<Span> {
        loop {
            let start = self.next;
            let ahead = &self.text.as_bytes()[start..];
            let length = ascii_length(ahead, b'!');
            if !ahead.get(length).is_some_and(|&byte| is_space(byte)) {
                return self.slow_token();
            }
            self.next += length + 1;
            if length != 0 {
                return Ok(start..start + length);
            }
        }
    }

    /// For a token that is not ASCII, has another blank beside it, or has yet to arrive.
    #[cold]
    pub fn slow_token(&mut self) -> Result<Span> {
        while let Some(blank) = self.peek(0)?.filter(is_blank) {
            self.next += blank.len_utf8();
        }
        self.take_until(is_blank, 0)
    }

    /// Consumes all before a blank that `is_end` accepts. The first `length` bytes hold none.
    ///
    /// It skips ahead to each byte that may start a blank: an ASCII one from tab to space, or the
    /// first byte of U+00A0, U+200B, U+3000 or the BOM.
    pub fn take_until(&mut self, is_end: fn(&char) -> bool, mut length: usize) -> Result<Span> {
        while let Some(next) = self.peek(length)?.filter(|it| !is_end(it)) {
            length += next.len_utf8();
            let rest = self.text.as_bytes()[self.next + length..].iter();
            length += rest.take_while(|it| !matches!(it, 9..=32 | 0xC2..=0xE3 | 0xEF)).count();
        }
        self.next += length;
        self.release_input();
        Ok(self.next - length..self.next)
    }

    /// Lets another reader take from stdin, if this one has only a few blanks left. To look
    /// further after each line of a long run of blank lines would take quadratic time.
    pub fn release_input(&mut self) {
        let rest = &self.text[self.next..];
        if self.holds_input && rest.len() < 16 && rest.trim().is_empty() && self.filled == 0 {
            self.holds_input = false;
            shared().is_input_held = false;
        }
    }

    /// The character `offset` bytes on. It waits for the source only if that has yet to arrive.
    pub fn peek(&mut self, offset: usize) -> Result<Option<char>> {
        if self.next + offset == self.text.len() {
            self.refill().map_err(|error| self.remember(error))?;
        }
        Ok(self.text[self.next + offset..].chars().next())
    }

    /// Drops what has been read, and adds some text unless the input has ended.
    fn refill(&mut self) -> Result<()> {
        if self.text.len() - self.next > LONGEST {
            return Err(self.refusal("a token or line is over 64 MiB"));
        }
        if self.source.is_some() {
            self.drop_read_text();
        }
        while self.decode() == 0 {
            let has_ended = self.source.is_none();
            if has_ended && self.filled == 0 {
                break;
            }
            // Up to three bytes may be the start of a character.
            if has_ended || self.filled > 3 {
                return Err(self.not_utf8());
            }
            self.receive()?;
        }
        Ok(())
    }

    /// Keeps the last character that was read, which tells a line's start from its middle.
    fn drop_read_text(&mut self) {
        let last = self.text[..self.next].chars().next_back();
        let dropped = self.next - last.map_or(0, char::len_utf8);
        self.first_line = self.line_number();
        self.text.drain(..dropped);
        self.next -= dropped;
        self.bookmark = 0;
    }

    /// Moves the whole characters at the start of `bytes` to the text, and gives their length.
    fn decode(&mut self) -> usize {
        let piece = match from_utf8(&self.bytes[..self.filled]) {
            Ok(piece) => piece,
            Err(error) => from_utf8(&self.bytes[..error.valid_up_to()]).unwrap(),
        };
        self.text += piece;
        let length = piece.len();
        self.bytes.copy_within(length..self.filled, 0);
        self.filled -= length;
        length
    }

    /// Waits for more bytes, with a plain `read`: some judges allow no other system call for input.
    ///
    /// The call is spelt `Read::read`, since `source.read` would make the bundler carry
    /// `Reader::read` and all that it needs, which is over 3 KiB in each file.
    fn receive(&mut self) -> Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        if self.is_stdin {
            let was_held = std::mem::replace(&mut shared().is_input_held, true);
            assert!(self.holds_input || !was_held, "another reader holds input: use one reader");
            self.holds_input = true;
            shared().has_read = true;
            flush()?;
        }
        match Read::read(source, &mut self.bytes[self.filled..]) {
            Ok(0) => self.source = None,
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub fn remember(&mut self, error: Error) -> Error {
        self.failure = Some(Error::new(error.kind(), error.to_string()));
        error
    }

    /// A space in place of the bad bytes takes the cursor onto their line.
    fn not_utf8(&mut self) -> Error {
        self.text += " ";
        self.next = self.text.len();
        self.refusal("this is not UTF-8: save the input as UTF-8")
    }

    /// At the line of the last character that was read.
    pub fn refusal(&self, message: &str) -> Error {
        Error::new(ErrorKind::InvalidData, format!("line {}: {message}", self.line_number().max(1)))
    }

    /// Counts the LFs and lone CRs before the last character that was read. The count of 224 bytes
    /// fits in a byte, so the compiler can count many at a time.
    fn line_number(&self) -> usize {
        let read = &self.text.as_bytes()[..self.next];
        let mut line = self.first_line;
        let is_end = |(&byte, &next)| u8::from((byte == b'\n') | (byte == b'\r') & (next != b'\n'));
        for (block, after) in read.chunks(224).zip(read[1..].chunks(224)) {
            line += usize::from(block.iter().zip(after).map(is_end).sum::<u8>());
        }
        line
    }
}

/// Ctrl-Z, what comes with text copied from a web page, and the BOM count too.
pub fn is_blank(it: &char) -> bool {
    [' ', '\t', '\n', '\r', '\x1A', '\u{A0}', '\u{200B}', '\u{3000}', '\u{FEFF}'].contains(it)
}

/// The usual blanks, which alone the fast paths know.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// How many of `bytes` are ASCII from `lowest` up. It takes sixteen at a time, so it may stop short
/// among the last fifteen. A byte's mark is its top bit, which is set if it is not such a byte.
#[inline(always)]
pub fn ascii_length(bytes: &[u8], lowest: u8) -> usize {
    const ONES: u128 = u128::MAX / 0xFF;
    let mut length = 0;
    while let Some(block) = bytes.get(length..length + 16) {
        let block = u128::from_le_bytes(block.try_into().unwrap());
        let marks = (block | block.wrapping_sub(ONES * u128::from(lowest))) & (ONES * 0x80);
        if marks != 0 {
            return length + marks.trailing_zeros() as usize / 8;
        }
        length += 16;
    }
    length
}
