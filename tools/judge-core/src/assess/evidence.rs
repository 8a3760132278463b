//! What is shown of a case that failed.

use super::Assessment;
use super::kept::KeptOutputs;
use super::verdict::{Failure, Verdict};
use crate::cases::{Case, Expected};
use crate::compare::Difference;
use crate::excerpt::{is_short, lines, printable, tail, whole, whole_if_small};
use crate::files::path_text;
use itertools::Itertools;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

impl Assessment {
    /// The reason for a failure, and the end of the exchange and of stderr.
    pub fn short_report(&self) -> String {
        self.report_with(Vec::new())
    }

    /// `short_report`, with an input that is in no file.
    pub fn report_on_input(&self, input: &[u8]) -> String {
        self.report_with(vec![format!("input:\n{}", whole_if_small(input))])
    }

    /// `short_report`, with the case's files and the whole exchange. The task's folder must still
    /// be as the run left it.
    pub fn failure_report(&self, case: &Case, expected: &Expected, kept: &KeptOutputs) -> String {
        let mut report = self.report_with(self.files(case, expected, kept));
        if let Some(dialogue) = &self.run.dialogue
            && let Some(log) = &dialogue.log
            && !dialogue.last_lines.is_empty()
        {
            let place = place_of(kept.keep_exchange(case, log));
            report += &format!("\nwhole exchange: {place}");
        }
        report
    }

    /// The input and the two outputs: whole if they are short, and otherwise by their paths.
    fn files(&self, case: &Case, expected: &Expected, kept: &KeptOutputs) -> Vec<String> {
        let (Some(failure), Ok(input)) = (&self.failure, case.input()) else { return Vec::new() };
        if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            return Vec::new();
        }
        let mut sections = Vec::new();
        let mut paths = Vec::new();
        let input_path = format!("input:  {}", path_text(input));
        match read_if_short(input) {
            Some(text) => sections.push(format!("input:\n{}", whole(&text))),
            None => paths.push(input_path.clone()),
        }
        if let (Expected::Answer(answer), Some(answer_file)) = (expected, case.answer_file())
            && failure.verdict == Verdict::WrongAnswer
            && self.run.dialogue.is_none()
        {
            let output = &self.run.stdout;
            if is_short(answer) && is_short(output) {
                sections.extend(whole_outputs(failure, answer, output));
            } else {
                let output_path = format!("output: {}", place_of(kept.keep_output(case, output)));
                paths =
                    vec![input_path, format!("answer: {}", path_text(answer_file)), output_path];
            }
        }
        sections.extend(paths);
        sections
    }

    fn report_with(&self, details: Vec<String>) -> String {
        let Some(failure) = &self.failure else { return String::new() };
        let mut sections = vec![failure.reason.clone()];
        sections.extend(details);
        if let Some(dialogue) = &self.run.dialogue {
            sections.push(match dialogue.last_lines.as_str() {
                "" => "exchange: neither side spoke".into(),
                lines => format!("exchange:\n{lines}"),
            });
        }
        let stderr = tail(&self.run.stderr);
        let is_quoted = failure.reason.ends_with(&stderr);
        if !stderr.is_empty() && !is_quoted {
            sections.push(format!("stderr:\n{stderr}"));
        }
        sections.join("\n").trim_end().into()
    }
}

fn place_of(kept: io::Result<PathBuf>) -> String {
    match kept {
        Ok(path) => path_text(&path),
        Err(error) => format!("it cannot be kept: {error}"),
    }
}

fn read_if_short(path: &Path) -> Option<Vec<u8>> {
    /// More than any short text has.
    const ENOUGH: u64 = 4096;
    let mut start = Vec::new();
    File::open(path).ok()?.take(ENOUGH).read_to_end(&mut start).ok()?;
    is_short(&start).then_some(start)
}

/// `None` where the reason has quoted them whole already.
fn whole_outputs(failure: &Failure, answer: &[u8], output: &[u8]) -> Option<String> {
    let difference = failure.difference.as_ref();
    if difference.is_some() && lines(answer).count() <= 1 && lines(output).count() <= 1 {
        return None;
    }
    let answer = marked(answer, difference.map(Difference::first_answer_line));
    let output = marked(output, difference.map(Difference::first_output_line));
    Some(format!("expected output:\n{answer}\nactual output:\n{output}"))
}

/// With `>` before `marked_line`, which may be past the end.
fn marked(text: &[u8], marked_line: Option<usize>) -> String {
    let mut shown = lines(text).map(printable).collect_vec();
    if shown.is_empty() || marked_line > Some(shown.len()) {
        shown.push("(the end of output)".into());
    }
    let with_margin = |(text, line): (String, usize)| {
        let margin = if marked_line == Some(line) { '>' } else { ' ' };
        format!("{margin} {text}")
    };
    shown.into_iter().zip(1..).map(with_margin).join("\n")
}
