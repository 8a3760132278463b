//! Checkers, interactors, generators and brute forces in C++ and Python.

use crate::scratch::{Scratch, assert_rows, stdout};
use predicates::prelude::*;
use predicates::str::contains;

/// Doubles a number, but gets 7 wrong.
const DOUBLE: &str = "fn main() {
    let n: i64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    println!(\"{}\", if n == 7 { 0 } else { 2 * n }) }";

fn doubling(keys: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("boj-1", keys, DOUBLE);
    scratch.case("right.out", "3\n", "6\n");
    scratch.case("wrong.out", "7\n", "14\n");
    scratch
}

#[test]
#[ignore = "needs a C++ compiler; .ci/run runs it"]
fn a_cpp_checker_finds_its_header_in_include_or_beside_it() {
    let file = format!("{}.cpp", "long-name".repeat(10));
    let scratch = doubling(&format!("checker = '{file}'"));
    let checker = r#"#include "rules.h"
        #include <cstdio>
        long number(char *path) { long n = -1; fscanf(fopen(path, "r"), "%ld", &n); return n; }
        int main(int, char **paths) {
            if (number(paths[2]) == number(paths[3])) return 0;
            fputs(COMPLAINT, stderr);
            return 1;
        }"#;
    scratch.write(format!("boj-1/{file}"), checker);
    scratch
        .judge(&["test"])
        .code(1)
        .stderr(contains("rules.h").and(contains("all problems share")));
    for folder in ["include", "boj-1"] {
        scratch.write(format!("{folder}/rules.h"), format!("#define COMPLAINT \"from {folder}\""));
        let report = stdout(&scratch.judge(&["test"]).code(1));
        assert_rows(&report, &[("right", "AC", ""), ("wrong", "WA", &format!("from {folder}"))]);
    }
}

#[test]
#[ignore = "needs a C++ compiler; .ci/run runs it"]
fn it_is_built_again_when_a_header_behind_a_system_header_changes() {
    let scratch = doubling("checker = 'check.cpp'");
    scratch.write("boj-1/check.cpp", "#include \"outer.h\"\nint main() { return CODE; }");
    scratch.write("include/outer.h", "#pragma GCC system_header\n#include \"inner.h\"");
    for code in [0, 1] {
        scratch.write("include/inner.h", format!("#define CODE {code}"));
        scratch.judge(&["test"]).code(code);
    }
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn a_python_interactor_rejects_and_its_exception_is_err() {
    let scratch = doubling("interactor = 'interact.py'");
    let interactor = "import sys\n\
                      n = int(open(sys.argv[1]).read())\n\
                      print(n, flush=True)\n\
                      sys.exit(0 if int(input()) / n == 2 else 1)\n";
    scratch.write("boj-1/interact.py", interactor);
    scratch.case("zero.out", "0\n", "");
    let rows = [("right", "AC", ""), ("wrong", "WA", ""), ("zero", "ERR", "ZeroDivisionError")];
    assert_rows(&stdout(&scratch.judge(&["test"]).code(1)), &rows);
}

#[test]
#[ignore = "needs Python and a C++ compiler; .ci/run runs it"]
fn a_python_generator_and_a_cpp_brute_force_find_a_counterexample() {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "", DOUBLE);
    scratch.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 10)\n");
    let brute_force = "#include <cstdio>\n\
                       int main() { long n; scanf(\"%ld\", &n); printf(\"%ld\", n + n); }";
    scratch.write("slow.cpp", brute_force);
    scratch.judge(&["stress", "1", "--generator", "gen.py", "--brute", "slow.cpp"]).code(1);
    assert_eq!(scratch.read("testdata/boj-1/stress-1.out"), "14");
}
