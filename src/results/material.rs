//! What a teacher needs at hand to review a failure. No report for a student reads it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most text of failed cases that one grading keeps for a problem.
pub const MAX_CASE_TEXT_BYTES: usize = 32 << 20;

/// One file of a program, as it was judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProgramFile {
    /// What the student called it.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseText {
    pub input: String,
    pub answer: String,
}

/// The cases that somebody failed, by problem and then by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FailedCases(BTreeMap<String, BTreeMap<String, CaseText>>);

impl FailedCases {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, problem: &str, case: &str) -> Option<&CaseText> {
        self.0.get(problem)?.get(case)
    }

    pub fn insert(&mut self, problem: &str, case: &str, text: CaseText) {
        self.0.entry(problem.to_owned()).or_default().insert(case.to_owned(), text);
    }

    pub fn absorb(&mut self, other: Self) {
        for (problem, cases) in other.0 {
            self.0.entry(problem).or_default().extend(cases);
        }
    }
}
