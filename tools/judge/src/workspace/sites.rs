//! The facts about each judge, from `sites.toml`.

use super::RustVersion;
use anyhow::{Context, Result};
use bundler::Edition;
use cargo_metadata::semver::Version;
use itertools::Itertools;
use judge_core::limits::{Limits, MB};
use judge_core::settings::Settings;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::{fmt, fs, io, path::Path};

pub const FILE: &str = "sites.toml";
/// For a workspace that has no such file.
const BUILT_IN: &str = include_str!("../../shipped/sites.toml");

pub struct Sites(BTreeMap<String, Site>);

/// The default is for a problem with no site.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Site {
    #[serde(skip)]
    pub name: Option<String>,
    pub rust: Option<RustVersion>,
    pub os: Option<Os>,
    editions: Vec<Edition>,
    pub cfg: Vec<String>,
    flags: Option<Vec<String>>,
    pub source_limit_kib: Option<usize>,
    stack_mb: Option<NonZeroU32>,
    pub crates: BTreeMap<String, Listing>,
    /// What `new` adds to a problem's settings.
    pub settings: BTreeMap<String, serde_json::Value>,
    /// Each is a pattern for a problem's URL, and the name that it gives.
    pub urls: Vec<[String; 2]>,
    /// Hosts that stand for the one in those patterns.
    pub mirrors: Vec<String>,
}

/// The system that it compiles on, where that matters.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Os {
    Windows,
}

#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a full version, or a table with version, features and library"
)]
pub enum Listing {
    Version(Version),
    Table {
        version: Version,
        #[serde(default)]
        features: Vec<String>,
        library: Option<String>,
    },
}

/// A crate that a site provides.
#[derive(Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct SiteCrate {
    pub package: String,
    /// Its name in source.
    pub library: String,
    pub version: Version,
    pub features: Vec<String>,
}

impl Sites {
    pub fn read(workspace: &Path) -> Result<Self> {
        let path = workspace.join(FILE);
        let read = || match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::parse(BUILT_IN),
            text => Self::parse(&text?),
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let mut sites: BTreeMap<String, Site> = toml_edit::de::from_str(text)?;
        for (name, site) in &mut sites {
            site.name = Some(name.clone());
        }
        Ok(Self(sites))
    }

    pub fn all(&self) -> impl Iterator<Item = &Site> {
        self.0.values()
    }

    pub fn get(&self, name: &str) -> Result<&Site> {
        let known = || self.0.keys().join(", ");
        self.0
            .get(name)
            .with_context(|| format!("no site is named {name:?}: {FILE} has {}", known()))
    }
}

impl Site {
    /// For `rustc`, with a `--cfg` for each of the site's names.
    pub fn flags(&self) -> Vec<String> {
        [self.flags.clone().unwrap_or(vec!["-O".into()]), self.cfg_flags()].concat()
    }

    pub fn cfg_flags(&self) -> Vec<String> {
        self.cfg.iter().map(|name| format!("--cfg={name}")).collect()
    }

    /// For a solver's manifest: `own` if the site has it, or else its newest. No solver is written
    /// in 2015, so a site that has only that edition takes a solver in any.
    pub fn edition_for(&self, own: Edition) -> Edition {
        if self.editions.contains(&own) || self.has_only_2015() {
            return own;
        }
        self.editions.iter().copied().max().unwrap_or(own)
    }

    /// The edition in which it builds the file of a solver in the edition `own`.
    pub fn file_edition(&self, own: Edition) -> Edition {
        if self.has_only_2015() { Edition::E2015 } else { own }
    }

    fn has_only_2015(&self) -> bool {
        self.editions.iter().max() == Some(&Edition::E2015)
    }

    pub fn limits(&self, settings: &Settings) -> Limits {
        let mut limits = settings.limits();
        if let Some(cap) = self.stack_mb {
            limits.stack = limits.stack.min(Some(u64::from(cap.get()) * MB));
        }
        limits
    }

    pub fn offer(&self, package: &str) -> Option<SiteCrate> {
        let (version, features, library) = match self.crates.get(package)?.clone() {
            Listing::Version(version) => (version, Vec::new(), None),
            Listing::Table { version, features, library } => (version, features, library),
        };
        let library = library.unwrap_or_else(|| package.replace('-', "_"));
        Some(SiteCrate { package: package.into(), library, version, features })
    }

    pub fn offers(&self) -> impl Iterator<Item = SiteCrate> {
        self.crates.keys().filter_map(|package| self.offer(package))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name.as_deref().unwrap_or("the site"))
    }
}

impl SiteCrate {
    /// What gives the crate `dependent` this version, with these features.
    pub fn add_command(&self, dependent: &str) -> String {
        let command = format!("cargo add -p {dependent} {}@{}", self.package, self.version);
        if self.features.is_empty() {
            return command;
        }
        format!("{command} --features {}", self.features.join(","))
    }

    /// What to write under `[dependencies]`.
    pub fn manifest_line(&self) -> String {
        let key = toml_edit::Key::new(&self.package);
        let version = &self.version;
        let features = toml_edit::Array::from_iter(&self.features);
        format!("{key} = {{ version = \"={version}\", features = {features} }}")
    }
}

/// Users have this stored, so it must open for good.
#[test]
fn format_1_opens_whole() {
    let stored = "[mine]\neditions = ['2018']\ncfg = ['A']\nflags = ['-g']\nsource-limit-kib = 8\n\
                  settings = { compare = 'tokens' }\nurls = [['a.org/{n}', 'a-{n}']]\n\
                  crates.b = { version = '1.2.3', features = ['c'], library = 'd' }";
    let sites = Sites::parse(stored).unwrap();
    let site = sites.get("mine").unwrap();
    assert!(site.editions == [Edition::E2018] && site.os.is_none() && site.rust.is_none());
    assert_eq!(site.flags(), ["-g", "--cfg=A"]);
    assert_eq!(site.source_limit_kib, Some(8));
    assert_eq!(site.settings["compare"], "tokens");
    assert_eq!(site.urls, [["a.org/{n}", "a-{n}"]]);
    let offer = site.offer("b").unwrap();
    assert_eq!(offer.library, "d");
    assert_eq!(offer.add_command("x"), "cargo add -p x b@1.2.3 --features c");
}
