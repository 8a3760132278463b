//! A problem's title and limits, which `new` cannot know and a later click fills in.
//!
//! The limits are always written out, so that they are there to edit. A comment after one tells a
//! usual value that was only assumed from the same value chosen.

use crate::workspace::Problem;
use crate::workspace::sites::Site;
use anyhow::Result;
use judge_core::files;
use judge_core::settings::Settings;
use std::fs;
use toml_edit::{DocumentMut, Item, Table, Value, value};

const ASSUMED: &str = "# assumed";
const TIME: &str = "time-limit-ms";
const MEMORY: &str = "memory-limit-mb";

/// What a page did to a problem that was here already.
#[derive(Default)]
pub struct Update {
    /// Each is `key = value`.
    pub filled: Vec<String>,
    /// The page's values, where the user's own stay.
    pub declined: Vec<String>,
}

/// Gives a new problem's settings the limits that they lack.
pub fn assume_limits(settings: &mut Table, site: &Site) {
    for key in [TIME, MEMORY] {
        let assumed = Value::from(usual(key, site)).decorated(" ", format!(" {ASSUMED}"));
        settings.entry(key).or_insert(value(assumed));
    }
}

/// Copies what `page` says to the manifest, where the user has not chosen otherwise.
pub fn fill_in(problem: Problem, page: &Settings) -> Result<Update> {
    let (own, site) = problem.settings()?;
    let text = fs::read_to_string(problem.manifest())?;
    let mut document: DocumentMut = text.parse()?;
    let table = &mut document["package"]["metadata"]["judge"];
    let mut update = Update::default();
    if let (None, Some(title)) = (&own.title, &page.title) {
        table["title"] = value(title);
        update.filled.push("the title".into());
    }
    if own.interactive.is_none() && own.interactor.is_none() && page.interactive.is_some() {
        table["interactive"] = value(true);
        update.filled.push("interactive = true".into());
    }
    for (key, stated) in [(TIME, page.time_limit_ms), (MEMORY, page.memory_limit_mb)] {
        let Some(stated) = stated.map(u64::cast_signed) else { continue };
        let stored = table.get(key).and_then(Item::as_value);
        if stored.is_none_or(|stored| is_assumed(stored, key, site)) {
            table[key] = value(stated);
            update.filled.push(format!("{key} = {stated}"));
        } else if table[key].as_integer() != Some(stated) {
            update.declined.push(format!("{key} = {stated}"));
        }
    }
    if !update.filled.is_empty() {
        files::replace(problem.manifest(), super::with_line_ends_of(&text, &document.to_string()))?;
    }
    Ok(update)
}

fn usual(key: &str, site: &Site) -> i64 {
    site.settings.get(key).and_then(|value| value.as_i64()).unwrap_or(default(key))
}

fn default(key: &str) -> i64 {
    let none = Settings::default();
    (if key == TIME { none.time_limit_ms() } else { none.memory_limit_mb() }) as i64
}

/// People change the number and leave the comment. A site may have gained its limit since `new`.
fn is_assumed(stored: &Value, key: &str, site: &Site) -> bool {
    let comment = stored.decor().suffix().and_then(|it| it.as_str()).unwrap_or_default();
    let is_unchanged = [usual(key, site), default(key)].map(Some).contains(&stored.as_integer());
    comment.trim() == ASSUMED && is_unchanged
}
