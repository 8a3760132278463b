//! The integer types, and the fast path that parses them eight digits at a time.

use super::buffer::WINDOW;
use std::str::FromStr;

/// What [`Reader::int`](crate::Reader::int) reads: any primitive integer type.
pub trait Integer: Copy + Ord + FromStr + TryFrom<i64> {}
impl<T: Copy + Ord + FromStr + TryFrom<i64>> Integer for T {}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The plain number that `window` starts with, and its length with the blank that ends it.
/// `None` is no verdict: it leaves the token to `str::parse`.
#[inline(always)]
pub fn scan<T: Integer>(window: &[u8; WINDOW]) -> Option<(T, usize)> {
    let eight = |at: usize| u64::from_le_bytes(window[at..at + 8].try_into().unwrap());
    let bytes_before = |marks: u64| marks.trailing_zeros() as usize / 8;
    // Digits have bit 4 set and blanks do not: a quick guess, which `non_digits` then checks.
    let ends = !eight(0) & ((EACH_BYTE * 0x10) << 8);
    let negative = T::try_from(-1).is_ok() & (eight(0) & 0x10FF == 0x1000 | u64::from(b'-'));
    let first = if negative { eight(0).wrapping_add(u64::from(b'0' - b'-')) } else { eight(0) };

    let (magnitude, length) = if ends != 0 {
        let count = bytes_before(ends);
        (non_digits(first) & (ends - 1) == 0).then_some((value(first, count), count))?
    } else if non_digits(first) != 0 {
        return None;
    } else if non_digits(eight(8)) != 0 {
        let count = bytes_before(non_digits(eight(8)));
        (value(first, 8) * POWERS[count] + value(eight(8), count), 8 + count)
    } else {
        // With 24 digits the end is put at the last of them, which is then found to be no blank.
        let count = bytes_before(non_digits(eight(16)) | 1 << 63);
        let head = value(first, 8) * 100_000_000 + value(eight(8), 8);
        (head.checked_mul(POWERS[count])?.checked_add(value(eight(16), count))?, 16 + count)
    };
    let magnitude = i64::try_from(magnitude).ok()?;
    let number = T::try_from(if negative { -magnitude } else { magnitude }).ok()?;
    match window[length] {
        b' ' | b'\n' | b'\t' => Some((number, length + 1)),
        b'\r' if window[length + 1] == b'\n' => Some((number, length + 2)),
        _ => None,
    }
}

/// Sets the top bit of the first byte that is no digit, and of none before it.
#[inline(always)]
fn non_digits(bytes: u64) -> u64 {
    let above_nine = bytes.wrapping_add(EACH_BYTE * (0x7F - u64::from(b'9')));
    let below_zero = bytes.wrapping_sub(EACH_BYTE * u64::from(b'0'));
    (above_nine | below_zero) & (EACH_BYTE * 0x80)
}

/// The value of the first `count` digits, joined into pairs, then fours, then all eight.
#[inline(always)]
fn value(bytes: u64, count: usize) -> u64 {
    const P: u64 = 1 + (10 << 8);
    // The product that makes pairs also shifts out the bytes after the last digit.
    const PAIR: [u64; 9] = [0, P << 56, P << 48, P << 40, P << 32, P << 24, P << 16, P << 8, P];
    let digits = bytes.wrapping_sub(EACH_BYTE * u64::from(b'0'));
    let pairs = (digits.wrapping_mul(PAIR[count]) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}
