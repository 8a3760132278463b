//! Finds blanks and line ends in buffered bytes. A NUL must follow the bytes.

use std::convert::TryInto;

const EACH_BYTE: u128 = u128::MAX / 0xFF;
const TOP_BITS: u128 = EACH_BYTE * 0x80;

/// What comes with text copied from a web page, and the BOM.
const WIDE_BLANKS: [&str; 4] = ["\u{A0}", "\u{200B}", "\u{3000}", "\u{FEFF}"];

#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many bytes come before the first that is below `lowest`, or that may start a wide blank.
/// It takes ASCII sixteen bytes at a time, and what follows that one at a time. A byte's mark is
/// its top bit, which ends up set if it is not ASCII or is below `lowest`.
#[inline(always)]
pub fn run_length(bytes: &[u8], lowest: u8) -> usize {
    let mut length = 0;
    let mut marks = 0;
    while marks == 0 {
        let sixteen = u128::from_le_bytes(bytes[length..][..16].try_into().unwrap());
        marks = (sixteen | sixteen.wrapping_sub(EACH_BYTE * u128::from(lowest))) & TOP_BITS;
        // With no mark, that is all sixteen.
        length += marks.trailing_zeros() as usize / 8;
    }
    while bytes[length] >= lowest && wide_blank_from(bytes[length]).is_none() {
        length += 1;
    }
    length
}

/// The wide blank that starts with this byte.
#[inline]
pub fn wide_blank_from(first: u8) -> Option<&'static [u8]> {
    WIDE_BLANKS.iter().map(|blank| blank.as_bytes()).find(|blank| blank[0] == first)
}

/// Counts the LFs and lone CRs before the last byte.
pub fn line_ends(bytes: &[u8]) -> u64 {
    /// A block's count fits in a byte, so the compiler can count many bytes at a time.
    const BLOCK: usize = 224;
    let is_end = |(&byte, &next)| (byte == b'\n') | ((byte == b'\r') & (next != b'\n'));
    let blocks = bytes.chunks(BLOCK).zip(bytes[1..].chunks(BLOCK));
    let counts = blocks.map(|(a, b)| a.iter().zip(b).map(is_end).map(u8::from).sum::<u8>());
    counts.map(u64::from).sum()
}
