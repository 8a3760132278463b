//! The integer types, and the fast path that parses them eight digits at a time.

use super::buffer::WINDOW;

/// What [`Reader::int`](crate::Reader::int) reads: any primitive integer type.
pub trait Integer: Copy + Ord + std::str::FromStr + TryFrom<i64> {}
impl<T: Copy + Ord + std::str::FromStr + TryFrom<i64>> Integer for T {}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The plain number that `window` starts with, and its length with the blank that ends it.
/// `None` is no verdict: it leaves the token to `str::parse`.
///
/// Digits have bit 4 set, and blanks and `-` do not. That gives a quick guess at the end of a
/// short number, which `non_digits` then checks. A sign is read as a leading zero.
#[inline(always)]
pub fn scan<T: Integer>(window: &[u8; WINDOW]) -> Option<(T, usize)> {
    let eight = |at: usize| u64::from_le_bytes(window[at..at + 8].try_into().unwrap());
    let bytes_before = |marks: u64| marks.trailing_zeros() as usize / 8;
    let ends = !eight(0) & ((EACH_BYTE * 0x10) << 8);
    let negative = T::try_from(-1).is_ok() & (eight(0) & 0x10FF == 0x1000 | u64::from(b'-'));
    let first = if negative { eight(0).wrapping_add(u64::from(b'0' - b'-')) } else { eight(0) };

    if std::mem::size_of::<T>() <= 2 {
        // For so few digits a loop is quicker: its end is predicted, not waited for.
        let mut abs = 0;
        for end in usize::from(negative)..7 {
            if !window[end].is_ascii_digit() {
                return accept(window, negative, (end > 0).then_some(abs)?, end);
            }
            abs = abs * 10 + u64::from(window[end] - b'0');
        }
        None
    } else if ends != 0 {
        let count = bytes_before(ends);
        let abs = (non_digits(first) & (ends - 1) == 0).then_some(value(first, count))?;
        accept(window, negative, abs, count)
    } else if non_digits(first) != 0 {
        None
    } else if non_digits(eight(8)) != 0 {
        let count = bytes_before(non_digits(eight(8)));
        let abs = value(first, 8) * POWERS[count] + value(eight(8), count);
        accept(window, negative, abs, 8 + count)
    } else {
        // The end is put after 19 digits at most, which cannot overflow. A 20th is no blank.
        let count = bytes_before(non_digits(eight(16)) | if negative { 1 << 32 } else { 1 << 24 });
        let head = value(first, 8) * 100_000_000 + value(eight(8), 8);
        accept(window, negative, head * POWERS[count] + value(eight(16), count), 16 + count)
    }
}

/// Inlined into each length's branch, it drops the checks that a short number cannot fail.
#[inline(always)]
fn accept<T: Integer>(window: &[u8], negative: bool, abs: u64, end: usize) -> Option<(T, usize)> {
    let abs = i64::try_from(abs).ok()?;
    let number = T::try_from(if negative { -abs } else { abs }).ok()?;
    if matches!(window[end], b' ' | b'\n') {
        return Some((number, end + 1));
    }
    window[end..].starts_with(b"\r\n").then_some((number, end + 2))
}

/// Sets the top bit of the first byte that is no digit, and of none before it.
#[inline(always)]
fn non_digits(bytes: u64) -> u64 {
    let above_nine = bytes.wrapping_add(EACH_BYTE * (0x7F - u64::from(b'9')));
    let below_zero = bytes.wrapping_sub(EACH_BYTE * u64::from(b'0'));
    (above_nine | below_zero) & (EACH_BYTE * 0x80)
}

/// The value of the first `count` digits, joined into pairs, then fours, then all eight.
/// The product that makes the pairs also shifts out the bytes after the last digit.
#[inline(always)]
fn value(bytes: u64, count: usize) -> u64 {
    const P: u64 = 1 + (10 << 8);
    const PAIR: [u64; 9] = [0, P << 56, P << 48, P << 40, P << 32, P << 24, P << 16, P << 8, P];
    let digits = bytes.wrapping_sub(EACH_BYTE * u64::from(b'0'));
    let pairs = (digits.wrapping_mul(PAIR[count]) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}
