//! A macro call among a library's items stays for what it declares, or for an `impl` that matters.
//! Whatever must go has `dropped` in its name.

use crate::fixture::{Fixture, LIB, MAIN, OTHER, bundle, same_output};
use crate::reach::drops;

#[test]
fn an_impl_waits_for_both_its_type_and_its_trait() {
    let main =
        "use my_lib::Parse; fn main() { print!(\"{} {}\", u32::parse(), my_lib::Kept::parse().0) }";
    let library = r#"
        pub trait Parse { fn parse() -> Self; }
        pub trait DroppedTrait {}
        fn dropped() -> u8 { 1 }
        macro_rules! integers { ($($t:ty)*) => { $(impl Parse for $t { fn parse() -> Self { 7 } })* } }
        integers!(u32 u64);
        macro_rules! residue { ($(#[$m:meta])* $v:vis $name:ident = $value:expr $(,)?) => {
            $(#[$m])* $v struct $name(pub u8);
            impl $crate::Parse for $name { fn parse() -> Self { Self($value) } }
        } }
        residue!(#[derive(Debug)] pub Kept = 1 + 2);
        residue!(pub Dropped = dropped(),);
        macro_rules! mark { ($r#trait:path => $($t:ty),+) => { $(impl $r#trait for $t {})+ macro_rules! own { ($x:tt) => { $x } } } }
        mark!(DroppedTrait => Kept, Vec<u8>);"#;
    drops(&[(MAIN, main), (LIB, library)], "7 3");
}

#[test]
fn a_closure_that_ignores_an_argument_is_an_expression() {
    let library = r#"
        pub const N: u8 = 1; pub struct Dropped;
        macro_rules! op { ($t:ty, $f:expr) => {
            impl std::ops::Add<u8> for $t { type Output = u8; fn add(self, x: u8) -> u8 { $f(self, x) } } } }
        op!(Dropped, |_, x| x);"#;
    drops(&[(MAIN, "fn main() { print!(\"{}\", my_lib::N) }"), (LIB, library)], "1");
}

#[test]
fn a_private_macro_of_another_module_is_not_the_one_that_is_called() {
    let library = r#"
        pub const N: u8 = 1;
        mod a { #[macro_export] macro_rules! m { ($t:ty) => { impl Drop for $t { fn drop(&mut self) {} } } } }
        mod b { macro_rules! m { () => {} } }
        mod c { use crate::m; pub struct Dropped; m!(Dropped); }"#;
    drops(&[(MAIN, "fn main() { print!(\"{}\", my_lib::N) }"), (LIB, library)], "1");
}

#[test]
fn a_drop_for_a_kept_type_stays_through_nested_macros() {
    let main =
        "use my_lib::*; fn main() { let _ = (a::Out, Nested(0), Foreign, Renamed, ByKind); }";
    let library = r#"
        pub mod a { pub struct Out; }
        pub mod b { pub struct Out; }
        pub struct Nested<T>(pub T); pub struct Foreign; pub struct Renamed; pub struct ByKind; pub struct Dropped;
        mod elsewhere {
            use crate::*;
            macro_rules! by_module { ($($m:ident)*) => { $(other::loud!([] $m::Out, "m");)* } }
            by_module!(a b);
            macro_rules! each {
                () => {};
                ($g:tt $t:ty => $text:literal; $($rest:tt)*) => { other::loud!($g $t, $text); each!($($rest)*); };
            }
            each!([] Foreign => "f"; [T] Nested<T> => "n";);
            each!([] Dropped => "";);
            use other::loud as renamed;
            renamed!([] Renamed, "r");
            // A type that is passed on is no identifier any more.
            macro_rules! by_kind { ($t:ident) => {}; ($t:ty) => { other::loud!([] $t, "k"); } }
            macro_rules! pass_on { ($t:ty) => { by_kind!($t); } }
            pass_on!(ByKind);
        }"#;
    let other = r#"#[macro_export] macro_rules! loud { ([$($g:ident)?] $t:ty, $text:expr) => {
        impl$(<$g>)? Drop for $t { fn drop(&mut self) { print!($text) } } } }"#;
    drops(&[(MAIN, main), (LIB, library), (OTHER, other)], "mnfrk");
}

#[test]
fn a_call_that_cannot_be_expanded_stays_if_it_may_hold_an_impl() {
    let library = r#"
        pub mod a { pub struct Out; }
        macro_rules! on_drop { ($m:ident, $s:stmt) => { impl Drop for $m::Out { fn drop(&mut self) { $s } } } }
        on_drop!(a, print!("ran"));"#;
    same_output(&[(MAIN, "fn main() { let _ = my_lib::a::Out; }"), (LIB, library)], "ran");
}

#[test]
fn a_macro_that_never_ends_is_left_to_the_compiler() {
    for rule in ["endless!($($t)*);", "endless!($($t)* $($t)*);", "endless!(($($t)* $($t)*));"] {
        let library = format!(
            "macro_rules! endless {{ ($($t:tt)*) => {{ {rule} }} }} endless!(x); pub fn f() {{}}"
        );
        let fixture = Fixture::new(&[(MAIN, "fn main() { my_lib::f() }"), (LIB, &library)]);
        assert!(bundle(fixture.crates()).unwrap().contains("pub fn f"));
    }
}

/// The rule that the compiler takes makes a method that outranks the trait's.
const INHERENT: &str = "{ impl S { pub fn f(&self) -> u8 { 1 } } }";
const UNUSED: &str = "{ pub struct Unused; }";

fn calls_the_inherent_method(code: &str, other: &str) {
    let main = "use my_lib::*; fn main() { print!(\"{}\", S.f()) }";
    let fill = |text: &str| text.replace("INHERENT", INHERENT).replace("UNUSED", UNUSED);
    let library = format!(
        "pub struct S; pub trait T {{ fn f(&self) -> u8 {{ 0 }} }} impl T for S {{}} {}",
        fill(code)
    );
    same_output(&[(MAIN, main), (LIB, &library), (OTHER, &fill(other))], "1");
}

#[test]
fn a_call_stays_unless_its_rule_is_sure() {
    for code in [
        "macro_rules! m { ($s:stmt) => INHERENT; ($($t:tt)*) => UNUSED } m!(let x = 1);",
        "macro_rules! m { ($e:expr) => UNUSED; ($($t:tt)*) => INHERENT } m!(_);",
        "macro_rules! m { ($e:expr) => UNUSED; ($($t:tt)*) => INHERENT }
         macro_rules! pass { ($x:ty) => { m!($x); } } pass!(u8);",
        "macro_rules! m { ($(a)* a b) => INHERENT; ($($t:tt)*) => UNUSED } m!(a a b);",
        "macro_rules! m { (/** Docs. */ a) => INHERENT; ($($t:tt)*) => UNUSED } m!(a);",
    ] {
        calls_the_inherent_method(code, "");
    }
}

#[test]
fn a_call_stays_unless_its_definition_is_sure() {
    let other = "#[macro_export] macro_rules! real { () => INHERENT }
        #[macro_export(local_inner_macros)] macro_rules! through { () => { real!(); } }";
    for code in [
        "macro_rules! m { () => UNUSED } #[macro_use] mod a { macro_rules! m { () => INHERENT } } m!();",
        "macro_rules! m { () => INHERENT }
         mod a { use crate::S; #[cfg(target_os = \"none\")] macro_rules! m { () => UNUSED } m!(); }",
        "mod a { macro_rules! m { () => UNUSED } } use other::real as m; m!();",
        "use other::real as first; use first as m; m!();",
        "macro_rules! real { () => UNUSED } other::through!();",
        "macro_rules! m { () => UNUSED }
         macro_rules! both { () => { macro_rules! m { () => INHERENT } m!(); } } both!();",
        "mod a { macro_rules! m { () => UNUSED } }
         macro_rules! make { ($name:ident $s:stmt) => { macro_rules! $name { () => INHERENT } } }
         make!(m 1); m!();",
    ] {
        calls_the_inherent_method(code, other);
    }
}

#[test]
fn a_word_among_the_arguments_of_stds_macros_names_no_method() {
    let main = r#"fn main() {
        let dropped = my_lib::S.kept();
        assert_eq!(dropped, my_lib::S::named(&my_lib::S));
        std::print!("{} {dropped}", { use my_lib::inner::N; dropped + N + my_lib::S.inside() });
    }"#;
    let library = "pub struct S; pub mod inner { pub const N: u8 = 2; }
        impl S {
            pub fn kept(&self) -> u8 { 1 } pub fn named(&self) -> u8 { 1 }
            pub fn inside(&self) -> u8 { 4 } pub fn dropped(&self) {}
        }";
    assert!(!same_output(&[(MAIN, main), (LIB, library)], "7 1").contains("fn dropped"));
}

#[test]
fn it_does_where_the_program_has_its_own_macro_of_that_name() {
    let library = "pub struct S; impl S { pub fn f(&self) -> u8 { 1 } }
        pub trait T { fn f(&self) -> u8 { 0 } } impl T for S {}
        #[macro_export] macro_rules! call { ($m:ident) => { $crate::S.$m() } }";
    for own in ["macro_rules! format { ($m:ident) => { S.$m() } }", "use my_lib::call as format;"] {
        let main =
            format!("use my_lib::{{S, T}}; fn main() {{ {own} print!(\"{{}}\", format!(f)) }}");
        same_output(&[(MAIN, &main), (LIB, library)], "1");
    }
}

#[test]
fn docs_from_a_file_are_no_obstacle_inside_a_macro() {
    let library = r#"
        macro_rules! constant { ($(#[$m:meta])+ $name:ident $($file:literal)*) => {
            $(#[$m])+ $(#[doc = include_str!($file)])*
            #[cfg_attr(all(), doc = concat!("See: ", include_str!("three.md")), allow(unused))]
            pub const $name: u8 = 3;
        } }
        constant!(#[doc = include_str!("three.md")] THREE "three.md");"#;
    let main = "fn main() { print!(\"{}\", my_lib::THREE) }";
    same_output(&[(MAIN, main), (LIB, library), ("my-lib/src/three.md", "Three.")], "3");
}

#[test]
fn a_type_may_end_inside_a_joined_token() {
    let library = r#"
        pub struct Dropped<T>(pub T);
        pub fn kept() {}
        macro_rules! neg { (<$t:ty>) => {
            impl std::ops::Neg for $t { type Output = Self; fn neg(self) -> Self { self } } }; }
        neg!(<Dropped<u8>>);
        neg!(<Dropped<Vec<u8>>>);"#;
    drops(&[(MAIN, "fn main() { my_lib::kept() }"), (LIB, library)], "");
}

#[test]
fn a_fragment_is_one_unit_where_it_is_put() {
    let library = r#"
        pub trait Dropped { fn f(n: u8) -> bool; }
        pub fn kept() {}
        macro_rules! bits { ($t:ty, $object:ty, $test:expr, $low:expr) => { impl Dropped for $t {
            fn f(n: u8) -> bool {
                let _: Option<&$object> = None;
                match 0 { $low..=9 => (1 as $t << n) - 1 == <$t>::MAX, _ => $test < 3 }
            } } } }
        bits!(u8, dyn Send + Sync, 1 as u8, -1);"#;
    drops(&[(MAIN, "fn main() { my_lib::kept() }"), (LIB, library)], "");
}

#[test]
fn a_call_keeps_only_the_macros_of_its_name_that_it_can_mean() {
    let main = "use my_lib::*; fn main() { print!(\"{:?}\", [a::N, c::N, c::inner::N, D, E, F]) }";
    let library = r#"
        pub mod a { macro_rules! n { () => { 1 } } pub const N: u8 = n!(); }
        pub mod b { macro_rules! n { () => { dropped } } }
        macro_rules! n { () => { dropped } }
        macro_rules! outer { () => { n!() } }
        pub mod c {
            macro_rules! n { () => { 2 } }
            pub const N: u8 = outer!();
            macro_rules! n { () => { 3 } }
            pub mod inner { pub const N: u8 = outer!(); }
        }
        macro_rules! n { () => { 4 } }
        #[cfg(target_os = "none")] macro_rules! n { () => { 0 } }
        pub const D: u8 = n!();
        #[cfg_attr(all(), macro_use)] mod e { mod deeper { #![macro_use] macro_rules! n { () => { 5 } } } }
        pub const E: u8 = n!();
        macro_rules! define { () => { macro_rules! made { () => { n!() + 1 } } } }
        define!();
        pub const F: u8 = made!();
        macro_rules! n { () => { dropped } }"#;
    drops(&[(MAIN, main), (LIB, library)], "[1, 2, 3, 4, 5, 6]");
}

#[test]
fn a_macro_that_an_unexpanded_call_defines_may_mean_a_later_one() {
    let library = r#"
        macro_rules! n { () => { 1 } }
        macro_rules! define { ($s:stmt) => { macro_rules! late { () => { n!() } } } }
        define!(let a = 1);
        macro_rules! n { () => { 2 } }
        pub const N: u8 = late!();"#;
    same_output(&[(MAIN, "fn main() { print!(\"{}\", my_lib::N) }"), (LIB, library)], "2");
}
