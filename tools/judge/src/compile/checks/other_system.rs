//! Where the site's system decides a condition otherwise than this one, checks the site's side.

use crate::compile::bundled_file::BundledFile;
use crate::compile::locate::{code_of, primary};
use crate::compile::recipe::Recipe;
use crate::finding::{Finding, Kind};
use crate::workspace::sites::Os;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::env;

struct System {
    name: &'static str,
    targets: &'static [&'static str],
    /// The modules of `std::os` that another system's std may lack.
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

pub fn check(file: &BundledFile, recipe: &Recipe) -> Result<Vec<Finding>> {
    let site = &recipe.site;
    if site.name.is_none() {
        return Ok(Vec::new());
    }
    let text = &file.submission.text;
    let System { name, targets, modules } =
        if site.os == Some(Os::Windows) { WINDOWS } else { LINUX };
    let Some(decided) = bundler::decided_for(text.as_str(), name, env::consts::OS) else {
        return Ok(Vec::new());
    };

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
    let finding = if target.is_none() && messages.diagnostics().any(needs_target) {
        Finding::new(Kind::Note, format!("the code for {name} was not checked"))
            .with_remedy(format!("run `rustup target add {}`", targets[0]))
    } else if messages.has_errors() {
        Finding::new(Kind::Fault, format!("the file does not compile on {name}, as on {site}"))
            .with_remedy("mend the code for that system, or use what every system has")
            .with_details(file.errors(&messages))
    } else {
        return Ok(Vec::new());
    };
    Ok(vec![finding])
}
