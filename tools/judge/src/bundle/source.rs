//! One source file, and the edits to splice into its text.

use crate::files::shown;
use anyhow::{Context, Error, Result, anyhow};
use proc_macro2::{Span, TokenStream};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

pub struct Source {
    name: String,
    text: String,
    /// The new text for each start and end. An insertion starts where it ends.
    edits: BTreeMap<(usize, usize), String>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let name = shown(path);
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
        Ok(Self { name, text, edits: BTreeMap::new() })
    }

    pub fn parse(&self) -> Result<(TokenStream, syn::File)> {
        let advice = "run `cargo check` for the compiler's own account";
        let tokens: TokenStream = self.text.parse().map_err(|error: proc_macro2::LexError| {
            self.refusal(error.span(), &format!("a bracket, quote or token is broken: {advice}"))
        })?;
        let file = syn::parse2(tokens.clone());
        Ok((
            tokens,
            file.map_err(|error| self.refusal(error.span(), &format!("{error}: {advice}")))?,
        ))
    }

    pub fn refusal(&self, at: Span, advice: &str) -> Error {
        anyhow!("{}:{}: {advice}", self.name, at.start().line)
    }

    pub fn end(&self) -> usize {
        self.text.len()
    }

    pub fn text_of(&self, span: Span) -> &str {
        &self.text[span.byte_range()]
    }

    pub fn insert(&mut self, at: usize, text: impl AsRef<str>) {
        self.edits.entry((at, at)).or_default().push_str(text.as_ref());
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        let Range { start, end } = span.byte_range();
        self.edits.insert((start, end), text.into());
    }

    /// Takes the lines too, where nothing else is on them.
    pub fn remove(&mut self, span: Span) {
        let Range { start, end } = span.byte_range();
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        let after = self.text[end..].trim_start_matches([' ', '\t']);
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        let range =
            if is_alone { (before.len(), self.end() - after.len() + 1) } else { (start, end) };
        self.edits.insert(range, String::new());
    }

    /// Whether the text at `span` has been removed or replaced.
    pub fn is_gone(&self, span: Span) -> bool {
        let start = span.byte_range().start;
        self.edits
            .range(..=(start, usize::MAX))
            .next_back()
            .is_some_and(|(&(_, end), _)| start < end)
    }

    pub fn splice(self) -> String {
        let (mut spliced, mut copied) = (String::new(), 0);
        for (&(start, end), text) in &self.edits {
            spliced += &self.text[copied..start];
            spliced += text;
            copied = end;
        }
        spliced + &self.text[copied..]
    }
}
