//! One flag for each key of `[package.metadata.judge]`.

use clap::{Arg, ArgMatches, Command, Error};
use judge_core::settings::keys::{KEYS, Key, Kind};
use toml_edit::{InlineTable, Value};

pub struct SettingFlags {
    pub given: InlineTable,
}

impl SettingFlags {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.given.get(key)?.as_str()
    }
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(KEYS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut given = InlineTable::new();
        for key in KEYS {
            if let Some(value) = matches.get_one::<Value>(key.name) {
                given.insert(key.name, value.clone());
            }
        }
        Ok(Self { given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        self.given.extend(Self::from_arg_matches(matches)?.given);
        Ok(())
    }
}

fn flag(key: &'static Key) -> Arg {
    let flag = Arg::new(key.name).long(key.name).help(key.help);
    let flag = flag.value_parser(|text: &str| key.kind.parse(text));
    match key.kind {
        // A title may start with a dash.
        Kind::Text => flag.value_name("TEXT").allow_hyphen_values(key.name == "title"),
        Kind::Path => flag.value_name("PROGRAM"),
        Kind::Switch => flag
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        Kind::Whole(_, unit) => flag.value_name(unit),
        Kind::Tolerance => flag.value_name("ERROR").allow_hyphen_values(true),
        Kind::Choice(_) => {
            flag.value_name("NAME").help(format!("{} [{}]", key.help, key.kind.rule()))
        }
    }
}
