//! A problem's `[package.metadata.judge]`.

use crate::limits::{Limits, MB};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_edit::{DocumentMut, Item};

pub const TIME_LIMITS_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_LIMITS_MB: RangeInclusive<u64> = 1..=1_048_576;

/// Each field is a key of the table, and a flag of `cargo judge new`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The problem's title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// Where its statement is
    #[arg(long, value_name = "TEXT")]
    pub url: Option<String>,
    /// The site, by its name in sites.toml, such as codeforces or atcoder
    #[arg(long, value_name = "TEXT")]
    pub site: Option<String>,
    /// The time limit for one case [default: the template's, the site's, or 2000]
    #[arg(long, value_name = "MS")]
    pub time_limit_ms: Option<u64>,
    /// The memory limit, which is the stack's too [default: the template's, the site's, or 256]
    #[arg(long, value_name = "MB")]
    pub memory_limit_mb: Option<u64>,
    /// Accept numbers within this absolute or relative error [default: exact comparison]
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true)]
    pub tolerance: Option<f64>,
    /// With tokens, any run of blanks or line ends is one separator
    #[arg(long, value_name = "NAME")]
    pub compare: Option<Compare>,
    /// Let Yes match YES
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub ignore_case: Option<bool>,
    /// The program that judges the output, by its path from the crate
    #[arg(long, value_name = "PROGRAM")]
    pub checker: Option<PathBuf>,
    /// The program that the solver talks to, by its path from the crate
    #[arg(long, value_name = "PROGRAM")]
    pub interactor: Option<PathBuf>,
    /// It needs an interactor, and until it has one it is not judged
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub interactive: Option<bool>,
    /// How the checker and the interactor are called
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<Protocol>,
    /// The program that makes inputs for `stress`, by its path from the crate
    #[arg(long, value_name = "PROGRAM")]
    pub generator: Option<PathBuf>,
    /// The program that answers them, by its path from the crate
    #[arg(long, value_name = "PROGRAM")]
    pub brute: Option<PathBuf>,
    /// Leave it out of `cargo test`, and of `test` and `bundle` unless it is named
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub unsolved: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    #[default]
    Lines,
    Tokens,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

impl Settings {
    pub fn read(manifest: &Path) -> Result<Self> {
        Self::of(&read_manifest(manifest)?)
            .with_context(|| format!("[package.metadata.judge] in {}", manifest.display()))
    }

    pub fn of(manifest: &DocumentMut) -> Result<Self> {
        let table = item_at(manifest, &["package", "metadata", "judge"]);
        let table = table.and_then(|item| item.clone().into_table().ok());
        let table = DocumentMut::from(table.context("the table is missing: add it")?);
        let settings: Self = toml_edit::de::from_document(table)?;
        settings.check()?;
        Ok(settings)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            TIME_LIMITS_MS.contains(&self.time_limit_ms()),
            "time-limit-ms must be in {TIME_LIMITS_MS:?}"
        );
        ensure!(
            MEMORY_LIMITS_MB.contains(&self.memory_limit_mb()),
            "memory-limit-mb must be in {MEMORY_LIMITS_MB:?}"
        );
        ensure!(
            self.tolerance.is_none_or(|tolerance| (0.0..1.0).contains(&tolerance)),
            "tolerance must be at least 0 and less than 1: for six correct digits, write 1e-6"
        );
        let has_both = self.checker.is_some() && self.interactor.is_some();
        ensure!(
            !(has_both && self.protocol == Some(Protocol::Kattis)),
            "under the kattis protocol the interactor is the checker too: remove `checker`"
        );
        Ok(())
    }

    pub fn time_limit_ms(&self) -> u64 {
        self.time_limit_ms.unwrap_or(2000)
    }

    pub fn memory_limit_mb(&self) -> u64 {
        self.memory_limit_mb.unwrap_or(256)
    }

    pub fn limits(&self) -> Limits {
        Limits::new(Duration::from_millis(self.time_limit_ms()), Some(self.memory_limit_mb() * MB))
    }

    /// Its cases are then only replayed, which shows little.
    pub fn lacks_interactor(&self) -> bool {
        self.interactive == Some(true) && self.interactor.is_none()
    }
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

    /// Users have these stored, so they must open for good. The first five are format 1.
    #[test]
    fn every_key_opens_whole() {
        let stored = "title = '극장'\nurl = 'u'\ntime-limit-ms = 500\nmemory-limit-mb = 8\n\
                      tolerance = 1e-6\nsite = 'kattis'\ncompare = 'tokens'\nignore-case = true\n\
                      checker = 'a.cpp'\ninteractor = 'b.py'\nprotocol = 'testlib'\n\
                      generator = 'c.py'\nbrute = 'd.rs'\nunsolved = true\ninteractive = true";
        let expected = Settings {
            title: Some("극장".into()),
            url: Some("u".into()),
            site: Some("kattis".into()),
            time_limit_ms: Some(500),
            memory_limit_mb: Some(8),
            tolerance: Some(1e-6),
            compare: Some(Compare::Tokens),
            ignore_case: Some(true),
            checker: Some("a.cpp".into()),
            interactor: Some("b.py".into()),
            interactive: Some(true),
            protocol: Some(Protocol::Testlib),
            generator: Some("c.py".into()),
            brute: Some("d.rs".into()),
            unsolved: Some(true),
        };
        assert_eq!(settings(stored).unwrap(), expected);
        assert_eq!(settings("tolerance = 0").unwrap().tolerance, Some(0.0));
    }

    #[test]
    fn a_bad_key_or_value_is_named() {
        for (table, cause) in [
            ("time_limit_ms = 5", "unknown field `time_limit_ms`"),
            ("time-limit-ms = 0", "time-limit-ms must be in 1..="),
            ("time-limit-ms = '1s'", "in `time-limit-ms`"),
            ("memory-limit-mb = -1", "in `memory-limit-mb`"),
            ("tolerance = nan", "tolerance must be"),
            ("tolerance = -0.1", "tolerance must be"),
            ("tolerance = 1", "for six correct digits, write 1e-6"),
            ("compare = 'words'", "`lines` or `tokens`"),
            ("ignore-case = 'yes'", "in `ignore-case`"),
        ] {
            let error = settings(table).unwrap_err().to_string();
            assert!(error.contains(cause), "{table}: {error}");
        }
    }
}
