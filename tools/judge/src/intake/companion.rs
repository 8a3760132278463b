//! A problem as the Competitive Companion extension sends it.

use super::address::{Address, slug};
use super::{Intake, samples};
use crate::workspace::Workspace;
use anyhow::Result;
use judge_core::settings::keys::{MEMORY_LIMITS_MB, TIME_LIMITS_MS};
use serde::Deserialize;
use std::{ops::RangeInclusive, path::PathBuf};
use toml_edit::InlineTable;

const LONGEST_TITLE: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    name: String,
    url: String,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<samples::Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
    pattern: Option<String>,
}

pub struct Arrival {
    pub name: String,
    pub title: String,
    pub folder: PathBuf,
    pub is_new: bool,
    pub samples_added: usize,
    pub is_interactive: bool,
    /// The files that it uses in place of stdin and stdout.
    pub files: Vec<String>,
}

impl Request {
    pub fn take_in(self, workspace: &Workspace) -> Result<Arrival> {
        let mut intake = Intake::begin(workspace)?;
        let title: String = self.name.chars().take(LONGEST_TITLE).collect();
        let address = Address::of(&self.url, Some(&title), &intake.sites).unwrap_or_else(|| {
            Address { name: slug(&title), identity: self.url.clone(), ..Address::default() }
        });
        let known = intake.find(&address, Some(&title));
        let is_new = known.is_none();
        let (name, folder) = match known {
            Some(problem) => (problem.name().to_owned(), problem.folder().into()),
            None => {
                let mut keys = InlineTable::from_iter([("title", &title), ("url", &self.url)]);
                keys.extend(address.site.as_ref().map(|site| ("site", site)));
                keys.extend(
                    within(self.time_limit, TIME_LIMITS_MS).map(|it| ("time-limit-ms", it)),
                );
                keys.extend(
                    within(self.memory_limit, MEMORY_LIMITS_MB).map(|it| ("memory-limit-mb", it)),
                );
                let name = intake.claim_like(&address.name)?;
                (name.clone(), intake.create(&name, &keys)?)
            }
        };
        let samples_added = samples::add(&workspace.cases(&name), &self.tests)?;
        let streams = [self.input, self.output].into_iter().flatten();
        let files = streams.filter(|stream| !stream.r#type.starts_with("std"));
        let files =
            files.map(|file| file.file_name.or(file.pattern).unwrap_or(file.r#type)).collect();
        let is_interactive = self.interactive.unwrap_or(false);
        Ok(Arrival { name, title, folder, is_new, samples_added, is_interactive, files })
    }
}

/// Some pages give no limit, which arrives as 0.
fn within(limit: Option<f64>, range: RangeInclusive<u64>) -> Option<i64> {
    Some((limit.filter(|&limit| limit > 0.0)?.ceil() as u64).min(*range.end()) as i64)
}
