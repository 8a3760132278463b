//! A fixed buffer over a stream, which knows the line it has reached.

use std::io::{self, ErrorKind, Read};

pub const CAPACITY: usize = 1 << 15;
/// How many bytes the integer fast path looks at.
pub const WINDOW: usize = 32;

/// `bytes[next..end]` is unread. The byte before it is always the last one consumed, and the
/// byte after it is a NUL, which stops the fast path without a comparison against `end`.
pub struct Buffer<'a> {
    source: Box<dyn Read + 'a>,
    bytes: Box<[u8; CAPACITY + WINDOW]>,
    pub next: usize,
    end: usize,
    /// The line of `bytes[0]`.
    first_line: u64,
    pub ended: bool,
}

impl<'a> Buffer<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let mut bytes = Box::new([0; CAPACITY + WINDOW]);
        bytes[0] = b'\n'; // The input starts as if a line 0 had just ended.
        Self { source, bytes, next: 1, end: 1, first_line: 0, ended: false }
    }

    #[inline]
    pub fn window(&self) -> &[u8; WINDOW] {
        assert!(self.next <= CAPACITY); // One bounds check in place of two.
        self.bytes[self.next..][..WINDOW].try_into().unwrap()
    }

    pub fn last(&self) -> u8 {
        self.bytes[self.next - 1]
    }

    /// The line of the last byte consumed.
    pub fn line(&self) -> u64 {
        (self.first_line + line_ends(&self.bytes[..self.next])).max(1)
    }

    /// The byte `ahead` places on, waiting for the source only if that byte has yet to arrive.
    pub fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.next + ahead >= self.end {
            if self.ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.bytes[self.next + ahead]))
    }

    /// Consumes the next byte and the printable ASCII that has arrived after it.
    pub fn take_run(&mut self) -> &[u8] {
        let run = &self.bytes[self.next..self.end];
        let length = 1 + run[1..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
        self.next += length;
        &run[..length]
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.first_line += line_ends(&self.bytes[..self.next]);
        self.bytes.copy_within(self.next - 1..self.end, 0);
        self.end -= self.next - 1;
        self.next = 1;
        let read = self.source.read(&mut self.bytes[self.end..CAPACITY]);
        self.end += read.as_ref().unwrap_or(&0);
        self.ended = matches!(read, Ok(0));
        self.bytes[self.end] = 0;
        // After an interruption, `peek` asks again.
        read.err().filter(|error| error.kind() != ErrorKind::Interrupted).map_or(Ok(()), Err)
    }
}

/// Counts the LFs and lone CRs before the last byte.
fn line_ends(bytes: &[u8]) -> u64 {
    let is_end = |(&byte, &next)| (byte == b'\n') | ((byte == b'\r') & (next != b'\n'));
    // A block's count fits in a byte, so the compiler can count 16 bytes at a time.
    let blocks = bytes.chunks(224).zip(bytes[1..].chunks(224));
    let counts = blocks.map(|(a, b)| a.iter().zip(b).map(is_end).map(u8::from).sum::<u8>());
    counts.map(u64::from).sum()
}
