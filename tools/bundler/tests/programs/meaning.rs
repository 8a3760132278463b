//! What people write means the same in the bundle as in crates of their own.

use crate::fixture::{Fixture, LIB, MAIN, OTHER, bundle, same_output};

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
    assert!(bundle.starts_with(main), "{bundle}");
}

#[test]
fn a_glob_of_the_users_outranks_a_library() {
    let files = [
        (MAIN, "use my_lib::*; mod solve; fn main() { print!(\"{}\", solve::answer()) }"),
        ("boj-1/src/solve.rs", "use super::*; pub fn answer() -> u64 { other::pow(2, 10) }"),
        (LIB, "pub mod other { pub fn pow(a: u64, b: u32) -> u64 { ::other::pow(a, b) % 1000 } }"),
        (OTHER, "pub fn pow(a: u64, b: u32) -> u64 { a.pow(b) }"),
    ];
    same_output(&files, "24");
}

#[test]
fn a_macro_stays_in_its_crate() {
    let main = r#"
        #![allow(unused)]
        macro_rules! print { ($($t:tt)*) => { eprint!($($t)*) } }
        macro_rules! chmin { ($a:expr, $b:expr) => { $a = 99 } }
        fn main() { print!("debug"); my_lib::inner::show(); other::show() }"#;
    let library = r#"
        #![macro_use]
        macro_rules! vec { ($($t:tt)*) => { [0; 0] } }
        pub mod inner {
            use crate::chmin;
            pub fn show() { let mut a = 5; chmin!(a, 3); print!("{a} {} ", vec![1].len()) }
        }
        mod macros { #[macro_export] macro_rules! chmin { ($a:expr, $b:expr) => { $a = $a.min($b) } } }"#;
    let other = "pub fn show() { print!(\"{}\", vec![1, 2].len()) }";
    same_output(&[(MAIN, main), (LIB, library), (OTHER, other)], "3 0 2");
}

#[test]
fn what_a_macro_makes_private_stays_private() {
    let main = r#"
        trait Value { fn value(&self) -> u32; }
        impl Value for my_lib::Mint { fn value(&self) -> u32 { self.0 % 7 } }
        fn main() { print!("{}", my_lib::Mint(8).value()) }"#;
    let library = r#"
        #[macro_export] macro_rules! define { ($name:ident) => {
            pub struct $name(pub u32);
            impl $name { pub(crate) fn value(&self) -> u32 { self.0 } }
        } }
        define!(Mint);"#;
    same_output(&[(MAIN, main), (LIB, library)], "1");
}

#[test]
fn extern_crates_and_re_exports() {
    let main = r#"
        #[macro_use] extern crate my_lib;
        extern crate other as second;
        mod inner { pub fn run() -> u8 { outer!() + second::ONE + ::second::ONE + passed_on!() } }
        fn main() { print!("{} {} {:?} {}", inner::run(), my_lib::other::ONE, my_lib::v::f(), my_lib::again::ONE) }"#;
    let library = r#"
        #![no_std]
        extern crate alloc;
        extern crate self as me;
        pub use other;
        pub use other::{self as again, four as passed_on};
        const N: u8 = 7;
        pub mod v { use alloc::vec::Vec; pub fn f() -> Vec<u8> { ::alloc::vec![me::N] } }
        #[macro_export(local_inner_macros)] macro_rules! outer { () => { if !(false) { helper!() } else { 0 } } }
        #[macro_export] macro_rules! helper { () => { 10 } }"#;
    let other = "pub const ONE: u8 = 1; #[macro_export] macro_rules! four { () => { 4 } }";
    same_output(&[(MAIN, main), (LIB, library), (OTHER, other)], "16 1 [7] 1");
}

#[test]
fn a_crate_that_only_extern_crate_names_is_carried() {
    let main = "#[macro_use] extern crate my_lib; extern crate other as short;
                fn main() { println!(short::N) }";
    let library = "#[macro_export] macro_rules! println { ($n:expr) => { print!(\"<{}>\", $n) } }";
    same_output(&[(MAIN, main), (LIB, library), (OTHER, "pub const N: u8 = 7;")], "<7>");
}

#[test]
fn a_private_macro_may_have_the_name_of_another_modules_exported_one() {
    let library = "mod a { #[macro_export] macro_rules! m { () => { 1 } } }
        pub mod b { macro_rules! m { () => { 2 } } pub const N: u8 = m!(); }";
    let main = "fn main() { print!(\"{} {}\", my_lib::m!(), my_lib::b::N) }";
    same_output(&[(MAIN, main), (LIB, library)], "1 2");
}

#[test]
fn a_glob_of_std_outranks_a_library() {
    let main = "extern crate my_lib as cmp;
        mod a { use std::*; pub fn f() -> u8 { cmp::max(1, 2).max(super::b::f()) } }
        mod b { use std as s; use s::*; pub fn f() -> u8 { cmp::max(1, 2) } }
        fn main() { print!(\"{} {}\", a::f(), cmp::max(1, 2)) }";
    same_output(&[(MAIN, main), (LIB, "pub fn max(_: u8, _: u8) -> u8 { 9 }")], "2 9");
}

#[test]
fn a_crate_that_only_a_comment_names_is_not_read() {
    let main = "fn main() { print!(\"other\") } // my_lib";
    assert!(bundle(Fixture::new(&[(MAIN, main), (LIB, "("), (OTHER, "(")]).crates()).is_ok());
}

#[test]
fn a_function_that_has_its_crates_name_may_be_imported_from_a_parent() {
    let children = "
        mod by_super { use super::other; pub fn f() -> u8 { other() } }
        mod by_root { pub use crate::{other}; pub fn f() -> u8 { other() } }
        mod by_sibling { use super::by_root::other; pub fn f() -> u8 { other() } }
        mod by_glob { use super::*; pub mod inner { use super::other; pub fn f() -> u8 { other() } } }
        mod unless { #[cfg(any(target_os = \"none\"))] use super::other; pub fn f() -> u8 { other::other() } }
        mod private { pub use other::other; }
        mod outside { use super::private::other; pub fn f() -> u8 { other() } }
        pub fn sum() -> u8 {
            other() + by_super::f() + by_root::f() + by_sibling::f() + by_glob::inner::f()
                + unless::f() + outside::f() }";
    let library = format!("pub use other::other; {children}");
    let main = format!(r#"{library} fn main() {{ print!("{{}} {{}}", sum(), my_lib::sum()) }}"#);
    same_output(&[(MAIN, &main), (LIB, &library), (OTHER, "pub fn other() -> u8 { 1 }")], "7 7");
}

#[test]
fn the_crate_is_still_named_beside_a_function_of_its_name_that_comes_from_a_child() {
    let main = r#"
        mod child { pub fn other() -> u8 { other::TWO } }
        mod sibling { use crate::child::other; pub fn f() -> u8 { other() + other::TWO } }
        fn main() { print!("{}", sibling::f()) }"#;
    same_output(&[(MAIN, main), (OTHER, "pub const TWO: u8 = 2;")], "4");
}

#[test]
fn a_macro_may_give_one_of_stds_names_to_a_type_with_an_inherent_function() {
    let library = "
        #[derive(Default)] pub struct Range { pub start: u8 }
        impl Range { pub fn default() -> Self { Self { start: 7 } } }
        #[macro_export] macro_rules! import { () => { use $crate::Range; } }";
    let in_function = "fn main() { my_lib::import!(); print!(\"{}\", Range::default().start) }";
    let in_another_macro = "macro_rules! start { () => { Range::default().start } }
        fn main() { my_lib::import!(); print!(\"{}\", start!()) }";
    for code in [in_function, in_another_macro] {
        let main = format!("#[allow(unused)] use std::ops::Range; {code}");
        same_output(&[(MAIN, &main), (LIB, library)], "7");
    }
}

#[test]
fn a_module_that_a_glob_brings_is_no_reason_to_import_the_crate_of_its_name() {
    let main = r#"
        mod child { use super::*; use my_lib::*; pub fn f() -> u8 { other::N + ONE } }
        const ONE: u8 = 1;
        fn main() { print!("{}", child::f()) }"#;
    same_output(&[(MAIN, main), (LIB, "pub mod other { pub const N: u8 = 2; }")], "3");
}
