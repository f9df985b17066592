//! Results as plain data. This is the JSON format, and every report is made from it alone.

use crate::basics::files;
use crate::results::exhibit::Exhibit;
use crate::results::{Rejection, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    /// What each problem was judged on.
    #[serde(default)]
    pub conditions: BTreeMap<String, Conditions>,
    #[serde(default)]
    pub scoring: Scoring,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub results: Vec<Outcome>,
}

/// For ready-made outputs there are only the cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    /// A hash of the cases' names and inputs.
    pub cases: String,
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
    pub sandbox: bool,
    /// A hash of the languages' commands and allowances.
    pub languages: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: usize,
    pub of: usize,
    /// A hash of the whole class's names and problems.
    pub class: String,
}

/// One student's program for one problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The student, or the stem of the file.
    pub name: String,
    /// The student's id on the learning platform, or empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// The problem's id, or empty if it could not be told.
    pub problem: String,
    /// The file that was judged.
    #[serde(default)]
    pub source: String,
    /// That of the first failing case, unless something could not be judged.
    pub verdict: Verdict,
    /// How many cases passed.
    pub passed: usize,
    /// How many cases there are.
    pub total: usize,
    /// From 0 to 100, or `None` if it is not known.
    pub score: Option<f64>,
    /// Why no case was run, for `CE`, `MISSING` and some `JE`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) exhibits: Vec<Arc<Exhibit>>,
    /// Remarks on how the submission was found and built.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The likely mistake. It completes "the results match a program that".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) faulty_line: Option<FaultyLine>,
    /// In natural order of their names.
    #[serde(default)]
    pub cases: Vec<CaseOutcome>,
}

/// One run of a program on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseOutcome {
    /// The case's path inside its folder, without the extension.
    pub name: String,
    /// What became of the run.
    pub verdict: Verdict,
    /// CPU time in milliseconds.
    #[serde(default)]
    pub cpu_ms: f64,
    /// Peak resident memory in KiB.
    #[serde(default)]
    pub memory_kib: u64,
    /// Why it failed, or empty.
    #[serde(default)]
    pub message: String,
    /// The sort of failure, in words that give nothing of the case away.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub kind: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) exhibits: Vec<Arc<Exhibit>>,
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

/// How verdicts become a mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The share of cases passed
    #[default]
    Cases,
    /// The share of groups (subfolders) in which every case passed
    Groups,
    /// 100 if every case passed, else 0
    All,
}

impl Scoring {
    pub fn score(self, cases: &[CaseOutcome]) -> f64 {
        let mut units = BTreeMap::new();
        for case in cases {
            let unit = match self {
                Self::Cases => &case.name,
                Self::Groups => group_of(&case.name),
                Self::All => "",
            };
            *units.entry(unit).or_insert(true) &= case.verdict.passed();
        }
        let passed = units.values().filter(|&&passed| passed).count();
        let score = (1000.0 * passed as f64 / units.len().max(1) as f64).round() / 10.0;
        // Rounding never gives full marks to a program that failed.
        if passed < units.len() { score.min(99.9) } else { score }
    }
}

pub fn group_of(case_name: &str) -> &str {
    case_name.rsplit_once('/').map_or("", |(group, _)| group)
}

/// Whether students may see a case's input and answer.
pub fn is_sample(case_name: &str) -> bool {
    case_name.split_once('/').is_some_and(|(top, _)| top.eq_ignore_ascii_case("sample"))
}

impl Outcome {
    /// A row for which no case has run.
    pub(crate) fn new(verdict: Verdict, message: String) -> Self {
        Self {
            name: String::new(),
            id: String::new(),
            problem: String::new(),
            source: String::new(),
            verdict,
            passed: 0,
            total: 0,
            score: (verdict != Verdict::JudgeError).then_some(0.0),
            message,
            exhibits: Vec::new(),
            notes: Vec::new(),
            hint: None,
            faulty_line: None,
            cases: Vec::new(),
        }
    }

    /// The row for these runs, which are the first of `total` cases.
    pub(crate) fn of_cases(cases: Vec<CaseOutcome>, total: usize, scoring: Scoring) -> Self {
        let mut outcome = Self { total, cases, ..Self::new(Verdict::Accepted, String::new()) };
        outcome.verdict = outcome.deciding_case().map_or(Verdict::Accepted, |case| case.verdict);
        outcome.passed = outcome.cases.len() - outcome.failures().count();
        let is_known = outcome.cases.len() == total || scoring == Scoring::All;
        outcome.score = (is_known && outcome.verdict != Verdict::JudgeError).then(|| scoring.score(&outcome.cases));
        outcome
    }

    /// Names the row for the file or folder that was judged.
    pub(crate) fn named_after(self, path: &Path) -> Self {
        let name = files::label(path.file_stem().map_or(path, Path::new));
        Self { name, source: files::label(path), ..self }
    }

    /// The cases that did not pass.
    pub fn failures(&self) -> impl Iterator<Item = &CaseOutcome> {
        self.cases.iter().filter(|case| !case.verdict.passed())
    }

    pub(crate) fn deciding_case(&self) -> Option<&CaseOutcome> {
        self.failures().find(|case| case.verdict == Verdict::JudgeError).or_else(|| self.failures().next())
    }

    /// The message behind the verdict.
    pub(crate) fn reason(&self) -> &str {
        self.deciding_case().map_or(&self.message, |case| &case.message)
    }

    /// Tells rows apart, within one run and between runs.
    pub(crate) fn identity(&self) -> (&str, &str, &str) {
        (&self.name, &self.id, &self.problem)
    }

    /// The name, with the platform id if there is one.
    pub(crate) fn student(&self) -> String {
        if self.id.is_empty() || self.id == self.name {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.id)
        }
    }
}

impl CaseOutcome {
    pub(crate) fn new(name: &str, checked: Result<(), Rejection>) -> Self {
        let (verdict, kind, message, mut exhibits) = match checked {
            Ok(()) => (Verdict::Accepted, "", String::new(), Vec::new()),
            Err(rejection) => (rejection.verdict, rejection.kind, rejection.message, rejection.exhibits),
        };
        exhibits.shrink_to_fit();
        Self { name: name.to_owned(), verdict, cpu_ms: 0.0, memory_kib: 0, message, kind: kind.to_owned(), exhibits }
    }
}

impl Results {
    pub fn new(conditions: BTreeMap<String, Conditions>, scoring: Scoring, results: Vec<Outcome>) -> Self {
        let mut results = Self { format: FORMAT, conditions, scoring, shard: None, results };
        results.sort();
        results
    }

    /// Puts the rows in natural order of name, id and problem.
    fn sort(&mut self) {
        self.results.sort_by(|left, right| {
            crate::basics::text::natural_order(&left.name, &right.name)
                .then_with(|| left.identity().cmp(&right.identity()))
        });
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.of)
    }
}
