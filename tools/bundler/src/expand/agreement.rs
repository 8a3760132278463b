//! Holds the matcher to the compiler, on seeded rules and calls: no sure answer may be wrong,
//! and a rule that matches must bind what the compiler binds.

use super::rules::Piece;
use super::{Answer, Miss, matcher, rules, transcriber};
use fastrand::Rng;
use itertools::Itertools;
use std::collections::HashMap;
use std::process::Command;
use std::{env, fs};

/// Each kind of fragment, with arguments that are one, or nearly.
const FRAGMENTS: [(&str, &[&str]); 14] = [
    ("block", &["{}", "{ a; 1 }", "unsafe {}"]),
    (
        "expr",
        &[
            "a",
            "1",
            "-1",
            "_",
            "a + b",
            "a < b",
            "f(a)",
            "a.b",
            "(a, b)",
            "[1; 2]",
            "const { 1 }",
            "let a = 1",
            "|a| a",
            "|_, _: &_| a",
            "a as _",
            "f::<_>()",
            "a | _",
            "return _",
            "a.. _",
            "..",
            "a..",
            "a as u8",
            "return",
            "if a { 1 } else { 2 }",
            "S { a }",
            "&mut a",
            "<A>::b",
            "'l: loop {}",
            "async {}",
            "m!()",
            "#[a] 1",
            "a = 1",
            "a?",
            "gen",
        ],
    ),
    ("expr_2021", &["a", "_", "const { 1 }"]),
    ("ident", &["a", "b", "_", "fn", "r#a", "self", "true", "dyn"]),
    ("item", &["struct A;", "pub fn f() {}", "m!();", "m! {}", "#[a] use a::b;", "impl A {}"]),
    ("lifetime", &["'a", "'static", "'_"]),
    ("literal", &["1", "-1", "1.5", "\"a\"", "'a'", "true", "b'a'", "-a", "1u8"]),
    ("meta", &["a", "a::b", "a = 1", "a(b)", "a[b]", "unsafe(a)", "a = m!()"]),
    ("pat", &["a", "_", "a | b", "| a", "1..=2", "1..", "S(a)", "&a", "mut a", "a @ 1", "[a, ..]"]),
    ("pat_param", &["a", "a | b", "(a | b)", "-1", "S { a }"]),
    ("path", &["a", "a::b", "::a", "A<B>", "a::<B>", "Fn(A) -> B", "Self", "<A>::b", "A<B<C>>"]),
    ("stmt", &["let a = 1", "a", "struct A;", "a = 1", ";"]),
    (
        "ty",
        &[
            "u8",
            "a::B",
            "A<B>",
            "A<B<C>>",
            "&'a A",
            "&&A",
            "(A, B)",
            "()",
            "[A; 1]",
            "fn(A) -> B",
            "dyn A + B",
            "impl A",
            "A + B",
            "_",
            "!",
            "*const A",
            "<A as B>::C",
            "m!()",
            "Fn(A)",
            "?A",
            "'a + A",
            "for<'a> fn()",
        ],
    ),
    ("vis", &["", "pub", "pub(crate)", "pub(in a)", "pub (A)", "crate"]),
];
const TOKENS: [&str; 26] = [
    "a", "a", "b", ",", ",", ";", "=>", "=", ">", ">>", "<", ":", "::", "|", "+", "-", "!", "#",
    "1", "'a", "as", "struct", "r#a", "_", "&", "..",
];
/// With no space between, these join the `>` of a type.
const AFTER_GENERICS: [&str; 6] = [">", ">", ">>", "=", "=>", ":"];
const BRACKETS: [[&str; 2]; 3] = [["(", ")"], ["[", "]"], ["{", "}"]];

/// A rule, and a call that an outer macro makes with `$x` bound to `passed` as `passed_kind`.
#[derive(Debug)]
struct Experiment {
    rule: String,
    /// The rule's right-hand side, which shows each variable in brackets.
    body: String,
    call: String,
    passed_kind: &'static str,
    passed: &'static str,
}

enum Shape {
    Token(&'static str),
    Fragment(&'static str),
    /// A fragment whose argument ends in `>`.
    Generic(&'static str),
    Group([&'static str; 2], Vec<Shape>),
    Repetition {
        inner: Vec<Shape>,
        separator: &'static str,
        operator: &'static str,
    },
}

struct Generator {
    rng: Rng,
    variables: usize,
    passed_kind: &'static str,
    /// Without slips, long calls and many rounds match often enough to test what is bound.
    slips: bool,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn experiment(&mut self) -> Experiment {
        let (passed_kind, examples) = self.pick(&FRAGMENTS);
        self.passed_kind = passed_kind;
        self.slips = self.rng.usize(..3) > 0;
        let mut shapes = self.shapes(if self.slips { 2 } else { 0 });
        if !self.slips && self.rng.bool() {
            shapes = vec![Shape::Repetition { inner: shapes, separator: ",", operator: "*" }];
        }
        let passed = self.pick(examples);
        let rule = self.rule(&shapes);
        let body = rules::parse(&format!("{{ ({rule}) => {{}} }}"));
        let body = body.map(|rules| show_variables(&rules[0].matcher)).unwrap_or_default();
        Experiment { rule, body, call: self.call(&shapes), passed_kind, passed }
    }

    fn shapes(&mut self, depth: usize) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for _ in 0..self.rng.usize(1..=depth + 1) {
            if self.rng.usize(..8) == 0 {
                shapes.push(Shape::Generic(self.pick(&["ty", "path"])));
                shapes.push(Shape::Token(self.pick(&AFTER_GENERICS)));
            }
            shapes.push(self.shape(depth));
        }
        shapes
    }

    fn shape(&mut self, depth: usize) -> Shape {
        match self.rng.usize(..if depth == 0 { 7 } else { 10 }) {
            0..=2 => Shape::Token(self.pick(&TOKENS)),
            3 => Shape::Fragment(self.pick(&["tt", self.passed_kind])),
            4..=6 => Shape::Fragment(self.pick(&FRAGMENTS).0),
            7 => Shape::Group(self.pick(&BRACKETS), self.shapes(depth - 1)),
            _ => {
                let operator = self.pick(&["*", "+", "?"]);
                let separator =
                    if operator == "?" { "" } else { self.pick(&["", "", ",", ";", "a"]) };
                // An empty round would keep the compiler busy for ever.
                let mut inner = self.shapes(depth - 1);
                if inner
                    .iter()
                    .all(|it| matches!(it, Shape::Repetition { .. } | Shape::Fragment("vis")))
                {
                    inner.push(Shape::Token("a"));
                }
                Shape::Repetition { inner, separator, operator }
            }
        }
    }

    fn rule(&mut self, shapes: &[Shape]) -> String {
        let write = |shape: &Shape| match shape {
            Shape::Token(token) => token.to_string(),
            Shape::Fragment(kind) | Shape::Generic(kind) => {
                self.variables += 1;
                format!("$v{}:{kind}", self.variables)
            }
            Shape::Group([open, close], inner) => format!("{open}{}{close}", self.rule(inner)),
            Shape::Repetition { inner, separator, operator } => {
                format!("$({}) {separator} {operator}", self.rule(inner))
            }
        };
        shapes.iter().map(write).join(" ")
    }

    /// Arguments that fit the shapes, but for a slip now and then.
    fn call(&mut self, shapes: &[Shape]) -> String {
        let mut call = String::new();
        for shape in shapes {
            call += &match self.rng.usize(..24) {
                _ if !self.slips => self.argument(shape),
                0 => String::new(),
                1 => self.argument(&Shape::Fragment("tt")),
                2 => format!("{} {}", self.argument(shape), self.argument(&Shape::Fragment("tt"))),
                3 => format!("{} $x", self.argument(shape)),
                4 => format!("$x {}", self.argument(&Shape::Fragment("tt"))),
                _ => self.argument(shape),
            };
            // With no space, two marks may become one operator.
            if !call.ends_with(['>', '=', '&', ':']) || self.rng.bool() {
                call += " ";
            }
        }
        call
    }

    fn argument(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Token(token) => token.to_string(),
            Shape::Fragment(kind) => match FRAGMENTS.iter().find(|(name, _)| name == kind) {
                _ if self.rng.usize(..if *kind == self.passed_kind { 2 } else { 8 }) == 0 => {
                    "$x".into()
                }
                Some((_, examples)) if !self.slips || self.rng.usize(..4) > 0 => {
                    self.pick(examples).into()
                }
                _ if self.rng.bool() => self.pick(&TOKENS).into(),
                _ => {
                    let (_, examples) = self.pick(&FRAGMENTS);
                    self.pick(examples).into()
                }
            },
            Shape::Generic(_) => self.pick(&["A<B>", "A<B<C>>", "A<B<C<D>>>", "a::<B>"]).into(),
            Shape::Group([open, close], inner) => format!("{open}{}{close}", self.call(inner)),
            Shape::Repetition { inner, separator, .. } => {
                (0..self.rng.usize(..4)).map(|_| self.call(inner)).join(&format!(" {separator} "))
            }
        }
    }
}

fn show_variables(pieces: &[Piece]) -> String {
    let mut body = String::new();
    for piece in pieces {
        match piece {
            Piece::Variable { name, .. } => body += &format!("[${name}]"),
            Piece::Group(_, inner) => body += &show_variables(inner),
            Piece::Repetition(repetition) if !rules::variables(&repetition.pieces).is_empty() => {
                body += &format!("{{ $(({}))* }}", show_variables(&repetition.pieces));
            }
            Piece::Repetition(_) | Piece::Token(_) => {}
        }
    }
    body
}

/// The compiler and `proc_macro2` space their tokens differently.
fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Experiment {
    fn outer_rules(&self, body: &str) -> String {
        format!("{{ ($x:{} , end) => {{ {body} }} }}", self.passed_kind)
    }

    fn outer_arguments(&self) -> String {
        format!("{} , end", self.passed)
    }

    /// One line, on which the compiler reports the rule that it takes.
    fn source(&self, number: usize) -> String {
        let Self { rule, body, call, .. } = self;
        let outer = self.outer_rules(&format!("inner{number}! {{ {call} }}"));
        format!(
            "macro_rules! inner{number} {{ ({rule}) => {{ \
             compile_error!(concat!(\"matches\", stringify!({body}), \"~\")); }}; \
             ($($t:tt)*) => {{ compile_error!(\"cannot~\"); }} }} \
             macro_rules! outer{number} {outer} outer{number}!({});\n",
            self.outer_arguments()
        )
    }

    /// What the body comes to.
    fn our_answer(&self) -> Answer<String> {
        let outer = rules::parse(&self.outer_rules(&self.call)).ok_or(Miss::Unsure)?;
        let passed = matcher::bind(&outer[0].matcher, self.outer_arguments().parse().unwrap());
        let passed = passed.map_err(|_| Miss::Unsure)?;
        // A call as it stands in a file still has its marks joined.
        let call = if self.call.contains("$x") {
            transcriber::transcribe(&outer[0].transcriber, &passed, "own").unwrap()
        } else {
            self.call.parse().unwrap()
        };
        let inner = format!("{{ ({}) => {{ {} }} }}", self.rule, self.body);
        let inner = rules::parse(&inner).ok_or(Miss::Unsure)?;
        let bound = matcher::bind(&inner[0].matcher, call)?;
        let body = transcriber::transcribe(&inner[0].transcriber, &bound, "own").unwrap();
        Ok(without_spaces(&body.to_string()))
    }
}

/// `None` for a rule or a call that the compiler refuses.
fn compilers_answers(experiments: &[Experiment], edition: &str) -> Vec<Option<Answer<String>>> {
    let folder = tempfile::tempdir().unwrap();
    let source: String =
        experiments.iter().enumerate().map(|(number, it)| it.source(number)).collect();
    fs::write(folder.path().join("experiments.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--crate-type=lib", "--error-format=short", "-Awarnings", "--edition", edition]);
    let stderr = rustc.arg("experiments.rs").current_dir(&folder).output().unwrap().stderr;

    let stderr = String::from_utf8(stderr).unwrap();
    let mut errors: HashMap<usize, Vec<&str>> = HashMap::new();
    // A long message takes several lines.
    for error in stderr.split("experiments.rs:").skip(1) {
        let (number, _, message) = error.splitn(3, ':').collect_tuple().unwrap();
        errors.entry(number.parse().unwrap()).or_default().push(message.trim());
    }
    let answer = |line| {
        let [message] = errors.get(&line)?[..] else { return None };
        let (message, _) = message.split_once('~')?;
        match message.strip_prefix("error: matches") {
            Some(body) => Some(Ok(without_spaces(body))),
            None => (message == "error: cannot").then_some(Err(Miss::Cannot)),
        }
    };
    (1..=experiments.len()).map(answer).collect()
}

#[test]
fn no_sure_answer_differs_from_the_compilers() {
    // Set these to search further, as `.ci/run` does with the second.
    let seed = env::var("MATCHER_SEED").map_or(1, |seed| seed.parse().unwrap());
    let count = env::var("PROPTEST_CASES").map_or(300, |count| count.parse().unwrap());
    let mut generator =
        Generator { rng: Rng::with_seed(seed), variables: 0, passed_kind: "", slips: true };
    for edition in ["2018", "2021", "2024"] {
        let experiments = (0..count).map(|_| generator.experiment()).collect_vec();
        let mut wrong = String::new();
        let mut agreed = Vec::new();
        for (experiment, theirs) in experiments.iter().zip(compilers_answers(&experiments, edition))
        {
            match (experiment.our_answer(), theirs) {
                (Err(Miss::Unsure), _) | (_, None) => {}
                (ours, Some(theirs)) if ours == theirs => agreed.push(ours.is_ok()),
                (ours, theirs) => {
                    wrong += &format!("{ours:?}, not {theirs:?}, for {experiment:?}\n")
                }
            }
        }
        assert!(wrong.is_empty(), "in edition {edition}:\n{wrong}");
        // To be unsure of everything would pass too.
        let counts = agreed.into_iter().counts();
        assert!(counts[&true].min(counts[&false]) > count / 10, "{counts:?}");
    }
}
