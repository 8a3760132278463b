//! The bundler's input: a solver, and the libraries that it depends on.

use crate::obstacle::Obstacle;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

/// An index into the list of crates.
pub type CrateId = usize;
pub const SOLVER: CrateId = 0;

pub type Features = BTreeSet<String>;

#[derive(Default)]
pub struct Crate {
    /// The name of its module in the file, which no other crate may have.
    pub name: String,
    /// Its `main.rs` or `lib.rs`. Messages and the line map name files by paths made from this.
    pub root: PathBuf,
    pub edition: Edition,
    /// Those that are on.
    pub features: Features,
    /// The names that the site is sure to set with `--cfg`.
    pub cfg: Vec<String>,
    /// By the names that this crate calls them.
    pub libraries: BTreeMap<String, CrateId>,
    /// The names of its dependencies that the compiler will be given, which stay out of the file.
    pub site_crates: BTreeSet<String>,
    /// It is from a registry or Git, and so not the user's to edit.
    pub is_foreign: bool,
    /// Lines of comment to put above it in the file, such as its licence.
    pub notice: String,
    /// Why it cannot be bundled. That is an error only if kept code names it.
    pub unsupported: Option<Obstacle>,
}

impl Crate {
    /// On this platform.
    pub(crate) fn has_dependency(&self, name: &str) -> bool {
        self.libraries.contains_key(name) || self.site_crates.contains(name)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Edition {
    #[default]
    #[serde(rename = "2015")]
    E2015,
    #[serde(rename = "2018")]
    E2018,
    #[serde(rename = "2021")]
    E2021,
    #[serde(rename = "2024")]
    E2024,
}

impl Edition {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::E2015 => "2015",
            Self::E2018 => "2018",
            Self::E2021 => "2021",
            Self::E2024 => "2024",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        [Self::E2015, Self::E2018, Self::E2021, Self::E2024]
            .into_iter()
            .find(|it| it.as_str() == text)
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
