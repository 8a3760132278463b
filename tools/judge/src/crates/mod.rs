//! Lists a solver's crates for the bundler, with the features that Cargo gives them.

mod features;
mod licence;
mod packages;
pub mod provenance;

use crate::cargo;
use crate::workspace::sites::{Site, SiteCrate};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result, bail};
use bundler::{Crate, CrateId, Edition, Obstacle, SOLVER};
use cargo_metadata::{Dependency, Package, Target};
use judge_core::files::shown;
use provenance::Provenance;

/// The solver, and then every library that it depends on, with where each comes from.
pub fn find(problem: Problem, site: &Site) -> Result<(Vec<Crate>, Vec<Provenance>)> {
    let package = problem.package;
    if let Some(library) = package.targets.iter().find(|target| is_library(target)) {
        let place = format!("{}:1", shown(library.src_path.as_std_path()));
        let remedy = "make it a module, or a crate of its own";
        bail!(Obstacle::new(&place, "a solver's own library is not bundled", remedy));
    }
    let is_solver = |target: &&Target| target.is_bin() && target.name == problem.name();
    let Some(binary) = package.targets.iter().find(is_solver) else {
        let cause = "a problem needs a binary with the crate's name";
        let remedy = if package.targets.iter().any(|it| it.src_path.ends_with("src/main.rs")) {
            format!("write `name = \"{}\"` under `[[bin]]`", problem.name())
        } else {
            "add src/main.rs".into()
        };
        bail!(Obstacle::new(&manifest_of(package), cause, &remedy));
    };
    let mut finder = Finder { workspace: problem.workspace, site, found: Vec::new() };
    finder.add(package, binary)?;
    if let Some(obstacle) = &finder.found[SOLVER].input.unsupported {
        bail!(obstacle.clone());
    }
    check_edition(package, finder.found[SOLVER].input.edition, site)?;
    finder.visit(SOLVER, vec!["default".into()])?;
    for package in finder.found.iter().flat_map(|it| &it.package) {
        problem.workspace.check_unchanged(package)?;
    }
    Ok(finder.found.into_iter().map(|it| (it.input, it.provenance)).unzip())
}

struct Finder<'a> {
    workspace: &'a Workspace,
    site: &'a Site,
    /// By `CrateId`.
    found: Vec<Found>,
}

struct Found {
    /// What the bundler is given.
    input: Crate,
    /// `None` where Cargo has none.
    package: Option<Package>,
    provenance: Provenance,
}

impl Finder<'_> {
    /// Turns the features `wanted` on, and follows the dependencies that this brings or changes.
    fn visit(&mut self, id: CrateId, wanted: Vec<String>) -> Result<()> {
        let Some(package) = self.found[id].package.clone() else { return Ok(()) };
        features::turn_on(&mut self.found[id].input.features, &package, wanted);
        for (dependency, wanted) in features::dependencies(&package, &self.found[id].input.features)
        {
            let offer = self.site.offer(&dependency.name).filter(|_| {
                dependency.path.is_none()
                    && !packages::is_patched(self.workspace, &package, dependency)
            });
            if let Some(offer) = &offer
                && is_satisfied_by(dependency, offer)
            {
                self.found[id].input.site_crates.insert(offer.library.clone());
                self.found[id].provenance.site_crates.push((offer.clone(), wanted));
                continue;
            }
            if !packages::is_for_this_machine(self.workspace, dependency)? {
                let name = self.name_in_source(&package, dependency);
                self.found[id].provenance.absent.push(name);
                continue;
            }
            let crates_before = self.found.len();
            let (name, library) = self.library(&package, dependency)?;
            self.found[id].input.libraries.insert(name, library);
            if package.source.is_none()
                && let Some(offer) = offer
            {
                let advice = provenance::site_copy(self.site, &offer, &package.name);
                self.found[library].provenance.site_copy = Some(advice);
            }
            let is_new = library >= crates_before;
            if is_new && package.source.is_some() {
                self.found[library].provenance.comes_with =
                    self.found[id].provenance.comes_with.or(Some(id));
            }
            if self.found[library].input.unsupported.is_none()
                && (is_new || self.lacks_any(library, &wanted))
            {
                self.visit(library, wanted)?;
            }
        }
        Ok(())
    }

    /// What `dependent` calls the dependency, and its crate, which is added if it is new.
    fn library(
        &mut self,
        dependent: &Package,
        dependency: &Dependency,
    ) -> Result<(String, CrateId)> {
        let key = features::key_of(dependency).replace('-', "_");
        let package = match packages::resolve(self.workspace, dependent, dependency) {
            Ok(package) => package,
            Err(error) => return Ok((key, self.add_missing(dependency, format!("{error:#}")))),
        };
        let Some(target) = package.targets.iter().find(|target| is_library(target)) else {
            let reason =
                format!("{}: this dependency has no library: remove it", manifest_of(&package));
            return Ok((key, self.add_missing(dependency, reason)));
        };
        let is_it = |known: &Found| known.package.as_ref().is_some_and(|it| it.id == package.id);
        let id = match self.found.iter().position(is_it) {
            Some(id) => id,
            None => self.add(&package, target)?,
        };
        let name = if dependency.rename.is_some() { key } else { target.name.replace('-', "_") };
        Ok((name, id))
    }

    /// For a dependency that is not built. Only a crate by path can be asked without a download.
    fn name_in_source(&self, dependent: &Package, dependency: &Dependency) -> String {
        if dependency.path.is_some()
            && dependency.rename.is_none()
            && let Ok(package) = packages::resolve(self.workspace, dependent, dependency)
            && let Some(library) = package.targets.iter().find(|target| is_library(target))
        {
            return library.name.replace('-', "_");
        }
        features::key_of(dependency).replace('-', "_")
    }

    fn add(&mut self, package: &Package, target: &Target) -> Result<CrateId> {
        let edition = Edition::parse(target.edition.as_str())
            .context("the bundler does not know this edition")?;
        let notice = licence::notice(package);
        let input = Crate {
            name: self.unused_name(&target.name.replace('-', "_")),
            root: shown(target.src_path.as_std_path()).into(),
            edition,
            cfg: self.site.cfg.clone(),
            is_foreign: package.source.is_some(),
            notice: notice.comment,
            unsupported: obstacle(package, target, edition),
            ..Crate::default()
        };
        let provenance = Provenance {
            name: package.name.to_string(),
            is_foreign: package.source.is_some(),
            folder: package.manifest_path.with_file_name("").into(),
            warning: notice.warning,
            ..Provenance::default()
        };
        self.found.push(Found { input, package: Some(package.clone()), provenance });
        Ok(self.found.len() - 1)
    }

    fn add_missing(&mut self, dependency: &Dependency, reason: String) -> CrateId {
        let name = self.unused_name(&features::key_of(dependency).replace('-', "_"));
        let unsupported = Some(Obstacle::Unreadable(reason));
        self.found.push(Found {
            input: Crate { name, unsupported, ..Crate::default() },
            package: None,
            provenance: Provenance { name: dependency.name.clone(), ..Provenance::default() },
        });
        self.found.len() - 1
    }

    /// Two versions of one crate each need a module.
    fn unused_name(&self, wanted: &str) -> String {
        let is_taken = self.found.iter().skip(SOLVER + 1).any(|it| it.input.name == wanted);
        if is_taken { format!("{wanted}_{}", self.found.len()) } else { wanted.into() }
    }

    fn lacks_any(&self, id: CrateId, wanted: &[String]) -> bool {
        let Some(package) = &self.found[id].package else { return false };
        let is_lacking = |feature: &String| {
            package.features.contains_key(feature)
                && !self.found[id].input.features.contains(feature)
        };
        wanted.iter().any(is_lacking)
    }
}

/// In another edition the same text may mean something else.
fn check_edition(package: &Package, own: Edition, site: &Site) -> Result<()> {
    let wanted = site.edition_for(own);
    if wanted == own {
        return Ok(());
    }
    let manifest = std::fs::read_to_string(&package.manifest_path)?;
    let lines_before = manifest.lines().position(|line| line.trim().starts_with("edition"));
    bail!(Obstacle::new(
        &format!("{}:{}", manifest_of(package), lines_before.unwrap_or(0) + 1),
        &format!("{site} has no edition {own}"),
        &format!("write `edition = \"{wanted}\"`, and remove any older `rust-version`"),
    ))
}

fn manifest_of(package: &Package) -> String {
    shown(package.manifest_path.as_std_path())
}

/// Whether the site's own copy will do for `dependency`.
fn is_satisfied_by(dependency: &Dependency, offer: &SiteCrate) -> bool {
    let is_git = cargo::is_git(dependency.source.as_ref());
    let rename = dependency.rename.as_ref().map(|name| name.replace('-', "_"));
    !is_git
        && rename.is_none_or(|name| name == offer.library)
        && dependency.req.matches(&offer.version)
}

/// Why one file cannot stand for this crate.
fn obstacle(package: &Package, target: &Target, edition: Edition) -> Option<Obstacle> {
    let (place, cause, remedy) = if target.is_proc_macro() {
        (manifest_of(package), "a site runs no proc macro", "use `macro_rules!` or functions")
    } else if let Some(script) = package.targets.iter().find(|target| target.is_custom_build()) {
        let place = format!("{}:1", shown(script.src_path.as_std_path()));
        (place, "a site runs no build script", "put what it makes in the source, and delete it")
    } else if edition == Edition::E2015 {
        (
            manifest_of(package),
            "paths mean something else in edition 2015",
            "use 2018, 2021 or 2024",
        )
    } else {
        return None;
    };
    Some(Obstacle::new(&place, cause, remedy))
}

fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_proc_macro()
}
