//! Finds blanks and line ends in buffered bytes, sixteen at a time. A NUL must follow the bytes.

const EACH_BYTE: u128 = u128::MAX / 0xFF;
const TOP_BITS: u128 = EACH_BYTE * 0x80;

/// What comes with text copied from a web page, and the BOM.
pub const WIDE_BLANKS: [&str; 4] = ["\u{A0}", "\u{200B}", "\u{3000}", "\u{FEFF}"];

#[inline(always)]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

#[inline(always)]
pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many bytes come before the first that is not printable ASCII, or is a space.
#[inline(always)]
pub fn ascii_length(bytes: &[u8]) -> usize {
    length_before(bytes, |sixteen| below(b'!', sixteen) | sixteen)
}

/// How many bytes come before the first space, control character or wide blank.
pub fn token_length(bytes: &[u8]) -> usize {
    let length = length_before(bytes, |sixteen| below(b'!', sixteen));
    let is_wide_blank = |&at: &usize| {
        matches!(bytes[at], 0xC2 | 0xE2 | 0xE3 | 0xEF)
            && WIDE_BLANKS.iter().any(|blank| bytes[at..].starts_with(blank.as_bytes()))
    };
    (ascii_length(bytes)..length).find(is_wide_blank).unwrap_or(length)
}

/// How many bytes come before the first control character other than a tab.
#[inline]
pub fn line_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += length_before(&bytes[length..], |sixteen| below(b' ', sixteen));
        if bytes[length] != b'\t' {
            return length;
        }
        length += 1;
    }
}

/// Counts the LFs and lone CRs before the last byte.
pub fn line_ends(bytes: &[u8]) -> u64 {
    // A block's count fits in a byte, so the compiler can count many bytes at a time.
    const BLOCK: usize = 224;
    let is_end = |(&byte, &next)| (byte == b'\n') | ((byte == b'\r') & (next != b'\n'));
    let blocks = bytes.chunks(BLOCK).zip(bytes[1..].chunks(BLOCK));
    let counts = blocks.map(|(a, b)| a.iter().zip(b).map(is_end).map(u8::from).sum::<u8>());
    counts.map(u64::from).sum()
}

/// How many bytes come before the first whose top bit `mark` sets.
#[inline(always)]
fn length_before(bytes: &[u8], mark: impl Fn(u128) -> u128) -> usize {
    let mut length = 0;
    loop {
        let marks = mark(u128::from_le_bytes(bytes[length..][..16].try_into().unwrap())) & TOP_BITS;
        if marks != 0 {
            return length + marks.trailing_zeros() as usize / 8;
        }
        length += 16;
    }
}

/// Sets the top bit of the first byte below `bound`, and of none before it.
#[inline(always)]
fn below(bound: u8, sixteen: u128) -> u128 {
    sixteen.wrapping_sub(EACH_BYTE * u128::from(bound)) & !sixteen
}
