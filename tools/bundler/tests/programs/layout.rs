//! People read the file, so what is dropped leaves no trace.

use crate::fixture::{LIB, MAIN, same_output};

const LIBRARY: &str = "\
#![warn(missing_docs)]

mod process;
pub mod numbers { pub const TWO: u8 = 2; pub fn unused() {} }
pub mod empty {}
pub use process::{
    other, run,
    Pair,
};
pub use {empty::*, numbers::{unused, TWO}};
";

const PROCESS: &str = r#"use crate::{other as spare, numbers::{self, unused}};

#[macro_export]
macro_rules! one { () => { 1 } }

#[cfg(not(feature = "off"))]
pub fn run() -> u8 { one!() + numbers::TWO }

pub fn other() {}
pub struct Pair;

impl Pair {
    // On the dropped method.
    pub fn second() {}

    /// Docs.
    pub fn first() -> u8 { crate::TWO }
}
"#;

const EXPECTED: &str = "\
mod bundled {
pub mod my_lib {
mod process {
use crate::bundled::my_lib::numbers::{self};

macro_rules! one { () => { 1 } }

pub fn run() -> u8 { one!() + numbers::TWO }
pub struct Pair;

impl Pair {
    pub fn first() -> u8 { crate::bundled::my_lib::TWO }
}
}
pub mod numbers { pub const TWO: u8 = 2;  }
pub(crate) use process::{run, Pair};
pub(crate) use numbers::TWO;
}
}
";

#[test]
fn no_stray_comma_blank_line_empty_module_or_unused_export_is_left() {
    let main = "fn main() { print!(\"{}\", my_lib::run() + my_lib::Pair::first()) }\n";
    let files = [(MAIN, main), (LIB, LIBRARY), ("my-lib/src/process.rs", PROCESS)];
    assert!(same_output(&files, "5").ends_with(EXPECTED));
}

#[test]
fn the_manuals_example_is_what_comes_out() {
    let manual = include_str!("../../../../docs/bundling.md").replace("algo", "my_lib");
    let (_, section) = manual.split_once("## What is carried").unwrap();
    let blocks = section.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [main, library, expected] = blocks.collect::<Vec<_>>()[..] else { panic!("three blocks") };
    let bundle = same_output(&[(MAIN, main), (LIB, library)], "0\n");
    assert_eq!(bundle, expected);
}
