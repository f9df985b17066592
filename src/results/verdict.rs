//! The verdicts.

use serde::{Deserialize, Serialize};
use std::fmt;

/// What became of one case, or of a whole submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// `AC`: the output is right.
    #[serde(rename = "AC")]
    Accepted,
    /// `WA`: the output is wrong.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// `TLE`: too much CPU time, or too long asleep.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// `MLE`: too much resident memory.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// `OLE`: too much output.
    #[serde(rename = "OLE")]
    OutputLimit,
    /// `RE`: a crash or a non-zero exit status.
    #[serde(rename = "RE")]
    RuntimeError,
    /// `CE`: the source does not compile.
    #[serde(rename = "CE")]
    CompileError,
    /// `MISSING`: nothing was handed in.
    #[serde(rename = "MISSING")]
    Missing,
    /// `JE`: a fault of the judge or its data, never of the student.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    /// The short form, such as `WA`.
    pub fn code(self) -> &'static str {
        self.words().0
    }

    /// The long form, such as `wrong answer`.
    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    /// Whether this is `AC`.
    pub fn passed(self) -> bool {
        self == Self::Accepted
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::CompileError => ("CE", "compile error"),
            Self::Missing => ("MISSING", "nothing handed in"),
            Self::JudgeError => ("JE", "could not be judged"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.code())
    }
}
