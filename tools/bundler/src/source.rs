//! One source file, and the edits to splice into its text.

use crate::error::SyntaxError;
use crate::text::Text;
use anyhow::{Context, Error, Result, anyhow};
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
            anyhow!("{name}:{line}: this is not UTF-8: save the file as UTF-8")
        })?;
        // The compiler does the same before it reads a token, so strings keep their value.
        let mut text = text.strip_prefix('\u{FEFF}').unwrap_or(text).replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.insert_str(0, "// ");
        }
        if !text.ends_with('\n') {
            text.push('\n');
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
        let message = self.unsupported(at, cause).to_string();
        Error::new(SyntaxError { message, file: self.splice() })
    }

    pub fn unsupported(&self, at: Span, advice: &str) -> Error {
        anyhow!("{}:{}: {advice}", self.path.display(), at.start().line)
    }

    pub fn unsupported_at(&self, offset: usize, advice: &str) -> Error {
        anyhow!("{}:{}: {advice}", self.path.display(), self.text[..offset].split('\n').count())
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
    pub fn replace(&mut self, Range { mut start, mut end }: Range<usize>, text: impl Into<Text>) {
        let earlier = self.edits.range(..(end, 0)).rev().map(|(&range, _)| range);
        for overlapping in earlier.take_while(|range| range.1 > start).collect::<Vec<_>>() {
            (start, end) = (start.min(overlapping.0), end.max(overlapping.1));
            self.edits.remove(&overlapping);
        }
        self.edits.insert((start, end), text.into());
    }

    /// Takes the lines too, where nothing else is on them.
    pub fn remove(&mut self, Range { start, end }: Range<usize>) {
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        let after = self.text[end..].trim_start_matches([' ', '\t']);
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        let lines = before.len()..self.text.len() - after.len() + 1;
        self.replace(if is_alone { lines } else { start..end }, "");
    }

    /// Removes an item with the comments and blank lines between it and the code at `previous`.
    pub fn remove_after(&mut self, previous: usize, item: Range<usize>) {
        let gap = &self.text[previous..item.start];
        // The rest of the earlier line belongs to that code, unless a block comment runs on from it.
        let own = gap.find('\n').filter(|&end| !gap[..end].contains("/*"));
        self.remove(own.map_or(item.start, |end| previous + end + 1)..item.end);
    }

    /// Whether one edit has removed or replaced all of `range`.
    pub fn is_all_gone(&self, range: Range<usize>) -> bool {
        let last = self.edits.range(..=(range.start, usize::MAX)).next_back();
        last.is_some_and(|(&(_, end), _)| range.end <= end)
    }

    /// What is left of `range`, for reading only.
    pub fn remains(&self, range: Range<usize>) -> String {
        let (mut text, mut copied) = (String::new(), range.start);
        for &(start, end) in self.edits.range((range.start, 0)..(range.end, 0)).map(|edit| edit.0) {
            text = text + &self.text[copied..start] + "\n";
            copied = end.min(range.end);
        }
        text + &self.text[copied..range.end]
    }

    pub fn splice(&self) -> Text {
        let (mut spliced, mut copied, mut line) = (Text::default(), 0, 1);
        for (&(start, end), text) in &self.edits {
            spliced.copy(&self.text[copied..start], &self.path, line);
            spliced.append(text);
            line += self.text[copied..end].matches('\n').count();
            copied = end;
        }
        spliced.copy(&self.text[copied..], &self.path, line);
        spliced
    }
}
