//! A buffer over a stream. It grows, so that any token or line lies whole in it.

use super::scan;
use std::io::{self, ErrorKind, IoSliceMut, Read};
use std::ops::Range;

/// How much is asked of the source at a time.
pub const CHUNK: usize = 1 << 15;
/// How far past the cursor, or past the last byte, a fast path may look.
const WINDOW: usize = 32;

/// `bytes[next..end]` is unread. The byte before it is always the last one consumed, and the
/// byte after it is a NUL, which stops the fast paths without a comparison against `end`.
#[derive(Default)]
pub struct Buffer<'a> {
    /// `None` once it has ended.
    pub source: Option<Box<dyn Read + 'a>>,
    pub bytes: Vec<u8>,
    pub next: usize,
    pub end: usize,
    /// The last token or line that was found. It holds until the next refill.
    pub span: Range<usize>,
    /// A copy of `bytes`, as far as it is known to be UTF-8. Slicing it needs no further check.
    pub text: String,
    /// Where the last search for more than blanks stopped.
    pub bookmark: usize,
    /// The line of `bytes[0]`.
    first_line: u64,
}

impl<'a> Buffer<'a> {
    /// The input starts as if a line 0 had just ended.
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let mut bytes = vec![0; 1 + CHUNK + WINDOW];
        bytes[0] = b'\n';
        Self { source: Some(source), bytes, next: 1, end: 1, ..Self::default() }
    }

    /// The unread bytes, then the NUL, then at least `WINDOW - 1` bytes of no meaning.
    /// Its bounds check spares the callers theirs.
    #[inline(always)]
    pub fn ahead(&self) -> &[u8] {
        let ahead = &self.bytes[self.next..];
        assert!(ahead.len() >= WINDOW);
        ahead
    }

    /// The byte `ahead` places on, waiting for the source only if that byte has yet to arrive.
    pub fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.next + ahead >= self.end && self.source.is_some() {
            self.refill()?;
        }
        Ok(self.bytes[..self.end].get(self.next + ahead).copied())
    }

    /// The line of the last byte consumed.
    pub fn line_number(&self) -> u64 {
        self.first_line + scan::line_ends(&self.bytes[..self.next])
    }

    /// Counts from the last byte consumed. Gives the bytes that the caller must move to the front.
    pub fn rebase(&mut self) -> Range<usize> {
        let kept = self.next - 1..self.end;
        self.first_line = self.line_number();
        self.next = 1;
        self.end = kept.len();
        self.bookmark = self.bookmark.saturating_sub(kept.start);
        self.text.clear();
        kept
    }

    /// It calls no method named `read`, which would keep `Reader::read` and all its types in every
    /// submission.
    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if self.next > 1 {
            let kept = self.rebase();
            self.bytes.copy_within(kept, 0);
        }
        self.bytes.resize(self.end + CHUNK + WINDOW, 0);
        let room = IoSliceMut::new(&mut self.bytes[self.end..][..CHUNK]);
        let count = self.source.as_mut().map_or(Ok(0), |source| source.read_vectored(&mut [room]));
        self.end += count.as_ref().unwrap_or(&0);
        self.bytes[self.end] = 0;
        match count {
            Ok(0) => self.source = None,
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        Ok(())
    }
}
