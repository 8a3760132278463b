//! The last token or line as text, or as a value of its own.

use super::buffer::{Buffer, CHUNK};
use std::str::from_utf8;

impl Buffer<'_> {
    /// `None` unless it is UTF-8.
    #[inline(always)]
    pub fn found_text(&self) -> Option<&str> {
        self.text.get(self.span.clone()).or_else(|| from_utf8(self.found()).ok())
    }

    /// A long one takes the buffer's memory with it, so that it is never held twice. The unread
    /// bytes must then be copied, so it does that only where they are fewer.
    pub fn take_found(&mut self) -> Vec<u8> {
        if self.span.len() < CHUNK.max(self.end - self.next) {
            return self.found().to_vec();
        }
        let kept = self.rebase();
        let unread = self.bytes[kept.start..].to_vec();
        let mut found = std::mem::replace(&mut self.bytes, unread);
        found.truncate(self.span.end);
        found.drain(..self.span.start);
        found.shrink_to_fit();
        found
    }

    /// Call it before finding a span, to speed up `found_text`: one check of all that has arrived
    /// is far quicker than one of each token. A buffer that has grown is not worth the copy.
    #[inline(always)]
    pub fn check_text_ahead(&mut self) {
        if self.text.len() <= self.next && self.end <= 2 * CHUNK {
            self.copy_text();
        }
    }

    /// What is consumed need not be text, so blanks stand in for it.
    #[cold]
    fn copy_text(&mut self) {
        self.text.extend((self.text.len()..self.next).map(|_| ' '));
        let rest = &self.bytes[self.next..self.end];
        let valid = from_utf8(rest).or_else(|error| from_utf8(&rest[..error.valid_up_to()]));
        self.text.push_str(valid.unwrap_or_default());
    }
}
