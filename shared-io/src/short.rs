//! The short reads as plain functions on standard input. Bad input ends the program.

use super::output::fail;
use super::{Readable, Reader};
use std::io::{Error, Result};
use std::{cell::RefCell, panic::Location};

thread_local! {
    static STDIN: RefCell<Reader<'static>> = RefCell::new(Reader::stdin());
}

/// Unlike `with`, `try_with` is inlined, which saves a call for each token.
#[inline(always)]
fn with_stdin<T>(caller: &Location, call: impl FnOnce(&mut Reader) -> Result<T>) -> T {
    let result = STDIN.try_with(|input| match input.try_borrow_mut() {
        Ok(mut input) => call(&mut input),
        Err(_) => panic!("inside `read_from`, write `input.read()?` for `read()`"),
    });
    result.unwrap().unwrap_or_else(|error| fail_at(caller, error))
}

fn fail_at(caller: &Location, error: Error) -> ! {
    fail(&Error::new(error.kind(), format!("{error}\nin the read at {caller}")))
}

/// Reads any [`Readable`] value.
#[inline(always)]
#[track_caller]
pub fn read<T: Readable>() -> T {
    with_stdin(Location::caller(), |input| input.read())
}

/// Reads `count` values.
#[track_caller]
pub fn list<T: Readable>(count: usize) -> Vec<T> {
    with_stdin(Location::caller(), |input| input.list(count))
}

/// Reads `rows` lists of `columns` values.
#[track_caller]
pub fn matrix<T: Readable>(rows: usize, columns: usize) -> Vec<Vec<T>> {
    with_stdin(Location::caller(), |input| input.matrix(rows, columns))
}

/// Reads a line, as [`Reader::line`] does.
#[track_caller]
pub fn line() -> String {
    with_stdin(Location::caller(), |input| input.named_line(None))
}

/// Reads each line that is left, blank ones too, as it is asked for.
#[track_caller]
pub fn lines() -> impl Iterator<Item = String> {
    let caller = Location::caller();
    std::iter::from_fn(move || with_stdin(caller, |input| input.next_line()))
}

/// Tells whether anything but blanks follows.
#[inline(always)]
#[track_caller]
pub fn has_more() -> bool {
    with_stdin(Location::caller(), |input| input.has_more())
}
