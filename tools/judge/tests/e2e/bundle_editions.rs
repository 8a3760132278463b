//! Libraries of one edition under a solver of another.

use crate::libraries::{LIB, MAIN, both_print, with_files};
use crate::scratch::{Scratch, stderr};

fn mixed(solver: &str, library: &str, code: &str) -> Scratch {
    let main = "fn main() { print!(\"{}\", my_lib::f()) }";
    let scratch = with_files(&[(MAIN, main), (LIB, code)]);
    for (path, edition) in [("boj-1/Cargo.toml", solver), ("my-lib/Cargo.toml", library)] {
        scratch.write(path, scratch.read(path).replace("2021", edition));
    }
    scratch
}

const BOXED: &str = "\npub fn f() -> usize {
    let bytes: Box<[u8]> = Box::new([1]);
    bytes.into_iter().map(|byte| size_of_val(&byte)).sum() }";

#[test]
fn what_is_trivial_is_mended() {
    let code = "fn gen() -> usize { 4 } static mut N: usize = 1; trait T {} type Bare = Box<T>;
        pub fn f() -> usize {
            let _: Option<Bare> = None;
            let of_array: usize = [1u8].into_iter().map(|byte| size_of_val(&byte)).sum();
            gen() + of_array + unsafe { *&N } }";
    both_print(&mixed("2024", "2018", code), "2024", &(5 + size_of::<&u8>()).to_string());
    both_print(&mixed("2024", "2021", BOXED), "2024", &size_of::<&u8>().to_string());
}

#[test]
fn what_is_not_is_named_by_file_and_line() {
    let warned = stderr(&mixed("2021", "2024", BOXED).judge(&["bundle"]).success());
    assert!(warned.contains("warning: my-lib/src/lib.rs:4: my_lib is of edition 2024"), "{warned}");
}

#[test]
fn code_that_is_dropped_or_means_the_same_is_not_mentioned() {
    let code = BOXED.replace("fn f", "fn unused") + "pub fn f() -> u8 { 1 }";
    let in_unsafe_fn =
        "unsafe fn g(p: *const u8) -> u8 { *p } pub fn f() -> u8 { unsafe { g(&1) } }";
    both_print(&mixed("2024", "2021", in_unsafe_fn), "2024", "1");
    both_print(&mixed("2021", "2024", &code), "2021", "1");
    both_print(
        &mixed("2018", "2021", "pub fn f() -> u8 { 1u32.try_into().unwrap() }"),
        "2018",
        "1",
    );
}

#[test]
fn an_older_librarys_impl_trait_captures_no_more_than_it_did() {
    let code = "fn indices(v: &Vec<u8>) -> impl Iterator<Item = usize> { 0..v.len() }
        pub fn f() -> usize { let mut v = vec![1]; for _ in indices(&v) { v.push(1) } v.len() }";
    both_print(&mixed("2024", "2021", code), "2024", "2");
}

#[test]
fn a_guard_that_an_older_file_holds_through_else_is_named() {
    let code = "pub fn f() -> u8 {
        let cell = std::cell::RefCell::new(vec![1]);
        let plain = if let Some(n) = [2].iter().next() { *n } else { 0 };
        let held = if let Some(n) = cell.borrow().get(1) { *n } else { cell.borrow_mut()[0] };
        plain + held }";
    let warned = stderr(&mixed("2021", "2024", code).judge(&["bundle"]).success());
    assert!(warned.contains("lib.rs:4: my_lib is of edition 2024"), "{warned}");
    assert_eq!(warned.matches("warning").count(), 1, "{warned}");
}

#[test]
#[ignore = "compiles the reader several times; .ci/run runs it"]
fn the_reader_serves_a_solver_of_edition_2018() {
    let scratch = mixed("2018", "2018", "");
    let main = r#"fn main() {
        let mut input = shared_io::Reader::new("1\u{A0}2.5 a b\nc d\n".as_bytes());
        let (n, [x], word): (u8, [f64; 1], String) = input.read().unwrap();
        let refusal = input.int("m", 0..9).unwrap_err();
        print!("{} {} {} {} {}", n, x, word, input.line("s").unwrap(), refusal);
    }"#;
    scratch.write(MAIN, main);
    let manifest = scratch.read("boj-1/Cargo.toml") + "shared-io.workspace = true";
    scratch.write("boj-1/Cargo.toml", manifest);
    both_print(&scratch, "2018", "1 2.5 a c d line 1: m must be in 0..9, found \"b\"");
}
