//! What is found out about a failure, beyond its verdict.

use super::Verdict;
use super::exhibit::Exhibit;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What some runs of a program tell about its mistake.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Diagnosis {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faulty_line: Option<FaultyLine>,
}

/// A small input that the program fails on, made without any secret case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    /// The whole of it.
    pub input: String,
    /// A shell command that shows the failure, in the folder of the student's file.
    pub command: String,
    pub verdict: Verdict,
    pub message: String,
    /// The first is the start of the input.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exhibits: Vec<Arc<Exhibit>>,
}

/// What the compiler's run-time checks reported on a failing case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FaultyLine {
    pub case: String,
    pub file: String,
    pub line: usize,
    pub code: String,
    /// The sort of fault, without values from the case.
    pub kind: String,
    pub message: String,
}

/// A small change to the source, after which the program passed every case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// One line, such as "with this change to line 12 it passes all 54 cases".
    pub description: String,
    /// How many separate mistakes it mends.
    pub edits: usize,
    /// A unified diff against the student's file as it was handed in.
    pub patch: String,
}
