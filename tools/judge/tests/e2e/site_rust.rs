//! A site's `rust`, with scripts that stand in for rustup and for that compiler.

use crate::scratch::{Scratch, judge_program};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use std::env;

/// The solver prints whether the stand-in built it.
fn on_site_with(rust: &str, toolchains: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("boj-1", "site = 'mine'", "fn main() { print!(\"{}\", cfg!(stand_in)) }");
    scratch.write("sites.toml", format!("[mine]\n{rust}"));
    let rustup = format!(
        "#!/bin/sh\ncase \"$*\" in\n'toolchain list') printf '{toolchains}';;\n\
         'which --toolchain 1.80.1-host rustc') echo '{}';;\n*) exit 1;;\nesac",
        scratch.path("bin/old-rustc").display()
    );
    scratch.write("rustup", rustup);
    scratch.write("old-rustc", "#!/bin/sh\nexec rustc --cfg stand_in \"$@\"");
    std::fs::create_dir(scratch.path("bin")).unwrap();
    scratch.command("install").args(["rustup", "old-rustc", "bin"]).assert().success();
    scratch
}

fn judge(scratch: &Scratch, arguments: &[&str]) -> Assert {
    let path = format!("{}:{}", scratch.path("bin").display(), env::var("PATH").unwrap());
    scratch.command(judge_program()).env("PATH", path).args(arguments).assert()
}

#[test]
fn the_sites_compiler_is_used_unless_another_is_given() {
    let scratch = on_site_with("rust = '1.80'", "stable-host (default)\\n1.80.1-host\\n");
    scratch.case("a.out", "", "true");
    judge(&scratch, &["test"]).success().stderr(contains("note").not());
    judge(&scratch, &["run"]).success().stdout("true");
    let given = judge(&scratch, &["test", "--rustc=rustc"]);
    given.code(1).stdout(contains("actual:   false")).stderr(contains("note").not());
    scratch.write("boj-1/src/main.rs", "fn main() { broken }");
    judge(&scratch, &["test"]).code(1).stdout(contains("compile with Rust 1.80, as on mine"));
}

#[test]
fn without_it_a_newer_compiler_serves_and_says_so() {
    let advice = || contains("but mine has 1.80: `rustup toolchain install 1.80`\n");
    for (rust, is_advised) in [("rust = '1.80.0'", true), ("rust = '1.999'", false), ("", false)] {
        let scratch = on_site_with(rust, "1.8-host\\n1.800-host\\n");
        scratch.case("a.out", "", "false");
        for command in ["test", "bundle"] {
            let run = judge(&scratch, &[command]).success();
            if is_advised {
                run.stderr(advice());
            } else {
                run.stderr(contains("note").not());
            }
        }
    }
}

#[test]
fn a_bad_version_is_named() {
    let scratch = on_site_with("rust = '1.89; ls'", "");
    judge(&scratch, &["bundle"]).code(1).stderr(contains("rust must be a version such as"));
}
