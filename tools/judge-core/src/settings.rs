//! A problem's `[package.metadata.judge]`.

use anyhow::{Context, Result, bail};
use std::{ops::RangeInclusive, path::Path};
use toml_edit::{DocumentMut, Item};

pub const TIME_LIMITS_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_LIMITS_MB: RangeInclusive<u64> = 1..=1_048_576;
pub const MB: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<String>,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    pub tolerance: Option<f64>,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        title: None,
        url: None,
        site: None,
        time_limit_ms: 2000,
        memory_limit_mb: 256,
        tolerance: None,
    };

    pub fn read(manifest: &Path) -> Result<Self> {
        Self::of(&read_manifest(manifest)?)
            .with_context(|| format!("[package.metadata.judge] in {}", manifest.display()))
    }

    fn of(manifest: &DocumentMut) -> Result<Self> {
        let keys = ["package", "metadata", "judge"];
        let table = keys.iter().try_fold(manifest.as_item(), |item, key| item.get(key));
        let table = table.and_then(Item::as_table_like).context("there is no such table")?;
        let mut settings = Self::DEFAULT;
        for (key, item) in table.iter() {
            let text = || item.as_str().with_context(|| format!("{key} must be a string"));
            let whole = |range: RangeInclusive<u64>| {
                let number = item.as_integer().and_then(|number| u64::try_from(number).ok());
                let number = number.filter(|number| range.contains(number));
                number.with_context(|| format!("{key} must be a whole number in {range:?}"))
            };
            match key {
                "title" => settings.title = Some(text()?.into()),
                "url" => settings.url = Some(text()?.into()),
                "site" => settings.site = Some(text()?.into()),
                "time-limit-ms" => settings.time_limit_ms = whole(TIME_LIMITS_MS)?,
                "memory-limit-mb" => settings.memory_limit_mb = whole(MEMORY_LIMITS_MB)?,
                "tolerance" => {
                    let number = item.as_float().or(item.as_integer().map(|whole| whole as f64));
                    settings.tolerance = Some(tolerance(number)?);
                }
                _ => bail!(
                    "unknown key {key:?}: the keys are title, url, site, time-limit-ms, \
                     memory-limit-mb and tolerance"
                ),
            }
        }
        Ok(settings)
    }
}

pub fn tolerance(number: Option<f64>) -> Result<f64> {
    let number = number.filter(|number| number.is_finite() && *number >= 0.0);
    number.context("tolerance must be a finite number that is not negative, such as 1e-6")
}

pub fn read_manifest(path: &Path) -> Result<DocumentMut> {
    let read = || anyhow::Ok(std::fs::read_to_string(path)?.parse()?);
    read().with_context(|| format!("cannot read {}", path.display()))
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
            site: None,
            time_limit_ms: 500,
            memory_limit_mb: 8,
            tolerance: Some(1e-6),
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
            ("title = 3", "title must be a string"),
        ] {
            assert!(settings(table).unwrap_err().to_string().contains(cause), "{table}");
        }
    }
}
