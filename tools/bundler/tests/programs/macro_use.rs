//! `#[macro_use] extern crate` brings a macro only where its conditions hold and nothing hides it.

use crate::fixture::{LIB, MAIN, OTHER, same_output};

/// Only the compiler decides these: the programs here are debug builds.
const ON: &str = "debug_assertions";
const OFF: &str = "not(debug_assertions)";

fn vec_of(length: usize) -> String {
    format!("#[macro_export] macro_rules! vec {{ ($($t:tt)*) => {{ [0; {length}] }} }}")
}

/// `head` starts the solver. std's `vec!` gives 1, the libraries' 2 and 3, and the solver's own 4.
fn means(head: &str, expected: usize) {
    let main = format!(
        "{head} mod inner {{ pub fn f() -> usize {{ vec![0].len() }} }}
        fn main() {{ print!(\"{{}} {{}}\", vec![0].len(), inner::f()) }}"
    );
    let files = [(MAIN, &*main), (LIB, &vec_of(2)), (OTHER, &vec_of(3))];
    same_output(&files, &format!("{expected} {expected}"));
}

#[test]
fn the_declarations_conditions_hold() {
    for (condition, expected) in [(ON, 2), (OFF, 1), ("not(test)", 2), ("true", 2)] {
        means(&format!("#[cfg({condition})] #[macro_use] extern crate my_lib;"), expected);
        means(&format!("#[cfg_attr({condition}, macro_use)] extern crate my_lib;"), expected);
    }
    means(&format!("#[cfg_attr({ON}, cfg_attr({OFF}, macro_use))] extern crate my_lib;"), 1);
    means(&format!("#[cfg_attr({ON}, allow(unused), macro_use(vec))] extern crate my_lib;"), 2);
    means(&format!("#[cfg_attr({ON}, cfg({OFF}))] #[macro_use] extern crate my_lib;"), 1);
}

#[test]
fn a_later_declaration_hides_an_earlier_one() {
    for (condition, expected) in [("all()", 3), (ON, 3), (OFF, 2)] {
        let later = format!("#[cfg({condition})] #[macro_use] extern crate other;");
        means(&format!("#[macro_use] extern crate my_lib; {later}"), expected);
    }
}

#[test]
fn the_solvers_own_macro_hides_it_only_where_that_is_compiled() {
    let declaration = "#[macro_use] extern crate my_lib;";
    let own = "macro_rules! vec { ($($t:tt)*) => { [0; 4] } }";
    for (condition, expected) in [(ON, 4), (OFF, 2)] {
        means(&format!("{declaration} #[cfg({condition})] {own}"), expected);
        means(
            &format!("{declaration} #[cfg({condition})] #[macro_use] mod m {{ {own} }}"),
            expected,
        );
    }
}

#[test]
fn a_call_above_the_solvers_own_macro_means_the_librarys() {
    let main = "#[macro_use] extern crate my_lib; fn above() -> usize { vec![0].len() }
        macro_rules! vec { ($($t:tt)*) => { [0; 4] } }
        fn main() { print!(\"{} {}\", above(), vec![0].len()) }";
    same_output(&[(MAIN, main), (LIB, &vec_of(2))], "2 4");
}

#[test]
fn the_librarys_conditions_hold() {
    let main = "#[macro_use] extern crate my_lib; fn main() { print!(\"{}\", vec![0].len()) }";
    for (condition, expected) in [(ON, "2"), (OFF, "1")] {
        let exported = format!("cfg_attr({condition}, macro_export)");
        for library in [
            format!("#[cfg({condition})] {}", vec_of(2)),
            vec_of(2).replace("macro_export", &exported),
        ] {
            same_output(&[(MAIN, main), (LIB, &library)], expected);
        }
    }
}
