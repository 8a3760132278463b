//! What is sure to go wrong on a judge is found, and no right program is refused.

use bundler::{Judge, Text, lint};
use std::path::Path;

fn found(source: &str) -> Vec<String> {
    let mut text = Text::default();
    text.copy(source, &Path::new("main.rs").into(), 1);
    let absent = &["winapi".into()];
    let judge = Judge { is_windows: true, cfg: &["ONLINE_JUDGE".into()], absent };
    lint(&text, &judge).into_iter().map(|obstacle| obstacle.cause).collect()
}

/// `body` is that of the closure.
fn found_in_solver(body: &str, items: &str) -> Vec<String> {
    let source = format!("fn main() {{ shared_io::run(|input, out| {{ {body} }}) }}\n{items}");
    syn::parse_file(&source).unwrap();
    found(&source)
}

#[test]
fn what_windows_lacks_is_found() {
    for source in [
        "use std::os::unix::io::FromRawFd;",
        "use std::{fs::File, os::{raw::c_int, fd::AsRawFd}};",
        "fn f() { if cfg!(unix) { return ::std::os::unix::process::parent_id(); } }",
        "use std::*; macro_rules! m { () => { use os::linux::fs::*; } } m!();",
        "#[cfg(unix)] fn a() {} #[cfg(ONLINE_JUDGE)] use std::os::unix;",
        "#[cfg(not(LOCAL))] use std::os::unix;",
        "fn f() { match 1 { #[cfg(debug_assertions)] 0 => 0, _ => std::os::unix::g() }; }",
        "extern \"C\" { fn mmap(a: usize) -> *mut u8; } fn f() { unsafe { mmap(0) }; }",
        "#[cfg(windows)] pub use winapi::three;",
    ] {
        assert_eq!(found(source).len(), 1, "{source}");
    }
}

#[test]
fn what_windows_may_not_compile_passes() {
    for source in [
        "#[cfg(unix)] #[inline] fn f<A, B>() { use std::os::unix; }",
        "#[cfg(not(windows))] use std::{fs, os::unix};",
        "fn f() { #[cfg(not(ONLINE_JUDGE))] let a = S {}.f(std::os::unix::g()); }",
        "fn f() { #[cfg(unix)] if a {} else { std::os::unix::g() } }",
        "struct S { #[cfg(unix)] a: Map<u8, std::os::fd::RawFd>, b: u8 }",
        "mod a { #![cfg(target_os = \"linux\")] use std::os::fd; }",
        "#[cfg(target_env = \"musl\")] use std::os::unix;",
        "cfg_select! { unix => { use std::os::unix; } _ => {} }",
        "use std::os::raw; use mine::os::unix; const S: &str = \"std::os::unix\"; // std::os::fd",
        "mod os { pub mod unix {} } use os::unix;",
        "macro_rules! never_called { () => { use std::os::unix; } }",
        "fn mmap() {} fn f() { mmap() }",
        "extern \"C\" { fn mmap(); fn abs(n: i32) -> i32; } fn f() { unsafe { abs(1) }; }",
        "#[cfg(target_os = \"none\")] use winapi::three; fn f(winapi: u8) {}",
    ] {
        assert_eq!(found(source), [""; 0], "{source}");
    }
}

#[test]
fn output_that_may_be_overtaken_or_dropped_is_found() {
    let write = "writeln!(out, \"1\")?;";
    for (body, items, line) in [
        (&*format!("{write} if n == 0 {{ println!(\"NO\") }}"), "", 1),
        (&format!("for _ in 0..t {{ if n == 0 {{ print!(\"NO\"); continue; }} {write} }}"), "", 1),
        (&format!("{write} stdout().flush()?; std::println!();"), "", 1),
        (&format!("out.flush()?; {write} println!();"), "", 1),
        (&format!("loop {{ {write} break; }} println!();"), "", 1),
        (&format!("{write} outer();"), "fn outer() { inner() } fn inner() { println!() }", 2),
        (&format!("{write} a.show();"), "impl A { fn show(&self) { println!() } }", 2),
        (&format!("let no = || println!(); {write} no();"), "", 1),
        (&format!("{write} no!();"), "macro_rules! no { () => { println!() } }", 1),
        ("macro_rules! put { () => { write!(out, \"1\") } } put!(); println!();", "", 1),
        ("go(3, out)", "fn go(n: u8, w: &mut W) { println!(); write!(w, \"\"); go(n, w) }", 2),
        ("go(out); println!();", "fn go(w: &mut W) { return write!(w, \"\"); }", 1),
        (&format!("{write} if n == 0 {{ std::process::exit(0) }}"), "", 1),
        (&format!("{write} stop();"), "fn stop() { exit(0) }", 2),
    ] {
        let found = found_in_solver(body, items);
        let is_named = found.len() == 1 && found[0].starts_with(&format!("main.rs:{line}: "));
        assert!(is_named, "{body}: {found:?}");
    }
    let named = "use shared_io::*; fn main() { run_with_stack(9, solve) }
                 fn solve(_: &mut Reader, o: &mut Output) { o.write_all(b\"1\"); println!() }";
    assert_eq!(found(named).len(), 1);
}

#[test]
fn output_that_keeps_its_order_passes() {
    let write = "writeln!(out, \"1\")?;";
    for (body, items) in [
        ("println!(); out.flush()?; println!(); exit(0)", ""),
        (&format!("{write} eprintln!(); process::exit(1);"), ""),
        (&format!("loop {{ {write} out.flush()?; println!(); }}"), ""),
        (&format!("{write} out.flush().unwrap(); std::process::exit(0)"), ""),
        (&format!("if n == 0 {{ println!(); exit(0) }} {write}"), ""),
        (&format!("if n == 0 {{ {write} }} else {{ println!() }}"), ""),
        (&format!("match n {{ 0 => {{ {write} }} _ => println!() }}"), ""),
        ("for a in b { if a { return writeln!(out); } } println!();", ""),
        (
            &format!("{write} if cfg!(debug_assertions) {{ println!() }} if DEBUG {{ print!() }}"),
            "",
        ),
        (&format!("{write} #[cfg(debug_assertions)] println!();"), ""),
        (write, "fn never_called() { println!() }"),
        (&format!("{write} println!();"), "macro_rules! println { () => { eprintln!() } }"),
        (&format!("{write} exit(0);"), "fn exit(door: u8) {}"),
        ("ask(out); println!();", "fn ask(w: &mut W) { write!(w, \"?\"); w.flush(); }"),
        ("solve(input, out)", "fn solve(input: &mut R, _: &mut W) { println!() }"),
        ("let mut out = String::new(); out.push('a'); println!(\"{out}\");", ""),
    ] {
        assert_eq!(found_in_solver(body, items), [""; 0], "{body}");
    }
    let around = "fn main() { println!(); shared_io::run(|_, out| writeln!(out)); println!() }";
    assert_eq!(found(around), [""; 0]);
}
