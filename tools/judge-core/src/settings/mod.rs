//! A problem's `[package.metadata.judge]`.

pub mod keys;

use crate::limits::{Limits, MB};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use keys::KEYS;
use serde::Deserialize;
use serde_json::{Map, Value as Json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_edit::{DocumentMut, Item};

/// Each field is a row of `KEYS`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<String>,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    pub tolerance: Option<f64>,
    pub compare: Compare,
    pub ignore_case: bool,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub interactive: bool,
    pub protocol: Protocol,
    pub generator: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    pub unsolved: bool,
}

/// A table that may have mistakes in it.
pub struct CheckedSettings {
    /// With the default for each key that is at fault.
    pub valid: Settings,
    /// By key.
    pub faults: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    #[default]
    Lines,
    Tokens,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Settings {
    pub const DEFAULT: Self = Self {
        title: None,
        url: None,
        site: None,
        time_limit_ms: 2000,
        memory_limit_mb: 256,
        tolerance: None,
        compare: Compare::Lines,
        ignore_case: false,
        checker: None,
        interactor: None,
        interactive: false,
        protocol: Protocol::Testlib,
        generator: None,
        brute: None,
        unsolved: false,
    };

    pub fn read(manifest: &Path) -> Result<Self> {
        Self::of(&read_manifest(manifest)?).with_context(|| table_in(manifest))
    }

    pub fn of(manifest: &DocumentMut) -> Result<Self> {
        let table = item_at(manifest, &["package", "metadata", "judge"]);
        let table = table.and_then(|item| item.clone().into_value().ok()).map(keys::as_json);
        Ok(CheckedSettings::of(&table.unwrap_or_default()).if_all_valid()?.clone())
    }

    pub fn limits(&self) -> Limits {
        Limits {
            time: Duration::from_millis(self.time_limit_ms),
            memory: Some(self.memory_limit_mb * MB),
        }
    }

    /// Its cases are then only replayed, which shows little.
    pub fn lacks_interactor(&self) -> bool {
        self.interactive && self.interactor.is_none()
    }

    /// About a setting that works, but is seldom meant.
    pub fn warning(&self) -> Option<String> {
        let tolerance = self.tolerance.filter(|&tolerance| tolerance >= 1.0)?;
        Some(format!("a tolerance of {tolerance} passes nearly any number: was 1e-6 meant?"))
    }
}

impl CheckedSettings {
    pub fn of(table: &Json) -> Self {
        let Some(table) = table.as_object() else {
            let faults = BTreeMap::from([(String::new(), "there is no such table".into())]);
            return Self { valid: Settings::DEFAULT, faults };
        };
        let mut valid = Map::new();
        let mut faults = BTreeMap::new();
        for (name, value) in table {
            let fault = match KEYS.iter().find(|key| key.name == name) {
                Some(key) if key.kind.admits(value) => {
                    valid.insert(name.clone(), value.clone());
                    continue;
                }
                Some(key) => format!("{name} must be {}", key.kind.rule()),
                None => {
                    let names = KEYS.iter().map(|key| key.name).join(", ");
                    format!("unknown key {name:?}: the keys are {names}")
                }
            };
            faults.insert(name.clone(), fault);
        }
        let valid = Settings::deserialize(valid).expect("each key admits only its field's type");
        Self { valid, faults }
    }

    /// Fails if any key is at fault.
    pub fn if_all_valid(&self) -> Result<&Settings> {
        match self.faults.values().next() {
            Some(fault) => bail!("{fault}"),
            None => Ok(&self.valid),
        }
    }
}

/// How an error names the table.
pub fn table_in(manifest: &Path) -> String {
    format!("[package.metadata.judge] in {}", manifest.display())
}

pub fn read_manifest(path: &Path) -> Result<DocumentMut> {
    let read = || anyhow::Ok(std::fs::read_to_string(path)?.parse()?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// What these keys lead to, each within the one before.
pub fn item_at<'a>(manifest: &'a DocumentMut, keys: &[&str]) -> Option<&'a Item> {
    let mut item = manifest.as_item();
    for key in keys {
        item = item.get(key)?;
    }
    Some(item)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(table: &str) -> Result<Settings> {
        Settings::of(&format!("[package.metadata.judge]\n{table}").parse()?)
    }

    #[test]
    fn an_empty_table_gives_the_defaults() {
        let Settings { time_limit_ms, memory_limit_mb, tolerance, .. } = settings("").unwrap();
        assert_eq!((time_limit_ms, memory_limit_mb, tolerance), (2000, 256, None));
    }

    /// Users have this stored, so it must open for good.
    #[test]
    fn format_1_opens_whole() {
        let stored = "title = '극장'\nurl = 'u'\ntime-limit-ms = 500\nmemory-limit-mb = 8\n\
                      tolerance = 1e-6";
        let expected = Settings {
            title: Some("극장".into()),
            url: Some("u".into()),
            time_limit_ms: 500,
            memory_limit_mb: 8,
            tolerance: Some(1e-6),
            ..Settings::DEFAULT
        };
        assert_eq!(settings(stored).unwrap(), expected);
    }

    /// Users have these stored too.
    #[test]
    fn the_optional_keys_open_whole() {
        let stored = "site = 'kattis'\ncompare = 'tokens'\nignore-case = true\ntolerance = 1\n\
                      checker = 'a.cpp'\ninteractor = 'b.py'\nprotocol = 'kattis'\n\
                      generator = 'c.py'\nbrute = 'd.rs'\nunsolved = true\ninteractive = true";
        let expected = Settings {
            site: Some("kattis".into()),
            compare: Compare::Tokens,
            ignore_case: true,
            tolerance: Some(1.0),
            checker: Some("a.cpp".into()),
            interactor: Some("b.py".into()),
            protocol: Protocol::Kattis,
            generator: Some("c.py".into()),
            brute: Some("d.rs".into()),
            unsolved: true,
            interactive: true,
            ..Settings::DEFAULT
        };
        assert_eq!(settings(stored).unwrap(), expected);
    }

    #[test]
    fn a_bad_key_or_value_is_named() {
        for (table, cause) in [
            ("time_limit_ms = 5", "unknown key \"time_limit_ms\""),
            ("time-limit-ms = 0", "time-limit-ms must be a whole number"),
            ("time-limit-ms = '1s'", "time-limit-ms must be a whole number"),
            ("memory-limit-mb = -1", "memory-limit-mb must be a whole number"),
            ("tolerance = nan", "tolerance must be"),
            ("tolerance = -0.1", "tolerance must be"),
            ("compare = 'words'", r#"compare must be "lines" or "tokens""#),
            ("ignore-case = 'yes'", "ignore-case must be true or false"),
            ("title = 3", "title must be a string"),
        ] {
            assert!(settings(table).unwrap_err().to_string().contains(cause), "{table}");
        }
    }
}
