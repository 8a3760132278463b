//! The integer types, and the fast path that parses them eight digits at a time.

use super::buffer::is_space;
use std::convert::{TryFrom, TryInto};

/// What [`Reader::int`](crate::Reader::int) reads: any primitive integer type.
pub trait Integer: Copy + Ord + std::str::FromStr + TryFrom<i128> {}
impl<T: Copy + Ord + std::str::FromStr + TryFrom<i128>> Integer for T {}

const ONES: u64 = u64::MAX / 0xFF;
const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The plain number that 24 `bytes` start with, and its length with the blank that ends it.
/// `None` is no verdict: it leaves the token to `str::parse`.
///
/// The length comes from the blank alone, and the sign and the digits are checked apart from that.
/// So the processor can start on the next number while it checks this one.
///
/// The search for the blank skips the first byte, since a minus sign would look like one. The last
/// digits are shifted to the end of their word, and so get leading zeros. Where there may be none,
/// that takes two shifts, since one shift by 64 would overflow.
#[inline(always)]
pub fn scan<T: Integer>(bytes: &[u8]) -> Option<(T, usize)> {
    let is_negative = is_signed::<T>() & (bytes[0] == b'-');
    // A minus sign is read as a leading zero.
    let first = word(bytes, 0) ^ (u64::from(is_negative) * u64::from(b'-' ^ b'0'));
    if let Some(count) = first_blank(word(bytes, 0) & !0xFF) {
        let tail = first << (64 - 8 * count);
        only_digits(&[tail])?;
        return accept(bytes, is_negative, value(tail), count);
    }
    let second = word(bytes, 8);
    if let Some(count) = first_blank(second) {
        let tail = second << 8 << (56 - 8 * count);
        only_digits(&[first, tail])?;
        return accept(bytes, is_negative, value(first) * POWERS[count] + value(tail), 8 + count);
    }
    let count = first_blank(word(bytes, 16))?;
    let tail = word(bytes, 16) << 8 << (56 - 8 * count);
    only_digits(&[first, second, tail])?;
    let head = value(first) * 100_000_000 + value(second);
    let abs = head.checked_mul(POWERS[count])?.checked_add(value(tail))?;
    accept(bytes, is_negative, abs, 16 + count)
}

/// Takes the digits up to `end`, whose value is `abs`, if they are a whole token and fit `T`.
/// Each length of number has its own copy of this, which is a seventh faster for short ones.
#[inline(always)]
fn accept<T: Integer>(bytes: &[u8], is_negative: bool, abs: u64, end: usize) -> Option<(T, usize)> {
    let sign = if is_negative { -1 } else { 1 };
    let wide = if is_signed::<T>() { (sign * i64::try_from(abs).ok()?).into() } else { abs.into() };
    let number = T::try_from(wide).ok()?;
    let has_digits = end > usize::from(is_negative);
    (has_digits && is_space(bytes[end])).then_some((number, end + 1))
}

fn is_signed<T: Integer>() -> bool {
    T::try_from(-1).is_ok()
}

/// Eight bytes, with `0x30` taken out of each so that a digit becomes its value.
#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap()) ^ (ONES * 0x30)
}

/// In a `word`, each of the usual blanks has the bit `0x10`, and no digit has.
fn first_blank(word: u64) -> Option<usize> {
    let marks = word & (ONES * 0x10);
    (marks != 0).then_some(marks.trailing_zeros() as usize / 8)
}

/// `None` if any byte of these words is above nine.
#[inline(always)]
fn only_digits(words: &[u64]) -> Option<()> {
    let marks = words.iter().fold(0, |all, it| all | it | it.wrapping_add(ONES * (0x7F - 9)));
    (marks & (ONES * 0x80) == 0).then_some(())
}

/// Joins eight digits into pairs, then fours, then one number.
fn value(word: u64) -> u64 {
    let pairs = (word.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}
