//! Where the site's system decides a condition otherwise than this one, checks the site's side.

use crate::compile::binary::Recipe;
use crate::compile::locate::{self, code_of, primary};
use crate::workspace::sites::{Os, Site};
use anyhow::Result;
use bundler::Text;
use cargo_metadata::diagnostic::Diagnostic;
use std::env;

struct System {
    name: &'static str,
    targets: &'static [&'static str],
    /// Those of `std::os`, which another system's std may lack.
    modules: &'static [&'static str],
}

const WINDOWS: System = System {
    name: "windows",
    targets: &["x86_64-pc-windows-gnu", "x86_64-pc-windows-msvc"],
    modules: &["windows"],
};
const LINUX: System = System {
    name: "linux",
    targets: &["x86_64-unknown-linux-gnu"],
    modules: &["fd", "linux", "unix"],
};
/// An import, and any other path, that leads nowhere.
const UNRESOLVED: [&str; 2] = ["E0432", "E0433"];
/// A kind of linking, and an ABI, that only another target has.
const TARGET_ERRORS: [&str; 2] = ["E0455", "E0570"];

pub fn check(
    recipe: &Recipe,
    text: &Text,
    site: &Site,
    faults: &mut Vec<String>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let System { name, targets, modules } =
        if site.os == Some(Os::Windows) { WINDOWS } else { LINUX };
    let decided = bundler::decided_for(text.as_str(), name, env::consts::OS);
    let Some(decided) = decided.filter(|_| !site.name.is_empty()) else { return Ok(()) };

    // The site's crates are built for this machine alone.
    let target = targets.iter().find(|it| site.crates.is_empty() && recipe.compiler.has_target(it));
    let (source, flags) = match target {
        Some(target) => {
            (text.as_str(), [site.cfg_flags(), vec![format!("--target={target}")]].concat())
        }
        None => (&*decided, recipe.flags.clone()),
    };
    let messages =
        recipe.compiler.check(source, recipe.edition, &flags, &recipe.cache.join("system"))?;
    let needs_target = |error: Diagnostic| {
        let code = primary(&error).map(|it| &source[it.byte_start as usize..it.byte_end as usize]);
        let last_name = code.and_then(|path| path.rsplit("::").next()).unwrap_or_default();
        (modules.contains(&last_name) && UNRESOLVED.contains(&code_of(&error)))
            || TARGET_ERRORS.contains(&code_of(&error))
    };
    if target.is_none() && messages.diagnostics().any(needs_target) {
        let target = targets[0];
        notes.push(format!(
            "note: its code for {name} is not checked: `rustup target add {target}`"
        ));
    } else if messages.has_errors() {
        let errors = locate::errors(&messages, text).join("\n");
        faults.push(format!(
            "it does not compile on {name}, as {} needs: give that system a way of its own, or use \
             what every system has\n{errors}",
            site.name
        ));
    }
    Ok(())
}
