//! Turns places in the bundled file into places in the user's own files.

use super::{compiler::Messages, submission::FILE};
use bundler::{Origin, Program, Text};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;
use judge_core::files::shown;

/// Rewrites each `submission.rs:LINE`, as in a panic's message.
pub fn relocate(message: &[u8], text: &Text) -> Vec<u8> {
    let mut relocated = Vec::new();
    for chunk in message.utf8_chunks() {
        let marker = format!("{FILE}:");
        let mut pieces = chunk.valid().split(&marker);
        relocated.extend(pieces.next().unwrap_or_default().bytes());
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            let line = piece[..piece.len() - rest.len()].parse().ok();
            relocated.extend(
                match line.and_then(|line| text.origin(line)) {
                    Some(origin) => place(origin) + rest,
                    None => format!("{marker}{piece}"),
                }
                .bytes(),
            );
        }
        relocated.extend(chunk.invalid());
    }
    relocated
}

pub fn place(Origin { file, line }: &Origin) -> String {
    format!("{}:{line}", shown(file))
}

pub fn primary(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    diagnostic.spans.iter().find(|span| span.is_primary && span.file_name == FILE)
}

/// Each error as the compiler draws it.
pub fn errors(messages: &Messages, text: &Text) -> Vec<String> {
    let is_error = |diagnostic: &Diagnostic| {
        matches!(diagnostic.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
            && !diagnostic.message.starts_with("aborting due to")
    };
    let drawn = messages.diagnostics().filter(is_error).filter_map(|error| error.rendered);
    let drawn = drawn.map(|drawing| renumber(&drawing, text));
    drawn.chain(messages.plain_lines().map(String::from)).collect()
}

/// One line for each warning in the solver's own files.
pub fn warnings(messages: &Messages, text: &Text, program: &Program) -> Vec<String> {
    let describe = |warning: Diagnostic| {
        let span = primary(&warning).filter(|_| warning.level == DiagnosticLevel::Warning)?;
        let origin = text.origin(span.line_start).filter(|it| program.is_solver_file(&it.file))?;
        Some(format!("{}:{}: {}", place(origin), span.column_start, warning.message))
    };
    messages.diagnostics().filter_map(describe).collect()
}

/// Changes the line numbers in the margin too, and the margin's width with them.
fn renumber(drawing: &str, text: &Text) -> String {
    let arrow = drawing.lines().find(|line| line.trim_start().starts_with("--> "));
    let old_width = arrow.map_or(0, |line| line.len() - line.trim_start().len());
    // Snippets of std and of a site's crates keep their numbers.
    let mut is_ours = true;
    let split = |line: &str| {
        if let ("--> " | "::: ", file) = line.trim_start().split_at_checked(4).unwrap_or_default() {
            is_ours = file.starts_with(FILE);
        }
        let is_margin = |margin: &str| margin.chars().all(|c| c == ' ' || c.is_ascii_digit());
        let Some((margin, rest)) = line.split_at_checked(old_width).filter(|it| is_margin(it.0))
        else {
            return (None, line.to_owned());
        };
        let origin = margin.trim().parse().ok().filter(|_| is_ours).and_then(|n| text.origin(n));
        (Some(origin.map_or(margin.trim().into(), |origin| origin.line.to_string())), rest.into())
    };
    let lines = drawing.lines().map(split).collect_vec();
    let width = lines.iter().filter_map(|(number, _)| Some(number.as_ref()?.len())).max();
    let width = width.unwrap_or(0);
    let join = |(number, rest): (Option<String>, String)| match number {
        Some(number) => format!("{number:>width$}{rest}"),
        None => rest,
    };
    let drawing = lines.into_iter().map(join).join("\n");
    String::from_utf8_lossy(&relocate(drawing.as_bytes(), text)).into()
}
