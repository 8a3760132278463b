//! What is shown of a case that failed.

use super::{Assessment, Verdict};
use crate::cases::Expected;
use crate::excerpt::{head, is_short, lines, printable, tail};

impl Assessment {
    /// The reason, the input, both outputs if they are short, and `last_words`.
    pub fn account(&self, input: &[u8], expected: &Expected) -> String {
        let mut sections = vec![self.reason.trim_end().to_owned()];
        if matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            sections.push(format!("input:\n{}", head(input)));
        }
        if let (Verdict::WrongAnswer, Expected::Answer(answer)) = (self.verdict, expected) {
            let outputs = [answer, &self.run.stdout];
            // The reason quotes the lines that differ, which may be all that there is.
            let is_quoted =
                self.lines.is_some() && outputs.iter().all(|text| lines(text).count() <= 1);
            if outputs.iter().all(|text| is_short(text))
                && !is_quoted
                && self.run.dialogue.is_none()
            {
                let marks = self.lines.unwrap_or_default();
                sections.push(format!("expected output:\n{}", marked(answer, marks[0])));
                sections.push(format!("actual output:\n{}", marked(&self.run.stdout, marks[1])));
            }
        }
        sections.push(self.last_words());
        sections.join("\n").trim_end().into()
    }

    /// The end of an exchange with an interactor, and of the solver's stderr.
    pub fn last_words(&self) -> String {
        let exchange = self.run.dialogue.as_ref().map(|dialogue| match &*dialogue.last_lines {
            "" => "exchange: nothing was said".into(),
            lines => format!("exchange:\n{lines}"),
        });
        let stderr = Some(tail(&self.run.stderr)).filter(|text| !self.reason.ends_with(text));
        let stderr = stderr.map(|text| format!("stderr:\n{text}"));
        exchange.into_iter().chain(stderr).collect::<Vec<_>>().join("\n")
    }
}

/// With `>` before line `number`, which may be past the end.
fn marked(text: &[u8], number: usize) -> String {
    let mut shown: Vec<_> = lines(text).map(printable).collect();
    if number > shown.len() || shown.is_empty() {
        shown.push("(the end of output)".into());
    }
    let mark = |(line, at)| format!("{} {line}", if at == number { '>' } else { ' ' });
    shown.into_iter().zip(1..).map(mark).collect::<Vec<_>>().join("\n")
}
