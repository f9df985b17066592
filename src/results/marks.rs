//! Points: each row's, and each student's total.

use super::{Outcome, Results, Verdict};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// What the problems share where nothing gives them points.
pub const USUAL_MAXIMUM: f64 = 100.0;

/// What one row is worth in the end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// `None` until the teacher has settled it.
    pub points: Option<f64>,
    pub out_of: f64,
    /// Why the points are not what the score alone gives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
    /// What the teacher must decide, unless that is a `JE`'s own message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// The teacher's, to the student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

/// The class by student, in the order of the results.
pub struct Marks<'a> {
    pub students: Vec<StudentMarks<'a>>,
    /// False if no assignment file was applied, so that the points are only the scores again.
    pub are_assigned: bool,
}

pub struct StudentMarks<'a> {
    /// Never empty.
    pub rows: Vec<MarkedRow<'a>>,
    /// `None` while a row is unsettled.
    pub total: Option<f64>,
    pub out_of: f64,
}

pub struct MarkedRow<'a> {
    pub outcome: &'a Outcome,
    pub mark: Cow<'a, Mark>,
}

/// Rounds to so many decimals, but never up to full marks.
pub fn rounded(value: f64, full: f64, decimals: i32) -> f64 {
    const NOISE: f64 = 1e-9;
    let scale = 10_f64.powi(decimals);
    let [steps, full_steps] = [value, full].map(|number| (number * scale + NOISE).round());
    let is_short = value < full - NOISE && steps >= full_steps;
    (if is_short { (full_steps - 1.0).max(0.0) } else { steps }) / scale
}

impl Mark {
    /// `out_of` as it is shown. Problems that share points may each have a third.
    pub fn maximum(&self) -> f64 {
        rounded(self.out_of, self.out_of, 2)
    }
}

impl<'a> Marks<'a> {
    pub fn of(results: &'a Results) -> Self {
        let problems: BTreeSet<_> = results.results.iter().filter_map(Outcome::problem_id).collect();
        let out_of = USUAL_MAXIMUM / problems.len().max(1) as f64;
        let are_assigned = results.results.iter().any(|row| row.mark.is_some());
        let marked = |outcome: &'a Outcome| {
            let out_of = if outcome.problem_id().is_some() { out_of } else { 0.0 };
            let by_score =
                || Mark { points: outcome.score.map(|score| out_of * score / 100.0), out_of, ..Mark::default() };
            MarkedRow { outcome, mark: outcome.mark.as_ref().map_or_else(|| Cow::Owned(by_score()), Cow::Borrowed) }
        };
        let students = results.results.chunk_by(Outcome::is_same_student).map(|rows| {
            let rows: Vec<_> = rows.iter().map(marked).collect();
            let out_of = rows.iter().map(|row| row.mark.out_of).sum();
            // Thirds that were each rounded must still add up to full marks.
            let exact = |row: &MarkedRow| {
                row.mark.points.map(|points| if points == row.mark.maximum() { row.mark.out_of } else { points })
            };
            let sum = rows.iter().map(exact).sum::<Option<f64>>();
            // A mean of scores has one decimal, as they do.
            let total = sum.map(|sum| rounded(sum, out_of, if are_assigned { 2 } else { 1 }));
            StudentMarks { rows, total, out_of: rounded(out_of, out_of, 2) }
        });
        Self { students: students.collect(), are_assigned }
    }
}

impl<'a> StudentMarks<'a> {
    /// Any row serves for the student's name and id.
    pub fn first(&self) -> &'a Outcome {
        self.rows[0].outcome
    }

    pub fn comment(&self) -> Option<&str> {
        self.rows.iter().find_map(|row| row.mark.comment.as_deref())
    }
}

impl MarkedRow<'_> {
    /// What the teacher must settle before this row has points.
    pub fn open_question(&self) -> Option<&str> {
        let fault = (self.outcome.verdict == Verdict::JudgeError).then(|| self.outcome.reason());
        self.mark.question.as_deref().or(fault).filter(|_| self.mark.points.is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_reaches_full_marks_from_below() {
        let values = [(99.95, 100.0, 1, 99.9), (100.0, 100.0, 1, 100.0), (6.666, 10.0, 2, 6.67), (0.999, 1.0, 2, 0.99)];
        for (value, full, decimals, expected) in
            values.into_iter().chain([(0.1 + 0.2, 0.3, 2, 0.3), (12.0, 10.0, 2, 12.0)])
        {
            assert_eq!(rounded(value, full, decimals), expected, "{value} of {full}");
        }
    }
}
