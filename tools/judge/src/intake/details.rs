//! A problem's title and limits, which `new` cannot know and a later click fills in.
//!
//! The limits are always written out, so that they are there to edit. A comment after one tells a
//! usual value that was only assumed from the same value chosen.

use crate::workspace::sites::Site;
use anyhow::Result;
use judge_core::files;
use judge_core::settings::Settings;
use std::fs;
use std::path::Path;
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value, value};

const ASSUMED: &str = "# assumed";
const CHOSEN: &str = "# chosen";
const TITLE: &str = "title";
const INTERACTIVE: &str = "interactive";

/// What a page did to a problem that was here already.
#[derive(Default)]
pub struct Update {
    /// Each is `key = value`.
    pub filled: Vec<String>,
    /// The page's values, where the user's own stay.
    pub declined: Vec<String>,
}

struct Limit {
    key: &'static str,
    usual: i64,
}

fn limits(site: &Site) -> [Limit; 2] {
    let limit = |key, default: u64| {
        let of_site = site.settings.get(key).and_then(|value| value.as_i64());
        Limit { key, usual: of_site.unwrap_or(default as i64) }
    };
    let Settings { time_limit_ms, memory_limit_mb, .. } = Settings::DEFAULT;
    [limit("time-limit-ms", time_limit_ms), limit("memory-limit-mb", memory_limit_mb)]
}

/// Gives a new problem's settings the limits that they lack.
pub fn assume_limits(settings: &mut Table, site: &Site) {
    let has_title = settings.contains_key(TITLE);
    for Limit { key, usual } in limits(site) {
        let comment = match settings.get(key).and_then(Item::as_value) {
            None => ASSUMED,
            Some(given) if is_assumed(given, usual, has_title) => CHOSEN,
            Some(_) => continue,
        };
        settings[key] = value(Value::from(usual).decorated(" ", format!(" {comment}")));
    }
}

/// Copies what `page` says to the manifest, where the user has not chosen otherwise.
pub fn fill_in(manifest: &Path, page: &InlineTable, site: &Site) -> Result<Update> {
    let text = fs::read_to_string(manifest)?;
    let mut document: DocumentMut = text.parse()?;
    let mut update = Update::default();
    let Some(settings) = document["package"]["metadata"]["judge"].as_table_like_mut() else {
        return Ok(update);
    };
    let has_title = settings.contains_key(TITLE);
    if !has_title && let Some(title) = page.get(TITLE) {
        settings.insert(TITLE, value(title.clone()));
        update.filled.push("the title".into());
    }
    let is_decided = settings.contains_key(INTERACTIVE) || settings.contains_key("interactor");
    if !is_decided && page.contains_key(INTERACTIVE) {
        settings.insert(INTERACTIVE, value(true));
        update.filled.push(format!("{INTERACTIVE} = true"));
    }
    for Limit { key, usual } in limits(site) {
        let Some(stated) = page.get(key).and_then(Value::as_integer) else { continue };
        let item = settings.entry(key).or_insert(Item::None);
        if item.as_value().is_none_or(|stored| is_assumed(stored, usual, has_title)) {
            *item = value(stated);
            update.filled.push(format!("{key} = {stated}"));
        } else if item.as_integer() != Some(stated) {
            update.declined.push(format!("{key} = {stated}"));
        }
    }
    if !update.filled.is_empty() {
        files::replace(manifest, super::with_line_ends_of(&text, &document.to_string()))?;
    }
    Ok(update)
}

fn is_assumed(stored: &Value, usual: i64, has_title: bool) -> bool {
    let comment = stored.decor().suffix().and_then(|it| it.as_str()).unwrap_or_default().trim();
    // Older manifests have no comments. There, a title shows that the page has been seen.
    let is_marked = comment == ASSUMED || (comment.is_empty() && !has_title);
    is_marked && stored.as_integer() == Some(usual)
}
