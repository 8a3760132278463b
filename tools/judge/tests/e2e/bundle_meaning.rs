//! What people write means the same in the bundle as under Cargo.

use crate::scratch::{Scratch, rustc, stdout};
use assert_cmd::Command;

/// A solver in `boj-1/src` that depends on `shared-io`, `my-lib` and `other`. `my-lib` depends on
/// the other two. Checks that both builds print `expected`, and gives the bundle.
fn same_output(files: &[(&str, &str)], expected: &str) -> String {
    let scratch = Scratch::new();
    let shared = "[dependencies]\nshared-io.workspace = true\nother.path = '../other'";
    scratch.problem("boj-1", &format!("{shared}\nmy-lib.path = '../my-lib'"), "");
    scratch.manifest("my-lib", shared);
    scratch.manifest("other", "");
    for (path, text) in [("my-lib/src/lib.rs", ""), ("other/src/lib.rs", "")].iter().chain(files) {
        scratch.write(path, text);
    }
    let mut cargo = scratch.command(env!("CARGO"));
    cargo.args(["run", "--offline", "--target-dir", "target", "-p", "boj-1"]);
    cargo.assert().success().stdout(expected.to_owned());

    let bundle = stdout(&scratch.judge(&["bundle", "--stdout"]).success());
    let folder = tempfile::tempdir().unwrap();
    let binary = rustc(&bundle, folder.path(), &["--edition", "2021"]);
    Command::new(binary).assert().success().stdout(expected.to_owned());
    assert!(!bundle.contains(['\r', '\u{FEFF}']) && !bundle.contains("scratch 한"), "{bundle}");
    bundle
}

const MAIN: &str = "boj-1/src/main.rs";
const LIB: &str = "my-lib/src/lib.rs";
const OTHER: &str = "other/src/lib.rs";

#[test]
fn every_way_to_reach_a_library() {
    let main = r#"
        use my_lib::{self, one};
        use other as renamed;
        use {::other::two, std::fmt::Write as _};
        mod file;
        mod inline {
            use my_lib;
            pub fn three() -> ::my_lib::Number { my_lib::one() + ::other::two() }
            pub mod deep { pub fn read() -> u8 { shared_io::Reader::new(&b"4"[..]).int("x", ..).unwrap() } }
        }
        struct Unit;
        impl Unit { fn other() -> u8 { 7 } }
        trait Width { const WIDTH: u8; }
        impl<T> ::other::Marker<T> for Unit {}
        fn main() {
            let (shared_io, other) = (6, 1);
            println!("{} {} {} {}", one(), two(), inline::three(), inline::deep::read());
            println!("{} {shared_io} {} {}", file::five(), <Unit>::other(), my_lib::read("8"));
            println!("{} {}", renamed::two() + other, other < 2 && 3 > ::other::two());
        }"#;
    let library = r#"
        pub type Number = u8;
        pub fn one() -> u8 { other::two() - 1 }
        pub fn read(text: &str) -> u8 { shared_io::Reader::new(text.as_bytes()).int("x", ..).unwrap() }"#;
    let files = [
        (MAIN, main),
        (
            "boj-1/src/file.rs",
            "pub fn five() -> u8 { format!(\"{}\", my_lib::one() + 4).parse().unwrap() }",
        ),
        (LIB, library),
        (OTHER, "pub fn two() -> u8 { 2 } pub trait Marker<T> {}"),
    ];
    let bundle = same_output(&files, "1 2 3 4\n5 6 7 8\n3 true\n");
    assert_eq!(bundle.matches("pub mod shared_io {").count(), 1);
}

#[test]
fn module_files_in_both_layouts() {
    let files = [
        (MAIN, "mod a; mod c; mod e { pub mod r#type; }
                fn main() { println!(\"{} {} {} {}\", a::b::N, c::d::N, e::r#type::N, my_lib::a::b::N) }"),
        ("boj-1/src/a.rs", "//! Docs.\n#![allow(dead_code)]\npub mod b; // no final newline"),
        ("boj-1/src/a/b.rs", "pub const N: u8 = 1;"),
        ("boj-1/src/c/mod.rs", "pub mod d;"),
        ("boj-1/src/c/d.rs", "pub const N: u8 = crate::a::b::N + 1;"),
        ("boj-1/src/e/type.rs", "pub const N: u8 = 3;"),
        (LIB, "/// Docs.\npub mod a;"),
        ("my-lib/src/a/mod.rs", "pub mod b;"),
        ("my-lib/src/a/b.rs", "pub const N: u8 = 4;"),
    ];
    same_output(&files, "1 2 3 4\n");
}

#[test]
fn names_keep_their_owners() {
    let main = r#"
        use my_lib::my_lib;
        const N: u8 = 9;
        mod local {
            mod other { pub const N: u8 = 5; }
            pub fn five() -> u8 { other::N }
        }
        trait Name { fn name(&self) -> &str { "the trait's" } }
        impl Name for my_lib::Thing {}
        fn main() {
            println!("{} {} {} {} {}", my_lib(), crate::N, local::five(), other::N, my_lib::Thing.name());
        }"#;
    let library = r#"
        use crate as root;
        use crate::{inner::deep, N as M};
        const N: u8 = 1;
        mod inner { pub(in crate) fn deep() -> u8 { crate::N } }
        pub fn my_lib() -> String { format!("{}{}{}{} {}", crate::N, root::N, M, deep(), stringify!(crate::N)) }
        pub struct Thing;
        impl Thing { pub(crate) fn name(&self) -> &str { "the private one" } }"#;
    let files = [(MAIN, main), (LIB, library), (OTHER, "pub const N: u8 = 6;")];
    same_output(&files, "1111 crate::N 9 5 6 the trait's\n");
}

#[test]
fn exported_macros() {
    let main = r#"
        use my_lib::{sum, twin};
        pub use other::make;
        my_lib::item!(ITEM);
        macro_rules! own { () => { my_lib::ONE } }
        mod inner {
            use my_lib::prelude::*;
            pub fn run() -> u8 { nested!() + own!() + passed_on!() }
        }
        fn main() {
            println!("{} {} {} {}", sum!(1, 2, 3), my_lib::sum!(1), other::sum!(), inner::run());
            println!("{} {} {} {ITEM} {} {}", twin!(), twin(), my_lib::mode!(), make!(), my_lib::inside());
        }"#;
    let library = r#"
        pub const ONE: u8 = 1;
        /// Recursive.
        #[macro_export]
        macro_rules! sum {
            () => { 0 };
            ($head:expr $(, $tail:expr)*) => { $head * $crate::ONE + $crate::sum!($($tail),*) };
        }
        #[macro_export] macro_rules! item { ($name:ident) => { pub(crate) const $name: u8 = $crate::ONE; } }
        #[macro_export] macro_rules! twin { () => { "macro" } }
        pub fn twin() -> &'static str { "function" }
        #[cfg(debug_assertions)] #[macro_export] macro_rules! mode { () => { "debug" } }
        #[cfg(not(debug_assertions))] #[macro_export] macro_rules! mode { () => { "release" } }
        #[cfg(debug_assertions)] mod debug { #[macro_export] macro_rules! trace { () => {} } }
        mod private;
        pub mod prelude { pub use crate::nested; pub use other::sum as passed_on; }
        pub fn inside() -> u8 { sum!(2) + crate::nested!() + other::make!() }"#;
    let files = [
        (MAIN, main),
        (LIB, library),
        (
            "my-lib/src/private.rs",
            "mod deeper { #[macro_export] macro_rules! nested { () => { $crate::sum!(10) } } }",
        ),
        (
            OTHER,
            "#[macro_export] macro_rules! sum { () => { 100 } } #[macro_export] macro_rules! make { () => { 7 } }",
        ),
    ];
    same_output(&files, "6 1 100 111\nmacro function debug 1 7 19\n");
}

#[test]
fn tests_go_and_other_conditions_stay() {
    let main = r#"
        #![deny(warnings)]
        #![allow(unexpected_cfgs)]
        fn main() {
            #[cfg(test)] let dropped = 0;
            #[cfg(debug_assertions)] println!("debug");
            #[cfg(not(test))] println!("{}", my_lib::Thing::n());
            #[cfg(any(test, debug_assertions))] println!("either");
        }
        #[test] fn dropped_too() {}
        /// Dropped.
        #[cfg(test)]
        mod tests { use itertools::dropped; const S: &str = include_str!("dropped"); }
        #[cfg(all(test, feature = "x"))] #[path = "dropped.rs"] mod dropped_file;"#;
    let library = r#"
        //! Docs.
        #![doc = include_str!("lib.rs")]
        #![no_std]
        #![forbid(unsafe_code)]
        #![deny(missing_docs, dead_code)]
        /** Docs. */ pub struct Thing;
        impl Thing {
            /// Docs.
            pub fn n() -> u8 { 1 }
            /// Docs.
            pub fn unused() {}
            #[cfg(test)] fn dropped() {}
        }
        #[cfg(test)] mod tests;
        mod checks;"#;
    let files = [
        (MAIN, main),
        (LIB, library),
        ("my-lib/src/tests.rs", "fn dropped() {}"),
        ("my-lib/src/checks.rs", "#![cfg(test)]\nfn dropped() {}"),
    ];
    let bundle = same_output(&files, "debug\n1\neither\n");
    assert!(!bundle.to_lowercase().contains("dropped"), "{bundle}");
}

#[test]
fn text_is_left_as_it_is() {
    let main = "// 낚시왕: mod x; crate::y\nfn main() {\n\tprint!(\"{}{}\",   my_lib::TEXT, my_lib::raw());\n}\n";
    let library = "/* 한글 mod x; */ pub const TEXT: &str = \"한 crate::a\n  mod x;\n/// b \\\n   c\n\";\n\
                   /// 문서\n\
                   pub fn raw() -> String { format!(\"é{}{}\", r##\"\n\t\"#[cfg(test)]\n\"##, crate::N) }\n\
                   const N: u8 = 1; // 끝";
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let files = [(MAIN, &*windows(main)), (LIB, &*windows(library))];
    let bundle = same_output(&files, "한 crate::a\n  mod x;\n/// b c\né\n\t\"#[cfg(test)]\n1");
    assert!(bundle.split_once('\n').unwrap().1.starts_with(main), "{bundle}");
}
