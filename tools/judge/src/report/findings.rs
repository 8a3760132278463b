//! A build's findings, in words.

use super::{note, warning};
use crate::finding::{Finding, Kind, Rejected};
use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::sync::Mutex;

/// Each once, however many problems it is true of.
pub fn notes(findings: &[Finding]) {
    static GIVEN: Mutex<BTreeSet<Finding>> = Mutex::new(BTreeSet::new());
    let mut given = GIVEN.lock().expect("no report panics");
    for finding in findings.iter().filter(|&finding| given.insert(finding.clone())) {
        if finding.kind == Kind::Warning {
            warning(&finding.to_string());
        } else {
            note(&finding.to_string());
        }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.kind {
            Kind::Note => f.write_str("note: ")?,
            Kind::Hint => f.write_str("hint: ")?,
            Kind::Fault | Kind::Warning => {}
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)?;
        match &self.remedy {
            Some(remedy) => write!(f, ": {remedy}")?,
            None if !self.details.is_empty() => f.write_str(":")?,
            None => {}
        }
        if !self.details.is_empty() {
            write!(f, "\n{}", self.details.join("\n").trim_end())?;
        }
        Ok(())
    }
}

impl Display for Rejected {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}", self.fault)?;
        for hint in &self.hints {
            write!(f, "\n{hint}")?;
        }
        Ok(())
    }
}
