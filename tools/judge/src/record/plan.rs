//! Decides which cases `record` checks, writes and leaves.

use super::protection;
use judge_core::cases::Case;
use std::path::Path;

/// What the command was asked to do.
pub struct Request<'a> {
    pub all: &'a [Case],
    /// The problem's folder of cases.
    pub folder: &'a Path,
    /// That of `--case`, or empty.
    pub text: &'a str,
    pub overwrite: bool,
    pub has_brute_force: bool,
}

#[derive(Default)]
pub struct Plan<'a> {
    /// Nothing is written unless the program passes these.
    pub to_pass: Vec<&'a Case>,
    /// Each is run, or reported as broken. Its layout decides whether its answer is then written.
    pub to_record: Vec<&'a Case>,
    /// They lack answers that are not the program's to give, each for that reason.
    pub to_leave: Vec<(&'a Case, String)>,
}

impl<'a> Request<'a> {
    pub fn plan(&self) -> Plan<'a> {
        let mut plan = Plan::default();
        for case in self.all.iter().filter(|case| case.name.contains(self.text)) {
            if case.lacks_answer() {
                match self.reason_to_leave(case) {
                    Some(reason) => plan.to_leave.push((case, reason)),
                    None => plan.to_record.push(case),
                }
            } else if is_stray_answer(case) || self.may_replace(case) {
                plan.to_record.push(case);
            }
        }
        // Whoever replaces a protected answer has no better one to check the program against.
        let replaces_protected =
            |case: &&Case| case.is_recordable() && self.has_protected_answer(case);
        if !plan.to_record.iter().any(replaces_protected) {
            plan.to_pass = self.all.iter().filter(|case| self.must_pass(case)).collect();
        }
        plan
    }

    /// For a case that lacks an answer.
    fn reason_to_leave(&self, case: &Case) -> Option<String> {
        if !case.is_recordable() {
            return Some(format!("its input does not end in .in: {}", case.answer_remedy()));
        }
        let remedy = format!("add the true answer, or record one with `--case {}`", case.name);
        if let Some(file) = &case.possible_partner
            && case.name != self.text
        {
            return Some(format!("{file} may be its answer: {remedy}"));
        }
        if self.is_off_limits(case) {
            return Some(format!("its answer should not come from the solver: {remedy}"));
        }
        None
    }

    fn may_replace(&self, case: &Case) -> bool {
        self.overwrite && case.answer_file().is_some() && !self.is_off_limits(case)
    }

    fn must_pass(&self, case: &Case) -> bool {
        if is_stray_answer(case) {
            return false;
        }
        // Other answers may be the very ones that are out of date, or too large for a brute force.
        if self.overwrite || self.has_brute_force {
            return self.has_protected_answer(case);
        }
        !case.lacks_answer()
    }

    fn is_off_limits(&self, case: &Case) -> bool {
        protection::is_protected(case, self.folder)
            && !protection::asks_for(self.text, case, self.all)
    }

    fn has_protected_answer(&self, case: &Case) -> bool {
        case.answer_file().is_some() && protection::is_protected(case, self.folder)
    }
}

/// Its input is nowhere in the folder, so it says nothing of the program.
fn is_stray_answer(case: &Case) -> bool {
    case.lacks_input() && case.possible_partner.is_none()
}
