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
