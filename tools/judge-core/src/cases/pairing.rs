//! Moves files into cases, one way of naming them after another.

use super::Case;
use super::listing::ListedFile;
use super::words::{self, Position, Swap, Word};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub struct Pairing<'a> {
    folder: &'a Path,
    /// Those that no case has yet.
    pub files: Vec<ListedFile>,
    pub cases: Vec<Case>,
    /// For each position of a word in the cases so far, the swaps that give the partner's path.
    models: HashMap<Position, Vec<Swap>>,
}

/// Two files that the words in their paths make a case.
pub struct Pair<'a> {
    input: &'a ListedFile,
    answer: &'a ListedFile,
    /// The words in which the two paths differ.
    input_words: Vec<Word>,
    answer_words: Vec<Word>,
}

impl<'a> Pairing<'a> {
    pub fn new(folder: &'a Path, files: Vec<ListedFile>) -> Self {
        Self { folder, files, cases: Vec::new(), models: HashMap::new() }
    }

    /// Groups `NAME.in`, `NAME.out`, `NAME.err` and `NAME.ans`.
    pub fn take_by_extension(&mut self, is_wanted: impl Fn(&Case) -> bool) {
        let mut cases = BTreeMap::<&str, Case>::new();
        for file in &self.files {
            let extension = file.extension();
            if !matches!(extension.as_str(), "in" | "out" | "err" | "ans") {
                continue;
            }
            let name = file.stem();
            let case = cases.entry(name).or_insert_with(|| Case::new(name, &format!("{name}.in")));
            let list = match extension.as_str() {
                "in" => &mut case.inputs,
                "err" => &mut case.refusals,
                _ => &mut case.answers,
            };
            list.push(file.path.clone());
        }
        let mut cases = cases.into_values().filter(is_wanted).collect_vec();
        for case in cases.iter_mut().filter(|case| case.lacks_answer()) {
            let extension = if self.wants_ans(case.folder()) { "ans" } else { "out" };
            case.usual_answer = format!("{0}.{extension} or {0}.err", case.name);
            case.new_answer = Some(case.inputs[0].with_extension(extension));
        }
        self.take(cases);
    }

    /// An input gets each answer that differs from it in the same places, as `out1` and `ans1` do.
    pub fn take_by_words(&mut self, is_wanted: impl Fn(&Pair) -> bool) {
        let mut cases: Vec<Case> = Vec::new();
        let mut taken = HashSet::new();
        // For each input that is taken: its case, and the words in which its answer differs.
        let mut inputs = HashMap::new();
        for pair in pairs(&self.files).into_iter().filter(is_wanted) {
            let Pair { input, answer, input_words, answer_words } = &pair;
            if taken.contains(&answer.path) {
                continue;
            }
            if taken.insert(&input.path) {
                inputs.insert(&input.path, (cases.len(), input_words.clone()));
                let name = words::case_name(&input.relative, input_words);
                let inputs = vec![input.path.clone()];
                cases.push(Case { inputs, ..Case::new(&name, &input.relative) });
                self.models.extend(model(input, input_words, answer_words));
                self.models.extend(model(answer, answer_words, input_words));
            }
            if let Some((index, words)) = inputs.get(&input.path)
                && words == input_words
            {
                taken.insert(&answer.path);
                cases[*index].answers.push(answer.path.clone());
            }
        }
        self.take(cases);
    }

    /// Takes each file with no partner that is named like a contest's input, or like a case's file.
    pub fn take_lone_by_words(&mut self) {
        let mut cases = Vec::new();
        for file in self.files.iter().filter(|file| file.may_be_case()) {
            let path = &file.relative;
            let Some(partner) = self.partner_of(path) else { continue };
            let is_input = !words::differences(path, &partner).is_empty();
            let (input, answer) = if is_input { (path, &partner) } else { (&partner, path) };
            let differing = words::differences(input, answer).into_iter().map(|(word, _)| word);
            let mut case = Case::new(&words::case_name(input, &differing.collect_vec()), input);
            if is_input {
                case.inputs.push(file.path.clone());
                case.usual_answer = partner;
                case.new_answer = self.new_answer(file);
            } else {
                case.answers.push(file.path.clone());
            }
            cases.push(case);
        }
        self.take(cases);
    }

    /// Takes the numbered files of each folder where they make a whole case.
    pub fn take_by_number(&mut self) {
        let mut cases = self.numbered();
        let whole = cases.iter().filter(|case| case.is_whole());
        let paired: HashSet<_> = whole.map(|case| case.folder().to_owned()).collect();
        cases.retain(|case| paired.contains(case.folder()));
        self.take(cases);
    }

    /// A bare number, as in `notes/2024`, may be anything. It is an input in `tests`, or where there
    /// is no other case.
    pub fn take_lone_by_number(&mut self) {
        let mut cases = self.numbered();
        cases.retain(Case::lacks_answer);
        if !self.cases.is_empty() {
            cases.retain(|case| case.folder().ends_with("tests"));
        }
        self.take(cases);
    }

    /// Groups Polygon's `01` and `01.a`.
    fn numbered(&self) -> Vec<Case> {
        let mut cases = BTreeMap::<&str, Case>::new();
        for file in &self.files {
            let is_answer = file.extension() == "a";
            let name = if is_answer { file.stem() } else { &file.relative };
            if name.rsplit('/').next().is_some_and(|it| it.bytes().all(|it| it.is_ascii_digit())) {
                let case = cases.entry(name).or_insert_with(|| Case::new(name, name));
                case.usual_answer = format!("{name}.a");
                case.new_answer = Some(file.path.with_extension("a"));
                let list = if is_answer { &mut case.answers } else { &mut case.inputs };
                list.push(file.path.clone());
            }
        }
        cases.into_values().collect()
    }

    fn partner_of(&self, path: &str) -> Option<String> {
        let mut positions = words::words(path).into_iter().map(|word| word.position(path));
        match positions.find_map(|position| self.models.get(&position)) {
            Some(swaps) => Some(words::swap(path, swaps)),
            None => words::usual_answer(path).map(|answer| answer.path),
        }
    }

    /// `None` if its path is not UTF-8.
    fn new_answer(&self, input: &ListedFile) -> Option<PathBuf> {
        let path = input.path.strip_prefix(self.folder).ok()?.to_str()?;
        let answer = self.partner_of(&path.replace(MAIN_SEPARATOR, "/"))?;
        Some(self.folder.join(PathBuf::from_iter(answer.split('/'))))
    }

    /// A folder that has no answers yet follows the others.
    fn wants_ans(&self, folder: &str) -> bool {
        let mut whole = self.cases.iter().filter(|case| case.is_whole());
        match whole.clone().find(|case| case.folder() == folder) {
            Some(neighbour) => neighbour.expects_only_ans(),
            None => whole.any(Case::expects_only_ans),
        }
    }

    fn take(&mut self, cases: Vec<Case>) {
        let taken: HashSet<_> =
            cases.iter().flat_map(Case::files).map(|it| it.as_os_str()).collect();
        self.files.retain(|file| !taken.contains(file.path.as_os_str()));
        self.cases.extend(cases);
    }
}

impl Pair<'_> {
    /// Whether it is named as contests do, such as `input1.txt` with `output1.txt`.
    pub fn is_usual(&self) -> bool {
        let usual = words::usual_answer(&self.input.relative);
        usual.is_some_and(|answer| answer.path.eq_ignore_ascii_case(&self.answer.relative))
    }

    fn rank(&self) -> impl Ord + use<> {
        let input = &self.input.relative;
        let form = words::usual_answer(input).map(|answer| answer.rank);
        (form, self.input_words.len(), input.clone())
    }
}

/// The best first, since a file may be in several.
fn pairs(files: &[ListedFile]) -> Vec<Pair<'_>> {
    let files = files.iter().filter(|file| file.may_be_case());
    let mut pairs = Vec::new();
    for group in files.into_group_map_by(|file| words::key(&file.relative)).into_values() {
        for (&input, &answer) in group.iter().cartesian_product(&group) {
            let differences = words::differences(&input.relative, &answer.relative);
            if !differences.is_empty() {
                let (input_words, answer_words) = differences.into_iter().unzip();
                pairs.push(Pair { input, answer, input_words, answer_words });
            }
        }
    }
    pairs.sort_by_cached_key(Pair::rank);
    pairs
}

/// `file` has the words `own` where its partner has `others`.
fn model(file: &ListedFile, own: &[Word], others: &[Word]) -> Option<(Position, Vec<Swap>)> {
    let swaps = own.iter().zip(others).map(|(own, other)| (own.text, other.text));
    Some((own.last()?.position(&file.relative), swaps.collect()))
}
