//! Finds the golden files in a folder and pairs them up.

use crate::excerpt::printable;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The files that share a name. Whether they make a case is found out by `open`.
pub struct Case {
    pub name: String,
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    refusals: Vec<PathBuf>,
}

pub enum Expected {
    Answer(Vec<u8>),
    /// Text that stderr must contain.
    Refusal(Vec<u8>),
}

pub fn folder(workspace: &Path, problem: &str) -> PathBuf {
    workspace.join("testdata").join(problem)
}

/// The cases in and below `folder`, with `2` before `10`. Having none is an error.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = BTreeMap::new();
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            // An editor's lock file is a hidden link that leads nowhere.
            Err(error) if !folder.exists() || error.path().is_some_and(is_hidden) => continue,
            Err(error) => bail!("cannot list the cases: {error}"),
        };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let Some(extension @ ("in" | "out" | "err")) = extension.to_str() else { continue };
        let stem = path.strip_prefix(folder)?.with_extension("");
        let case = cases.entry(stem).or_insert_with_key(|stem| Case::named(stem));
        match extension {
            "in" => case.inputs.push(path),
            "out" => case.answers.push(path),
            _ => case.refusals.push(path),
        }
    }
    ensure!(
        !cases.is_empty(),
        "no cases: add {} with an input, and {} with its answer",
        folder.join("sample-1.in").display(),
        folder.join("sample-1.out").display(),
    );
    let mut cases: Vec<_> = cases.into_values().collect();
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    Ok(cases)
}

impl Case {
    fn named(stem: &Path) -> Self {
        let parts: Vec<_> = stem.iter().map(|part| printable(part.as_encoded_bytes())).collect();
        Self { name: parts.join("/"), inputs: vec![], answers: vec![], refusals: vec![] }
    }

    /// The input's path, and what it should give.
    pub fn open(&self) -> Result<(&Path, Expected)> {
        let name = &self.name;
        let input = match &self.inputs[..] {
            [input] => input,
            [] => bail!("{name} has no input: add {name}.in"),
            _ => bail!("{name} has more than one .in file: keep one"),
        };
        ensure!(input.is_file(), "{name}.in is not a plain file");
        let expected = match (&self.answers[..], &self.refusals[..]) {
            ([answer], []) => Expected::Answer(read_text(answer)?),
            ([], [refusal]) => Expected::Refusal(read_text(refusal)?),
            ([], []) => bail!("{name} has no expected file: add {name}.out or {name}.err"),
            _ => bail!("{name} has more than one expected file: keep one .out or one .err"),
        };
        Ok((input, expected))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn read_text(path: &Path) -> Result<Vec<u8>> {
    let shown = printable(path.as_os_str().as_encoded_bytes());
    ensure!(path.is_file(), "{shown} is not a plain file");
    let mut bytes = std::fs::read(path).with_context(|| format!("cannot read {shown}"))?;
    let utf16 = matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    ensure!(!utf16, "{shown} is UTF-16: save it as UTF-8");
    // The Ctrl-Z with which DOS tools end a file is no part of the answer.
    bytes.pop_if(|byte| *byte == 0x1A);
    Ok(bytes)
}

/// Puts each run of digits behind its length, so that numbers sort by value.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case's name, with its expected text or its error.
    fn opened(files: &[(&str, &[u8])]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        let describe = |case: &Case| match case.open() {
            Ok((_, Expected::Answer(text))) => format!("{} = {}", case.name, printable(&text)),
            Ok((_, Expected::Refusal(text))) => format!("{} ! {}", case.name, printable(&text)),
            Err(error) => error.to_string(),
        };
        find(folder.path()).unwrap().iter().map(describe).collect()
    }

    /// Users have this stored, so it must open for good.
    #[test]
    fn format_1_opens_whole() {
        let files: [(&str, &[u8]); 10] = [
            ("t10.IN", b""),
            ("t10.Out", b"a\x1a"),
            ("t2.in", b""),
            ("t2.err", b"b"),
            ("v1.2/x.y.in", b""),
            ("v1.2/x.y.out", b"c"),
            ("README.md", b""),
            ("._t2.in", b""),
            (".git/z.in", b""),
            ("v1.2/gen.py", b""),
        ];
        assert_eq!(opened(&files), ["t2 ! b", "t10 = a", "v1.2/x.y = c"]);
    }

    #[test]
    fn a_file_with_no_partner_or_two_is_an_error() {
        let files = ["a.in", "b.out", "c.in", "c.out", "c.err"].map(|name| (name, &b""[..]));
        let expected = [
            "a has no expected file: add a.out or a.err",
            "b has no input: add b.in",
            "c has more than one expected file: keep one .out or one .err",
        ];
        assert_eq!(opened(&files), expected);
    }

    #[test]
    fn an_answer_in_utf16_is_an_error() {
        let errors = opened(&[("a.in", b""), ("a.out", b"\xFF\xFE1\0")]);
        assert!(errors[0].ends_with("a.out is UTF-16: save it as UTF-8"), "{errors:?}");
    }

    #[test]
    fn an_empty_or_missing_folder_says_what_to_add() {
        let empty = tempfile::tempdir().unwrap();
        for folder in [empty.path(), &empty.path().join("missing")] {
            let error = find(folder).err().unwrap().to_string();
            assert!(error.contains("sample-1.in") && error.contains("sample-1.out"), "{error}");
        }
    }
}
