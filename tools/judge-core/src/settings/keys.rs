//! The one list of settings. It checks a manifest, and gives `cargo judge new` its flags.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value as Json;
use std::ops::RangeInclusive;
use toml_edit::Value;

pub const TIME_LIMITS_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_LIMITS_MB: RangeInclusive<u64> = 1..=1_048_576;

pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub help: &'static str,
}

pub enum Kind {
    Text,
    Path,
    Switch,
    /// With the name of its unit.
    Whole(RangeInclusive<u64>, &'static str),
    Tolerance,
    Choice(&'static [&'static str]),
}

pub const KEYS: &[Key] = &[
    Key { name: "title", kind: Kind::Text, help: "The problem's title" },
    Key { name: "url", kind: Kind::Text, help: "Where its statement is" },
    Key {
        name: "site",
        kind: Kind::Text,
        help: "The judge, by its name in sites.toml: boj, codeforces, atcoder, kattis or library-checker",
    },
    Key {
        name: "time-limit-ms",
        kind: Kind::Whole(TIME_LIMITS_MS, "MS"),
        help: "The time limit for one case [default: the template's, the site's, or 2000]",
    },
    Key {
        name: "memory-limit-mb",
        kind: Kind::Whole(MEMORY_LIMITS_MB, "MB"),
        help: "The memory limit, which is the stack's too [default: the template's, or 256]",
    },
    Key {
        name: "tolerance",
        kind: Kind::Tolerance,
        help: "Accept numbers within this absolute or relative error [default: exact comparison]",
    },
    Key {
        name: "compare",
        kind: Kind::Choice(&["lines", "tokens"]),
        help: "With tokens, any run of blanks or line ends is one separator",
    },
    Key { name: "ignore-case", kind: Kind::Switch, help: "Let Yes match YES" },
    Key {
        name: "checker",
        kind: Kind::Path,
        help: "The program that judges the output, by its path from the crate",
    },
    Key {
        name: "interactor",
        kind: Kind::Path,
        help: "The program that the solver talks to, by its path from the crate",
    },
    Key {
        name: "interactive",
        kind: Kind::Switch,
        help: "It needs an interactor, and until it has one each verdict says so",
    },
    Key {
        name: "protocol",
        kind: Kind::Choice(&["testlib", "kattis"]),
        help: "How the checker and the interactor are called",
    },
    Key {
        name: "generator",
        kind: Kind::Path,
        help: "The program that makes inputs for `stress`, by its path from the crate",
    },
    Key {
        name: "brute",
        kind: Kind::Path,
        help: "The program that answers them, by its path from the crate",
    },
    Key {
        name: "unsolved",
        kind: Kind::Switch,
        help: "Leave it out of `cargo test`, and of `test` and `bundle` unless it is named",
    },
];

impl Kind {
    pub fn admits(&self, value: &Json) -> bool {
        match self {
            Self::Text | Self::Path => value.is_string(),
            Self::Switch => value.is_boolean(),
            Self::Whole(range, _) => value.as_u64().is_some_and(|number| range.contains(&number)),
            // JSON has no infinity and no NaN.
            Self::Tolerance => value.as_f64().is_some_and(|number| number >= 0.0),
            Self::Choice(choices) => value.as_str().is_some_and(|text| choices.contains(&text)),
        }
    }

    /// What a value must be.
    pub fn rule(&self) -> String {
        match self {
            Self::Text => "a string".into(),
            Self::Path => "a path, as a string".into(),
            Self::Switch => "true or false".into(),
            Self::Whole(range, _) => format!("a whole number in {range:?}"),
            Self::Tolerance => "a finite number that is not negative, such as 1e-6".into(),
            Self::Choice(choices) => {
                choices.iter().map(|choice| format!("{choice:?}")).join(" or ")
            }
        }
    }

    /// The value that a flag's text stands for.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let value = match self {
            Self::Text | Self::Path | Self::Choice(_) => Some(text.into()),
            Self::Switch => text.parse::<bool>().ok().map(Value::from),
            Self::Whole(..) => text.parse::<i64>().ok().map(Value::from),
            Self::Tolerance => text.parse::<f64>().ok().map(Value::from),
        };
        value
            .filter(|value| self.admits(&as_json(value.clone())))
            .ok_or_else(|| format!("it must be {}", self.rule()))
    }
}

/// As `cargo metadata` gives it.
pub fn as_json(value: Value) -> Json {
    Json::deserialize(value.into_deserializer()).unwrap_or_default()
}
