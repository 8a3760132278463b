//! Finds the golden files in a folder and pairs them up.

mod layouts;

use crate::compare::Comparison;
use crate::excerpt::printable;
use anyhow::{Context, Result, bail, ensure};
use layouts::{LAYOUTS, Layout, NOT_CASES, Place};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The files that share a name. Whether they make a case is found out by `open`.
#[derive(Default)]
pub struct Case {
    pub name: String,
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    refusals: Vec<PathBuf>,
    /// `.ans` files, which count where there is neither of the other two.
    ans_files: Vec<PathBuf>,
    /// What its input and its answer would be called, for when one is missing.
    usual: [String; 2],
    is_interactive: bool,
}

pub enum Expected {
    Answer(Vec<u8>),
    /// Text that stderr must contain.
    Refusal(Vec<u8>),
}

/// A file, and its path within the folder as printable text with `/`.
type File = (PathBuf, String);

pub fn folder(workspace: &Path, problem: &str) -> PathBuf {
    workspace.join("testdata").join(problem)
}

/// The cases in and below `folder`, with `2` before `10`. Having none is an error.
/// An interactive problem's cases need no answers.
pub fn find(folder: &Path, is_interactive: bool) -> Result<Vec<Case>> {
    let mut files = list(folder)?;
    if is_interactive || files.iter().any(|file| extension(file) == "ans") {
        let refused: HashSet<_> =
            files.iter().filter(|f| extension(f) == "err").map(stem).collect();
        let is_skipped = |file: &File| file.1.split('/').any(|part| NOT_CASES.contains(&part));
        files.retain(|file| !is_skipped(file) || refused.contains(&stem(file)));
    }
    let mut cases = by_extension(&files).into_iter().filter(Case::is_whole).collect::<Vec<_>>();
    // A stray `.ans` counts only beside a case that is answered by one.
    let with_spares =
        cases.iter().filter(|case| case.answers.is_empty() && case.refusals.is_empty());
    let with_spares: HashSet<_> =
        with_spares.map(|case| case.inputs[0].with_file_name("")).collect();
    claim(&mut files, &cases);
    for layout in &LAYOUTS {
        let found = by_layout(layout, &files, true);
        claim(&mut files, &found);
        cases.extend(found);
    }
    let counts = |case: &Case| {
        !(case.inputs.is_empty() && case.answers.is_empty() && case.refusals.is_empty())
            || with_spares.contains(&case.ans_files[0].with_file_name(""))
    };
    cases.extend(by_extension(&files).into_iter().filter(counts));
    for layout in LAYOUTS.iter().filter(|_| is_interactive) {
        if cases.is_empty() {
            cases = by_layout(layout, &files, false);
        }
    }
    ensure!(
        !cases.is_empty(),
        "no cases: add {} with an input, and {} with its answer",
        folder.join("sample-1.in").display(),
        folder.join("sample-1.out").display(),
    );
    cases.iter_mut().for_each(|case| case.is_interactive = is_interactive);
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    Ok(cases)
}

fn list(folder: &Path) -> Result<Vec<File>> {
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        let entry = match entry {
            Ok(entry) => entry,
            // An editor's lock file is a hidden link that leads nowhere.
            Err(error) if !folder.exists() || error.path().is_some_and(is_hidden) => continue,
            Err(error) => bail!("cannot list the cases: {error}"),
        };
        let parts = entry.path().strip_prefix(folder)?.iter();
        let parts: Vec<_> = parts.map(|part| printable(part.as_encoded_bytes())).collect();
        let (is_folder, file) = (entry.file_type().is_dir(), (entry.into_path(), parts.join("/")));
        // A folder named like a case's file is a mistake, which `open` reports.
        if !is_folder || matches!(&*extension(&file), "in" | "out" | "err") {
            files.push(file);
        }
    }
    Ok(files)
}

fn by_extension(files: &[File]) -> Vec<Case> {
    let mut cases = BTreeMap::<_, Case>::new();
    for file in
        files.iter().filter(|file| matches!(&*extension(file), "in" | "out" | "err" | "ans"))
    {
        let case = cases.entry(stem(file)).or_insert_with_key(|name| Case {
            name: name.clone(),
            usual: [format!("{name}.in"), format!("{name}.out or {name}.err")],
            ..Case::default()
        });
        match &*extension(file) {
            "in" => &mut case.inputs,
            "out" => &mut case.answers,
            "err" => &mut case.refusals,
            _ => &mut case.ans_files,
        }
        .push(file.0.clone());
    }
    cases.into_values().collect()
}

/// `needs_pair` leaves out the folders in which the layout has no whole case.
fn by_layout(layout: &Layout, files: &[File], needs_pair: bool) -> Vec<Case> {
    let mut cases = BTreeMap::<_, Case>::new();
    for (path, text) in files {
        for (pattern, is_input) in [(layout.input, true), (layout.answer, false)] {
            let Some(place) = Place::of(text, pattern) else { continue };
            let case = cases.entry(place).or_insert_with_key(|place| Case {
                name: place.path(layout.name),
                usual: [layout.input, layout.answer].map(|pattern| place.path(pattern)),
                ..Case::default()
            });
            if is_input { &mut case.inputs } else { &mut case.answers }.push(path.clone());
        }
    }
    let paired: HashSet<_> =
        cases.iter().filter(|it| it.1.is_whole()).map(|it| it.0.folder).collect();
    cases.retain(|place, _| !needs_pair || paired.contains(place.folder));
    cases.into_values().collect()
}

/// Takes the files of these cases out of `files`.
fn claim(files: &mut Vec<File>, cases: &[Case]) {
    let lists = cases.iter().flat_map(|it| [&it.inputs, &it.answers, &it.refusals, &it.ans_files]);
    let claimed: HashSet<_> = lists.flatten().map(|path| path.as_os_str()).collect();
    files.retain(|(path, _)| !claimed.contains(path.as_os_str()));
}

fn extension((_, text): &File) -> String {
    text.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

fn stem((_, text): &File) -> String {
    text.rsplit_once('.').map_or(&**text, |(stem, _)| stem).into()
}

impl Case {
    fn is_whole(&self) -> bool {
        let expected = [&self.answers, &self.refusals, &self.ans_files];
        !self.inputs.is_empty() && expected.iter().any(|files| !files.is_empty())
    }

    /// The input's path, and what it should give.
    pub fn open(&self) -> Result<(&Path, Expected)> {
        let (name, [usual_input, usual_answer]) = (&self.name, &self.usual);
        let input = match &self.inputs[..] {
            [input] => input,
            [] => bail!("{name} has no input: add {usual_input}"),
            _ => bail!("{name} has more than one .in file: keep one"),
        };
        ensure!(input.is_file(), "the input of {name} is not a plain file");
        let expected = match (&self.answers[..], &self.refusals[..], &self.ans_files[..]) {
            ([answer], [], _) | ([], [], [answer]) => Expected::Answer(read_text(answer)?),
            ([], [refusal], _) => Expected::Refusal(read_text(refusal)?),
            ([], [], []) if self.is_interactive => Expected::Answer(Vec::new()),
            ([], [], []) => bail!("{name} has no expected file: add {usual_answer}"),
            _ => bail!("{name} has more than one expected file: keep one .out or one .err"),
        };
        Ok((input, expected))
    }

    /// Like `open`, with the input read.
    pub fn read(&self) -> Result<(Vec<u8>, Expected)> {
        let (path, expected) = self.open()?;
        let input =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok((input, expected))
    }

    /// Whether it has an `.out` and an `.ans` that say different things.
    pub fn has_two_answers(&self) -> bool {
        let ([answer], [spare]) = (&self.answers[..], &self.ans_files[..]) else { return false };
        let (Ok(answer), Ok(spare)) = (read_text(answer), read_text(spare)) else { return false };
        !Comparison::default().matches(&answer, &spare)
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
        find(folder.path(), false).unwrap().iter().map(describe).collect()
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

    /// Users have these stored too.
    #[test]
    fn every_layout_opens_whole() {
        for (input, answer, name) in [
            ("data/secret/1.in", "data/secret/1.ans", "data/secret/1"),
            ("in/small_00.in", "out/small_00.out", "small_00"),
            ("A/in/group/x.txt", "A/out/group/x.txt", "A/group/x"),
            ("tests/01", "tests/01.a", "tests/01"),
            ("task.dummy.in.1a", "task.dummy.out.1a", "task.dummy.1a"),
            ("input1.txt", "output1.txt", "input1"),
            ("input/input01.txt", "output/output01.txt", "input01"),
        ] {
            let strays = ["notes.txt", "1", "input.txt", "x.in.bak", "x.out.bak", "old/2.ans"];
            let mut files = strays.map(|name| (name, &b""[..])).to_vec();
            files.extend([(input, &b""[..]), (answer, b"a")]);
            assert_eq!(opened(&files), [format!("{name} = a")]);

            let other = |path: &str| path.replace(['0', '1'], "7").replace("/x", "/y");
            for (alone, missing) in [(input, answer), (answer, input)] {
                let (alone, missing) = (other(alone), other(missing).replace(".ans", ".out"));
                let cases = opened(&[&files[..], &[(&alone, b"")]].concat());
                assert!(
                    cases.len() == 2 && cases.concat().contains(&format!("add {missing}")),
                    "{cases:?}"
                );
            }
        }
    }

    #[test]
    fn an_ans_gives_way_and_a_packages_own_tests_are_skipped() {
        let files: [(&str, &[u8]); 10] = [
            ("a.in", b""),
            ("a.out", b"out"),
            ("a.ans", b"ans"),
            ("stray.ans", b""),
            ("invalid_input/b.in", b""),
            ("invalid_input/ours.in", b""),
            ("invalid_input/ours.err", b"no"),
            ("invalid_output/c.in", b""),
            ("invalid_output/c.ans", b""),
            ("invalid_output/c.out", b""),
        ];
        assert_eq!(opened(&files), ["a = out", "invalid_input/ours ! no"]);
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
            let error = find(folder, false).err().unwrap().to_string();
            assert!(error.contains("sample-1.in") && error.contains("sample-1.out"), "{error}");
        }
    }
}
