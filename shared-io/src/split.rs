//! Finds the span of the next token or line, refilling the buffer as needed, and consumes it.

use super::buffer::{Buffer, CHUNK};
use super::scan::{self, is_blank, is_line_end};
use std::io::Result;

const CTRL_Z: u8 = 0x1A;

pub enum Found {
    /// The input has ended.
    Nothing,
    /// Bytes with a NUL among them, which is what gives UTF-16 away.
    Nul,
    Bytes,
}

impl Buffer<'_> {
    /// The last token or line that was found.
    #[inline]
    pub fn found(&self) -> &[u8] {
        &self.bytes[self.span.clone()]
    }

    /// Skips the ASCII blanks that have arrived.
    #[inline(always)]
    pub fn skip_plain_blanks(&mut self) {
        while self.ahead()[0] <= b' ' && is_blank(self.ahead()[0]) {
            self.next += 1;
        }
    }

    /// It may be cut short once it is longer than `limit`.
    #[inline(always)]
    pub fn find_token(&mut self, limit: usize) -> Result<Found> {
        self.skip_plain_blanks();
        let length = scan::run_length(self.ahead(), b'!');
        if is_blank(self.ahead()[length]) {
            return Ok(self.consume(length, 1));
        }
        while self.skip_blank()? {}
        self.find_end(|_| true, limit)
    }

    /// First skips the blanks that follow a token.
    #[inline]
    pub fn find_line(&mut self) -> Result<Found> {
        while !is_line_end(self.bytes[self.next - 1]) && self.skip_blank()? {}
        if self.bytes[self.next - 1] == b'\r' && self.peek(0)? == Some(b'\n') {
            self.next += 1;
        }
        let length = scan::run_length(self.ahead(), b' ');
        if is_line_end(self.ahead()[length]) {
            return Ok(self.consume(length, 1));
        }
        let found = self.find_end(is_line_end, usize::MAX)?;
        let has_end = self.next > self.span.end && is_line_end(self.bytes[self.next - 1]);
        Ok(if has_end && self.span.is_empty() { Found::Bytes } else { found })
    }

    /// Whether anything but blanks and Ctrl-Z lies `from` places on, or further. It goes on from
    /// the bookmark, or a run of blank lines would take quadratic time. Searching from the cursor,
    /// it consumes a run of blanks that would make the buffer grow.
    pub fn has_more_from(&mut self, from: usize) -> Result<bool> {
        let mut ahead = from.max(self.bookmark.saturating_sub(self.next));
        while let Some(byte) = self.peek(ahead)? {
            match self.blank_length(ahead)? {
                0 if byte != CTRL_Z => return Ok(true),
                length => ahead += length.max(1),
            }
            if from == 0 && ahead > CHUNK {
                self.next += std::mem::take(&mut ahead);
            }
            self.bookmark = self.next + ahead;
        }
        Ok(false)
    }

    /// Goes on, past refills and unusual bytes, to a blank whose first byte `is_end` accepts.
    #[cold]
    fn find_end(&mut self, is_end: fn(u8) -> bool, limit: usize) -> Result<Found> {
        let mut length = 0;
        let blank = loop {
            length += scan::run_length(&self.ahead()[length..], b'!');
            if length > limit || self.peek(length)?.is_none() {
                break 0;
            }
            let blank = self.blank_length(length)?;
            if blank > 0 && is_end(self.ahead()[length]) {
                break blank;
            }
            length += 1;
        };
        let mut kept = length;
        while self.ahead()[..kept].last() == Some(&CTRL_Z) && !self.has_more_from(length)? {
            kept -= 1;
        }
        self.consume(kept, length - kept + blank);
        Ok(match self.found() {
            [] => Found::Nothing,
            found if found.contains(&0) => Found::Nul,
            _ => Found::Bytes,
        })
    }

    /// Takes `length` bytes as the span, and skips some after them.
    #[inline]
    fn consume(&mut self, length: usize, skipped: usize) -> Found {
        self.span = self.next..self.next + length;
        self.next += length + skipped;
        Found::Bytes
    }

    fn skip_blank(&mut self) -> Result<bool> {
        let length = self.blank_length(0)?;
        self.next += length;
        Ok(length > 0)
    }

    /// The length in bytes of the blank `ahead` places on, or 0 if there is none.
    fn blank_length(&mut self, ahead: usize) -> Result<usize> {
        let Some(first) = self.peek(ahead)? else { return Ok(0) };
        let Some(blank) = scan::wide_blank_from(first) else {
            return Ok(usize::from(is_blank(first)));
        };
        for (offset, &byte) in blank.iter().enumerate() {
            if self.peek(ahead + offset)? != Some(byte) {
                return Ok(0);
            }
        }
        Ok(blank.len())
    }
}
