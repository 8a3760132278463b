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
#[inline(always)]
pub fn scan<T: Integer>(bytes: &[u8]) -> Option<(T, usize)> {
    let is_negative = is_signed::<T>() & (bytes[0] == b'-');
    // A minus sign is read as a leading zero.
    let first = word(bytes, 0) ^ (u64::from(is_negative) * u64::from(b'-' ^ b'0'));
    if let Some((tail, count)) = short_number(first) {
        return accept(bytes, is_negative, tail, count);
    }
    if let Some((tail, count)) = short_number(word(bytes, 8)) {
        return accept(bytes, is_negative, value(first) * POWERS[count] + tail, 8 + count);
    }
    let (tail, count) = short_number(word(bytes, 16))?;
    let head = value(first) * 100_000_000 + value(word(bytes, 8));
    accept(bytes, is_negative, head.checked_mul(POWERS[count])?.checked_add(tail)?, 16 + count)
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

/// The value and the count of the digits that `word` starts with, unless all eight are digits.
fn short_number(word: u64) -> Option<(u64, usize)> {
    let above_nine = (word | word.wrapping_add(ONES * (0x7F - 9))) & (ONES * 0x80);
    let count = above_nine.trailing_zeros() as usize / 8;
    (count < 8).then(|| (value(word << 8 << (56 - 8 * count)), count))
}

/// Joins eight digits into pairs, then fours, then one number.
fn value(word: u64) -> u64 {
    let pairs = (word.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}
