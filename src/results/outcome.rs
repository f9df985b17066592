//! What became of one program, and of one run of it.

use super::Delivery;
use super::exhibit::Exhibit;
use super::marks::Mark;
use super::material::ProgramFile;
use super::printed::Printed;
use super::{Counterexample, Diagnosis, FaultyLine, Fix, Placement, Rejection, Scoring, Verdict, Visibility};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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
    /// Remarks that students must not see.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) teacher_notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Delivery::is_unknown")]
    pub(crate) delivery: Delivery,
    /// Only where an assignment file was applied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mark: Option<Mark>,
    /// The likely mistake. It completes "the results match a program that".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) faulty_line: Option<FaultyLine>,
    /// What the student gets in place of those two, where some case is secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) public_diagnosis: Option<Diagnosis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) counterexample: Option<Counterexample>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fix: Option<Fix>,
    /// The machine kept the search for a `fix` from finishing, so there may be one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_search_unfinished: bool,
    /// What the compiler said, until it is diagnosed.
    #[serde(skip)]
    pub(crate) diagnostics: String,
    /// The main file comes first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) files: Vec<ProgramFile>,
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
    /// The case counts as a `TLE` without having been run, because of earlier time-outs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not_run: bool,
    /// A `TLE` whose run came to its end soon after the limit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) nearly_in_time: bool,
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
    /// Not saved, since the name gives it.
    #[serde(skip)]
    pub(crate) group: Arc<str>,
    #[serde(default, skip_serializing_if = "Visibility::follows_from_name")]
    pub(crate) visibility: Visibility,
    /// Only for a failure, and only until it is diagnosed.
    #[serde(skip)]
    pub(crate) printed: Option<Printed>,
    /// All but the verdict and its kind was taken out for a student.
    #[serde(skip)]
    pub(crate) is_withheld: bool,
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
            teacher_notes: Vec::new(),
            delivery: Delivery::default(),
            mark: None,
            hint: None,
            faulty_line: None,
            public_diagnosis: None,
            counterexample: None,
            fix: None,
            is_search_unfinished: false,
            diagnostics: String::new(),
            files: Vec::new(),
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

    /// `None` if the problem could not be told.
    pub(crate) fn problem_id(&self) -> Option<&str> {
        Some(self.problem.as_str()).filter(|id| !id.is_empty())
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

    pub(crate) fn is_same_student(&self, other: &Self) -> bool {
        self.name == other.name && self.id == other.id
    }

    /// Every note, for the teacher's reports.
    pub(crate) fn all_notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().chain(&self.teacher_notes).map(String::as_str)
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
    pub(crate) fn new(checked: Result<(), Rejection>) -> Self {
        let (verdict, kind, message, mut exhibits) = match checked {
            Ok(()) => (Verdict::Accepted, "", String::new(), Vec::new()),
            Err(rejection) => (rejection.verdict, rejection.kind, rejection.message, rejection.exhibits),
        };
        exhibits.shrink_to_fit();
        Self {
            name: String::new(),
            verdict,
            not_run: false,
            nearly_in_time: false,
            cpu_ms: 0.0,
            memory_kib: 0,
            message,
            kind: kind.to_owned(),
            exhibits,
            group: Arc::default(),
            visibility: Visibility::default(),
            printed: None,
            is_withheld: false,
        }
    }

    pub(crate) fn is_secret(&self) -> bool {
        self.visibility == Visibility::Secret
    }

    /// Says which case this is the outcome of.
    pub(crate) fn on(self, case: &Placement) -> Self {
        Self { name: case.name.clone(), group: Arc::clone(&case.group), visibility: case.visibility, ..self }
    }
}
