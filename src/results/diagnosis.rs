//! What is found out about a failure, beyond its verdict.

use serde::{Deserialize, Serialize};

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
