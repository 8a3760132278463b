//! The judges of the ICPC and the IOI call `rustc` with no edition, which means 2015.

use crate::libraries::{LIB, MAIN, OTHER, both_print, with_reader};
use crate::scratch::{Scratch, exact_stdout, rustc, stderr};
use predicates::{prelude::*, str::contains};

#[test]
fn the_reader_and_the_bundlers_lines_compile_in_every_edition() {
    let main = r#"
        mod inner {
            use my_lib::double;
            use shared_io::{print, println, *};
            pub fn solve() {
                buffered(|| {
                    let (Usize1(index), letters): (Usize1, [char; 2]) = read();
                    print!("{} {} ", letters[index], spaced(&matrix::<f64>(1, 2)[0]));
                    println!("{} {} {} {}", double(), line(), has_more(), lines().count());
                });
                run_with_stack(1, |input, _| input.finish());
                exit(0)
            }
        }
        fn main() { inner::solve() }"#;
    let library =
        "use shared_io::read; use ::other::TWO; pub fn double() -> u8 { TWO * read::<u8>() }";
    let scratch = with_reader(&[(MAIN, main), (LIB, library), (OTHER, "pub const TWO: u8 = 2;")]);
    let source = exact_stdout(&scratch.judge(&["bundle", "--stdout"]).success());
    for edition in ["2015", "2018", "2021", "2024"] {
        let program = rustc(&source, &scratch.target(), &["--edition", edition, "-Dwarnings"]);
        let run = scratch.command(program).write_stdin("2 a b 1.5 2 21\nx y\n").assert();
        run.success().stdout("b 1.5 2 42 x y false 0\n");
    }
    scratch.case("a.out", "1 a b 1 2 3\nx\n", "a 1 2 6 x false 0");
    scratch.judge(&["test", "--edition=2015"]).success().stdout(contains("edition 2015, not 2021"));
}

fn on_domjudge(files: &[(&str, &str)]) -> Scratch {
    let scratch = with_reader(files);
    scratch.edit("boj-1/Cargo.toml", "judge]", "judge]\nsite = 'domjudge'");
    scratch
}

#[test]
fn a_new_solver_keeps_its_edition_and_its_file_is_built_in_2015() {
    let scratch = Scratch::with_template();
    scratch.judge(&["new", "icpc-a", "--site=domjudge", "--time-limit-ms=60000"]).success();
    assert!(scratch.read("icpc-a/Cargo.toml").contains("edition.workspace = true"));
    // Before 2021, an array's `into_iter` lends its items.
    let todo = r#"todo!("print the answer for {} values", values.len())"#;
    let size = "[0u8].into_iter().map(|it| std::mem::size_of_val(&it)).sum::<usize>()";
    scratch.edit("icpc-a/src/main.rs", todo, &format!(r#"println!("{{values:?}} {{}}", {size})"#));
    scratch.write("testdata/icpc-a/a.in", "1 5");
    scratch.write("testdata/icpc-a/a.out", format!("[5] {}", size_of::<&u8>()));
    let has_no_caveat = || contains("verdict   AC").and(contains("edition").not());
    scratch.judge(&["test", "icpc-a"]).success().stdout(has_no_caveat());
    scratch.judge(&["test", "icpc-a", "--edition=2015"]).success().stdout(has_no_caveat());
    let run = scratch.judge(&["test", "icpc-a", "--edition=2021"]).code(1);
    run.stdout(contains("in edition 2021, not 2015"));
}

#[test]
fn what_2015_lacks_is_an_error_at_the_users_line_with_a_hint() {
    let calls = "fn main() { my_lib::f(); }";
    for (main, library, place) in [
        ("fn main() {\n u8::try_from(1u16).unwrap(); }", "", "boj-1/src/main.rs:2"),
        (calls, "mod a { pub fn f() {} }\n\npub use a::f;", "my-lib/src/lib.rs:3"),
        ("fn main() { my_lib::m!() }", "\n#[macro_export] macro_rules! m { () => {} }", "lib.rs:2"),
    ] {
        let scratch = on_domjudge(&[(MAIN, main), (LIB, library)]);
        let said = stderr(&scratch.judge(&["bundle"]).code(1));
        assert!(said.contains(place), "{said}");
        assert!(said.contains("hint: domjudge builds in edition 2015"), "{said}");
        assert!(!scratch.path("boj-1/submission.rs").exists());
    }
}

#[test]
fn a_library_that_would_mean_something_else_is_told_an_edition_that_it_may_have() {
    let main = r#"fn main() { print!("{}", my_lib::f()) }"#;
    let library = "pub fn f() -> usize { [1u8].into_iter().map(|it| size_of_val(&it)).sum() }";
    let scratch = on_domjudge(&[(MAIN, main), (LIB, library)]);
    scratch.judge(&["bundle"]).code(1).stderr(contains(r#"set `edition = "2018"` for my_lib,"#));
    scratch.edit("my-lib/Cargo.toml", "2021", "2018");
    both_print(&scratch, &size_of::<&u8>().to_string());
}
