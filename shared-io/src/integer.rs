//! The integer types, and the fast path that parses them eight digits at a time.

use super::scan::is_blank;
use std::convert::{TryFrom, TryInto};

/// What [`Reader::int`](crate::Reader::int) reads: any primitive integer type.
pub trait Integer: Copy + Ord + std::str::FromStr + TryFrom<i64> {}
impl<T: Copy + Ord + std::str::FromStr + TryFrom<i64>> Integer for T {}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Digits have this bit set, and blanks and `-` do not.
const DIGIT_BIT: u64 = 0x10;
const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The plain number that `bytes` starts with, and its length with the blank that ends it.
/// `None` is no verdict: it leaves the token to `str::parse`.
#[inline(always)]
pub fn scan<T: Integer>(bytes: &[u8]) -> Option<(T, usize)> {
    const SIGN_MASK: u64 = 0xFF | DIGIT_BIT << 8;
    const MINUS_THEN_DIGIT: u64 = b'-' as u64 | DIGIT_BIT << 8;
    let head = eight(bytes, 0);
    let negative = T::try_from(-1).is_ok() & (head & SIGN_MASK == MINUS_THEN_DIGIT);
    // The sign is read as a leading zero.
    let digits = if negative { head.wrapping_add(u64::from(b'0' - b'-')) } else { head };
    // A quick guess at the end of a short number, which `non_digits` then checks.
    let ends = !head & ((EACH_BYTE * DIGIT_BIT) << 8);

    if std::mem::size_of::<T>() <= 2 {
        scan_tiny(bytes, negative)
    } else if ends != 0 {
        let count = bytes_before(ends);
        let abs = (non_digits(digits) & (ends - 1) == 0).then_some(value(digits, count))?;
        accept(bytes, negative, abs, count)
    } else if non_digits(digits) == 0 {
        scan_long(bytes, negative, value(digits, 8))
    } else {
        None
    }
}

/// For the few digits of a 16-bit type a loop is quicker: its end is predicted, not waited for.
#[inline(always)]
fn scan_tiny<T: Integer>(bytes: &[u8], negative: bool) -> Option<(T, usize)> {
    let mut abs = 0;
    for end in usize::from(negative)..="-32768".len() {
        if !bytes[end].is_ascii_digit() {
            return accept(bytes, negative, (end > 0).then_some(abs)?, end);
        }
        abs = abs * 10 + u64::from(bytes[end] - b'0');
    }
    None
}

/// Goes on from the value of the first eight digits.
#[inline(always)]
fn scan_long<T: Integer>(bytes: &[u8], negative: bool, head: u64) -> Option<(T, usize)> {
    let (second, third) = (eight(bytes, 8), eight(bytes, 16));
    if non_digits(second) != 0 {
        let count = bytes_before(non_digits(second));
        return accept(bytes, negative, head * POWERS[count] + value(second, count), 8 + count);
    }
    // The end is put after 19 digits at most, which cannot overflow. A 20th is no blank.
    let latest_end = 1 << (8 * (19 - 16 + usize::from(negative)));
    let count = bytes_before(non_digits(third) | latest_end);
    let head = head * 100_000_000 + value(second, 8);
    accept(bytes, negative, head * POWERS[count] + value(third, count), 16 + count)
}

/// Inlined into each length's branch, it drops the checks that a short number cannot fail.
#[inline(always)]
fn accept<T: Integer>(bytes: &[u8], negative: bool, abs: u64, end: usize) -> Option<(T, usize)> {
    let abs = i64::try_from(abs).ok()?;
    let number = T::try_from(if negative { -abs } else { abs }).ok()?;
    is_blank(bytes[end]).then_some((number, end + 1))
}

#[inline]
fn eight(bytes: &[u8], start: usize) -> u64 {
    u64::from_le_bytes(bytes[start..start + 8].try_into().unwrap())
}

#[inline]
fn bytes_before(marks: u64) -> usize {
    marks.trailing_zeros() as usize / 8
}

/// Sets the top bit of the first byte that is no digit, and of none before it.
#[inline]
fn non_digits(bytes: u64) -> u64 {
    const TOP_BITS: u64 = EACH_BYTE * 0x80;
    let above_nine = bytes.wrapping_add(EACH_BYTE * (0x7F - u64::from(b'9')));
    let below_zero = bytes.wrapping_sub(EACH_BYTE * u64::from(b'0'));
    (above_nine | below_zero) & TOP_BITS
}

/// The value of the first `count` digits, joined into pairs, then fours, then all eight.
/// The product that makes the pairs also shifts out the bytes after the last digit.
#[inline]
fn value(bytes: u64, count: usize) -> u64 {
    const EVERY_OTHER_BYTE: u64 = 0x00FF_00FF_00FF_00FF;
    const EVERY_OTHER_PAIR: u64 = 0x0000_FFFF_0000_FFFF;
    const P: u64 = 1 + (10 << 8);
    const PAIR: [u64; 9] = [0, P << 56, P << 48, P << 40, P << 32, P << 24, P << 16, P << 8, P];
    let digits = bytes.wrapping_sub(EACH_BYTE * u64::from(b'0'));
    let pairs = (digits.wrapping_mul(PAIR[count]) >> 8) & EVERY_OTHER_BYTE;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & EVERY_OTHER_PAIR;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}
