//! Splits the buffer into tokens and lines.
//!
//! A *plain* token or line has arrived whole and ends in an ASCII blank, so it is read in place.
//! Any other is *gathered* into a vector, a piece at a time.

use super::buffer::{Buffer, CAPACITY};
use super::scan::{self, is_blank, is_line_end, WIDE_BLANKS};
use std::io::Result;

const CTRL_Z: u8 = 0x1A;
/// The most bytes that a blank takes.
const WIDEST_BLANK: usize = 3;

impl Buffer<'_> {
    /// Skips the ASCII blanks that have arrived.
    #[inline(always)]
    pub fn skip_plain_blanks(&mut self) {
        while self.ahead()[0] <= b' ' && is_blank(self.ahead()[0]) {
            self.advance(1);
        }
    }

    /// Moves to the next token, and gives its length if it is plain.
    #[inline(always)]
    pub fn plain_token(&mut self) -> Option<usize> {
        self.skip_plain_blanks();
        let ahead = self.ahead();
        let if_blank_follows = |length: usize| is_blank(ahead[length]).then_some(length);
        if_blank_follows(scan::ascii_length(ahead))
            .or_else(|| if_blank_follows(scan::token_length(ahead)))
    }

    /// Consumes a token and one blank after it, but stops once the token is longer than `limit`.
    /// At the end of input, `token` is left empty.
    #[cold]
    pub fn gather_token(&mut self, token: &mut Vec<u8>, limit: usize) -> Result<()> {
        token.clear();
        while self.skip_blank()? {}
        while token.len() <= limit && self.peek(0)?.is_some() && !self.skip_blank()? {
            // The last bytes to arrive may turn out to start a wide blank.
            let certain = self.arrived().saturating_sub(WIDEST_BLANK - 1);
            self.move_into(token, scan::token_length(self.ahead()).min(certain));
        }
        self.trim_ctrl_z(token)
    }

    /// Moves past the blanks that follow a token, and gives the line's length if it is plain.
    #[inline]
    pub fn plain_line(&mut self) -> Result<Option<usize>> {
        while !is_line_end(self.last()) && self.skip_blank()? {}
        if self.last() == b'\r' && self.peek(0)? == Some(b'\n') {
            self.advance(1);
        }
        let length = scan::line_length(self.ahead());
        Ok(is_line_end(self.ahead()[length]).then_some(length))
    }

    /// Consumes a line and its end, and tells whether there was one.
    #[cold]
    pub fn gather_line(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        line.clear();
        while self.peek(0)?.is_some_and(|byte| !is_line_end(byte)) {
            self.move_into(line, scan::line_length(self.ahead()));
        }
        let terminated = self.skip_blank()?;
        self.trim_ctrl_z(line)?;
        Ok(terminated || !line.is_empty())
    }

    /// Whether anything but blanks follows. It consumes them only if they fill the buffer.
    #[inline]
    pub fn has_more(&mut self) -> Result<bool> {
        if self.ahead()[0].is_ascii_graphic() {
            return Ok(true);
        }
        self.search_past_blanks()
    }

    fn search_past_blanks(&mut self) -> Result<bool> {
        // Starting over for each line of a run of blank lines would take quadratic time.
        let mut ahead = self.bookmark();
        while let Some(byte) = self.peek(ahead)? {
            match self.blank_length(ahead)? {
                0 if byte != CTRL_Z => return Ok(true),
                length => ahead += length.max(1),
            }
            if ahead + 2 * WIDEST_BLANK > CAPACITY {
                self.advance(std::mem::take(&mut ahead));
            }
            self.set_bookmark(ahead);
        }
        Ok(false)
    }

    /// Moves `length` bytes, or one if that is 0.
    fn move_into(&mut self, bytes: &mut Vec<u8>, length: usize) {
        bytes.extend_from_slice(&self.ahead()[..length.max(1)]);
        self.advance(length.max(1));
    }

    fn trim_ctrl_z(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        while bytes.last() == Some(&CTRL_Z) && !self.has_more()? {
            bytes.pop();
        }
        Ok(())
    }

    fn skip_blank(&mut self) -> Result<bool> {
        let length = self.blank_length(0)?;
        self.advance(length);
        Ok(length > 0)
    }

    /// The length in bytes of the blank `ahead` places on, or 0 if there is none.
    fn blank_length(&mut self, ahead: usize) -> Result<usize> {
        let Some(first) = self.peek(ahead)? else { return Ok(0) };
        let Some(blank) = WIDE_BLANKS.iter().find(|blank| blank.as_bytes()[0] == first) else {
            return Ok(usize::from(is_blank(first)));
        };
        for (offset, byte) in blank.bytes().enumerate() {
            if self.peek(ahead + offset)? != Some(byte) {
                return Ok(0);
            }
        }
        Ok(blank.len())
    }
}
