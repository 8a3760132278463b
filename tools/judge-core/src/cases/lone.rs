//! Tells whether a file with no partner is half of a case, and what its partner would be called.

use super::case::{Case, is_recordable_answer, is_recordable_input};
use super::listing::ListedFile;
use super::pairing::Pair;
use super::sides::Sides;
use super::words::{self, Part, Position, REFUSAL, Side, Swap, Word};
use std::collections::HashMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// How the whole cases in a folder are named.
pub struct Naming<'a> {
    folder: &'a Path,
    sides: &'a Sides,
    /// For the position of a word in a case's file, the swaps that give the partner's path.
    models: HashMap<Position, Vec<Swap>>,
    has_cases: bool,
    answer_extension: &'static str,
}

impl<'a> Naming<'a> {
    pub fn of(folder: &'a Path, sides: &'a Sides, pairs: &[Pair]) -> Self {
        let mut models = HashMap::new();
        for Pair { input, answer, .. } in pairs.iter().filter(|it| it.answer.extension() != REFUSAL)
        {
            let forth = words::differences(&input.relative, &answer.relative);
            let back = forth.iter().map(|(a, b)| (b.clone(), a.clone())).collect();
            for (file, differences) in [(input, forth), (answer, back)] {
                let (last, _) = differences.last().expect("the paths of a pair differ");
                let swaps = differences.iter().map(|(a, b)| Swap {
                    part: a.part,
                    from: a.text,
                    to: b.text,
                });
                models.entry(last.position(&file.relative)).or_insert_with(|| swaps.collect());
            }
        }
        let has_ans = pairs.iter().any(|pair| pair.answer.extension() == "ans");
        let answer_extension = if has_ans { "ans" } else { "out" };
        Self { folder, sides, models, has_cases: !pairs.is_empty(), answer_extension }
    }

    /// `None` unless its name says that it has lost its partner.
    pub fn half_case(&self, file: &ListedFile) -> Option<Case> {
        let path = &file.relative;
        let partner = self.partners_of(path).next()?;
        if !self.sides.is_case(path, &partner) {
            let mut case = Case::new(&words::case_name(&partner, path), &partner);
            case.add_answer(file);
            return Some(case);
        }
        let mut case = Case::new(&words::case_name(path, &partner), path);
        case.input = Some(file.path.clone());
        case.usual_answer = self.recorded_answer(path).unwrap_or(partner);
        case.new_answer = self.new_answer(file);
        Some(case)
    }

    /// The likeliest first: by the cases beside it, as contests name them, by its folder, and by its
    /// own ending.
    fn partners_of(&self, path: &str) -> impl Iterator<Item = String> {
        let model = words::words(path).iter().find_map(|it| self.models.get(&it.position(path)));
        let candidates = [
            model.map(|swaps| words::swap(path, swaps)),
            words::usual_answer(path),
            self.partner_by_folder(path),
            self.partner_by_ending(path),
        ];
        let is_partner =
            move |it: &String| self.sides.is_case(path, it) || self.sides.is_case(it, path);
        candidates.into_iter().flatten().filter(is_partner)
    }

    /// Among answers there may be anything, such as the programs in Library Checker's `sol/`. But a
    /// file there that looks like an input must not be passed over.
    fn partner_by_folder(&self, path: &str) -> Option<String> {
        let (_, name) = words::folder_and_name(path);
        let looks_like_input = words::words(name).iter().any(Word::is_for_input);
        if self.sides.by_folder(path)? == Side::Answer && !looks_like_input {
            return None;
        }
        self.sides.counterpart(path)
    }

    fn partner_by_ending(&self, path: &str) -> Option<String> {
        let last = words::words(path).pop()?;
        if last.part == Part::AfterNumber && last.is_for_input() {
            // A bare number, as in `notes/2024`, may be anything.
            let (folder, _) = words::folder_and_name(path);
            let is_input = folder.ends_with("tests/") || !self.has_cases;
            return is_input.then(|| format!("{path}.a"));
        }
        let stem = words::stem(path);
        match words::extension(path).as_str() {
            "in" => Some(format!("{stem}.{}", self.answer_extension)),
            "out" | "ans" | REFUSAL => Some(format!("{stem}.in")),
            _ => None,
        }
    }

    /// The file that `record` would write for this input, if any.
    fn recorded_answer(&self, input: &str) -> Option<String> {
        if !is_recordable_input(Path::new(input)) {
            return None;
        }
        self.partners_of(input).find(|answer| is_recordable_answer(Path::new(answer)))
    }

    /// `recorded_answer`, by the input's true path. `None` too if that is not UTF-8.
    fn new_answer(&self, input: &ListedFile) -> Option<PathBuf> {
        let path = input.path.strip_prefix(self.folder).ok()?.to_str()?;
        let answer = self.recorded_answer(&path.replace(MAIN_SEPARATOR, "/"))?;
        Some(self.folder.join(PathBuf::from_iter(answer.split('/'))))
    }
}
