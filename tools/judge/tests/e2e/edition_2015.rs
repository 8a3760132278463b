//! The judges of the ICPC and the IOI call `rustc` with no edition, which means 2015.

use crate::libraries::{LIB, MAIN, OTHER, with_files};
use crate::scratch::{Scratch, exact_stdout, rustc};
use predicates::str::contains;

/// The solver and `my-lib` both have the reader too.
fn with_reader(files: &[(&str, &str)]) -> Scratch {
    let scratch = with_files(files);
    for manifest in ["boj-1/Cargo.toml", "my-lib/Cargo.toml"] {
        scratch.edit(manifest, "[dependencies]", "[dependencies]\nshared-io.workspace = true");
    }
    scratch
}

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
