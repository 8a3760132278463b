//! Which features and optional dependencies Cargo turns on in a package.

use bundler::Features;
use cargo_metadata::{Dependency, DependencyKind, Package};

/// Adds `wanted` and all that it leads to, with entries such as `dep:a`, `a/b` and `a?/b`.
pub fn turn_on(features: &mut Features, package: &Package, mut wanted: Vec<String>) {
    while let Some(name) = wanted.pop() {
        if name == "default" && !package.features.contains_key(&name) {
            continue;
        }
        if let Some((key, _)) = name.split_once('/').filter(|(key, _)| !key.ends_with('?')) {
            wanted.push(format!("dep:{key}"));
            let is_optional = package.dependencies.iter().any(|d| d.optional && key_of(d) == key);
            wanted.extend((is_optional && package.features.contains_key(key)).then(|| key.into()));
        }
        if features.insert(name.clone()) {
            wanted.extend(package.features.get(&name).into_iter().flatten().cloned());
        }
    }
}

/// The dependencies that are built, each with the features asked of it.
pub fn dependencies<'a>(
    package: &'a Package,
    features: &Features,
) -> Vec<(&'a Dependency, Vec<String>)> {
    let is_built = |dependency: &&Dependency| {
        dependency.kind == DependencyKind::Normal
            && (!dependency.optional || features.contains(&format!("dep:{}", key_of(dependency))))
    };
    let with_features = |dependency: &'a Dependency| {
        let passed_on = features.iter().filter_map(|entry| {
            let (key, feature) = entry.split_once('/')?;
            (key.trim_end_matches('?') == key_of(dependency)).then(|| feature.to_owned())
        });
        let default = dependency.uses_default_features.then(|| "default".to_owned());
        (dependency, dependency.features.iter().cloned().chain(default).chain(passed_on).collect())
    };
    package.dependencies.iter().filter(is_built).map(with_features).collect()
}

/// Its name in the manifest.
pub fn key_of(dependency: &Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}
