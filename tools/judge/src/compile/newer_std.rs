//! Where the compiler is newer than the site's, has clippy find what the site's std lacks.

use super::binary::Recipe;
use super::locate::{code_of, primary};
use crate::workspace::sites::Site;
use anyhow::Result;
use bundler::Text;

const LINT: &str = "clippy::incompatible_msrv";

pub fn check(
    recipe: &Recipe,
    text: &Text,
    site: &Site,
    faults: &mut Vec<String>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let (Some(wanted), Some(version)) = (site.rust, recipe.compiler.version()) else {
        return Ok(());
    };
    if version <= wanted {
        return Ok(());
    }
    let name = &site.name;
    let source = text.as_str();
    let clippy = recipe.compiler.clippy(wanted);
    let found =
        clippy.lint(source, recipe.edition, LINT, &recipe.flags, &recipe.cache.join("msrv"));
    let found = found.ok().filter(|messages| !messages.has_errors());

    // Clippy cannot see new syntax.
    let lack = if found.is_none() { " and no clippy to find newer std" } else { "" };
    let host = recipe.compiler.tool.host()?;
    notes.push(format!(
        "note: built with Rust {version}{lack}, but {name} has {wanted}: \
         `rustup toolchain install {wanted}-{host}`"
    ));
    for diagnostic in found.iter().flat_map(|messages| messages.diagnostics()) {
        if code_of(&diagnostic) == LINT
            && let Some(span) = primary(&diagnostic)
            && let Some(origin) = text.origin(span.line_start)
        {
            let code = &source[span.byte_start as usize..span.byte_end as usize];
            let item = code.split(['(', '<']).next().unwrap_or(code).trim_end_matches(':');
            // Where std lacks a method, a trait of the file's own may give it.
            let definition = format!("fn {}", item.rsplit(':').next().unwrap_or(item));
            let mut after_names = source.split(&definition).skip(1);
            if !after_names.any(|rest| rest.starts_with(['(', '<'])) {
                faults.push(format!(
                    "{origin}: {name} has Rust {wanted}, which lacks `{item}`: write it another way"
                ));
            }
        }
    }
    Ok(())
}
