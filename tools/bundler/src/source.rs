//! One source file, and the edits to splice into its text.

use crate::error::SyntaxError;
use crate::obstacle::Obstacle;
use crate::text::Text;
use anyhow::{Context, Error, Result};
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone)]
pub struct Source {
    path: Arc<Path>,
    text: Arc<str>,
    /// The new text for each start and end. An insertion starts where it ends. None overlap.
    edits: BTreeMap<(usize, usize), Text>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let text = str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Obstacle::new(&format!("{name}:{line}"), "this is not UTF-8", "save the file as UTF-8")
        })?;
        // The compiler does the same before it reads a token, and allows a string no other CR.
        let lines = text.strip_prefix('\u{FEFF}').unwrap_or(text).lines();
        let mut text = lines.map(|line| line.trim_end_matches('\r')).join("\n") + "\n";
        if text.starts_with("#!/") {
            text.insert_str(0, "// ");
        }
        Ok(Self::new(path, text))
    }

    pub fn new(path: &Path, text: String) -> Self {
        Self { path: path.into(), text: text.into(), edits: BTreeMap::new() }
    }

    pub fn tokens(&self) -> Result<TokenStream> {
        self.text.parse().map_err(|error: proc_macro2::LexError| {
            self.syntax_error(error.span(), "a bracket, quote or token is broken")
        })
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.tokens()?)
            .map_err(|error| self.syntax_error(error.span(), &error.to_string()))
    }

    fn syntax_error(&self, at: Span, cause: &str) -> Error {
        let message = format!("{}:{}: {cause}", self.path.display(), at.start().line);
        Error::new(SyntaxError { message, file: self.splice() })
    }

    pub fn obstacle(&self, at: Span, cause: &str, remedy: &str) -> Obstacle {
        self.obstacle_at(at.byte_range().start, cause, remedy)
    }

    pub fn obstacle_at(&self, offset: usize, cause: &str, remedy: &str) -> Obstacle {
        Obstacle::new(&format!("{}:{}", self.path.display(), self.line_at(offset)), cause, remedy)
    }

    /// A new line, which the line map takes for the one at `offset`.
    pub fn as_if_at(&self, offset: usize, line: &str) -> Text {
        let mut text = Text::default();
        text.copy(line, &self.path, self.line_at(offset));
        text
    }

    fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].split('\n').count()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.insert_text(at, &text.into());
    }

    pub fn insert_text(&mut self, at: usize, text: &Text) {
        self.edits.entry((at, at)).or_default().append(text);
    }

    /// Earlier edits that overlap `range` give way to this one.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<Text>) {
        let Range { mut start, mut end } = range;
        let earlier = self.edits.range(..(end, 0)).rev().map(|(&key, _)| key);
        let overlapping: Vec<_> = earlier.take_while(|&(_, its_end)| its_end > start).collect();
        for (its_start, its_end) in overlapping {
            start = start.min(its_start);
            end = end.max(its_end);
            self.edits.remove(&(its_start, its_end));
        }
        self.edits.insert((start, end), text.into());
    }

    /// Takes the lines too, where nothing else is on them.
    pub fn remove(&mut self, range: Range<usize>) {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        let lines = before.len()..self.text.len() - after.len() + 1;
        self.replace(if is_alone { lines } else { range }, "");
    }

    /// Removes an item with the comments and blank lines between it and the code at `previous`.
    pub fn remove_after(&mut self, previous: usize, item: Range<usize>) {
        let gap = &self.text[previous..item.start];
        // The rest of the earlier line stays with that code, unless a block comment starts there.
        let start = match gap.find('\n') {
            Some(line_end) if !gap[..line_end].contains("/*") => previous + line_end + 1,
            _ => item.start,
        };
        self.remove(start..item.end);
    }

    /// Whether one edit has removed or replaced all of `range`.
    pub fn is_all_gone(&self, range: Range<usize>) -> bool {
        let last = self.edits.range(..=(range.start, usize::MAX)).next_back();
        last.is_some_and(|(&(_, end), _)| range.end <= end)
    }

    /// What is left of `range`, for reading only.
    pub fn remains(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        let mut copied = range.start;
        for (&(start, end), _) in self.edits.range((range.start, 0)..(range.end, 0)) {
            text += &self.text[copied..start];
            text.push('\n');
            copied = end.min(range.end);
        }
        text + &self.text[copied..range.end]
    }

    /// The text with its edits made.
    pub fn splice(&self) -> Text {
        let mut spliced = Text::default();
        let mut copied = 0;
        let mut line = 1;
        for (&(start, end), new) in &self.edits {
            let start = start.max(copied);
            spliced.copy(&self.text[copied..start], &self.path, line);
            spliced.append(new);
            let mut end = end.max(start);
            // Lines that have gone leave no gap behind, beyond one blank line between items.
            let is_after_gap = ["\n\n", "{\n"].iter().any(|gap| spliced.as_str().ends_with(gap));
            if new.as_str().is_empty() && is_after_gap {
                end = self.text.len() - self.text[end..].trim_start_matches('\n').len();
            }
            line += self.text[copied..end].matches('\n').count();
            copied = end;
        }
        spliced.copy(&self.text[copied..], &self.path, line);
        spliced
    }
}
