//! Which features and optional dependencies Cargo turns on in a package.

use bundler::Features;
use cargo_metadata::{Dependency, DependencyKind, Package};

/// Adds `wanted` and all that it leads to, with entries such as `dep:a`, `a/b` and `a?/b`.
pub fn turn_on(features: &mut Features, package: &Package, mut wanted: Vec<String>) {
    while let Some(name) = wanted.pop() {
        if name == "default" && !package.features.contains_key(&name) {
            continue;
        }
        // `a/b` turns the dependency `a` on, and `a?/b` does not.
        if let Some((key, _)) = name.split_once('/')
            && !key.ends_with('?')
        {
            wanted.push(format!("dep:{key}"));
            let is_optional =
                package.dependencies.iter().any(|it| it.optional && key_of(it) == key);
            if is_optional && package.features.contains_key(key) {
                wanted.push(key.into());
            }
        }
        if features.insert(name.clone())
            && let Some(implied) = package.features.get(&name)
        {
            wanted.extend(implied.iter().cloned());
        }
    }
}

/// The dependencies that are built, each with the features asked of it.
pub fn dependencies<'a>(
    package: &'a Package,
    features: &Features,
) -> Vec<(&'a Dependency, Vec<String>)> {
    let mut built = Vec::new();
    for dependency in &package.dependencies {
        let key = key_of(dependency);
        let is_on = !dependency.optional || features.contains(&format!("dep:{key}"));
        if dependency.kind != DependencyKind::Normal || !is_on {
            continue;
        }
        let mut wanted = dependency.features.clone();
        if dependency.uses_default_features {
            wanted.push("default".into());
        }
        for (owner, feature) in features.iter().filter_map(|entry| entry.split_once('/')) {
            if owner.trim_end_matches('?') == key {
                wanted.push(feature.into());
            }
        }
        built.push((dependency, wanted));
    }
    built
}

/// Its name in the manifest.
pub fn key_of(dependency: &Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}
