//! `print!` and `println!`. They are exported under other names and renamed at the root, since
//! Rust 1.70 cannot bundle a macro that has the name of one of std's.

use super::output::{append_formatted, fail, MayWait};
use std::fmt::Arguments;

/// Std's `print!`, through the buffer of [`buffered`](crate::buffered) and [`run`](crate::run).
///
/// Its text waits there only once this crate's reader has read stdin, since another reader would
/// not flush it. Until then, and outside those two calls, each line is written at once.
#[doc(hidden)]
#[macro_export]
macro_rules! buffered_print {
    ($($argument:tt)*) => {{
        $crate::print_text(format_args!($($argument)*));
    }};
}

/// Std's `println!`, through the same buffer as [`print!`](crate::print).
#[doc(hidden)]
#[macro_export]
macro_rules! buffered_println {
    () => {
        $crate::print_line(format_args!(""))
    };
    ($($argument:tt)*) => {{
        $crate::print_line(format_args!($($argument)*));
    }};
}

#[doc(hidden)]
pub fn print_text(arguments: Arguments) {
    append_formatted(MayWait::WhileBuffering, arguments, "").unwrap_or_else(|error| fail(&error));
}

#[doc(hidden)]
pub fn print_line(arguments: Arguments) {
    append_formatted(MayWait::WhileBuffering, arguments, "\n").unwrap_or_else(|error| fail(&error));
}
