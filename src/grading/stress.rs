//! A stress test as a grading, whose one case is found by a search.

use super::{GradingError, judging};
use crate::cases::{Case, CaseSet};
use crate::diagnose::{Evidence, Forecasts, Wanted, diagnose};
use crate::intake::Plan;
use crate::judge::conclude::conclude;
use crate::judge::{Judge, Observer, Submission};
use crate::problem::{Catalogue, Problem, Tutor};
use crate::results::{Outcome, Results, Scoring};
use crate::stress::{Finding, Search, Stress};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

pub enum Stressed {
    /// No input failed, of so many.
    Passed {
        runs: usize,
    },
    /// The program does not compile, or could not be judged.
    CannotRun(Outcome),
    Failed(Shrunk, Outcome),
}

pub struct Shrunk {
    pub case: Case,
    /// The case that failed first, and how long it took to find.
    pub found_on: String,
    pub found_after: Duration,
    /// Whether every smaller input was tried.
    pub is_minimal: bool,
}

/// Runs the problem's cases and then `search`, and diagnoses the least failure.
pub fn stress(
    judge: &Judge,
    mut problem: Problem,
    tutor: &dyn Tutor,
    path: &Path,
    search: &Search,
    observer: Observer,
) -> Result<Stressed, GradingError> {
    let plan = Plan::of_program(path, &problem.id, judge.languages())?;
    let row = &plan.rows[0];
    let Some(submission) = row.solution().cloned().map(Submission::new) else {
        return Ok(Stressed::Passed { runs: 0 });
    };
    let forecasts = Forecasts::default();
    let mut evidence = Evidence::new(tutor, &forecasts);
    let first_cases = std::mem::take(&mut problem.cases).all;
    let mut witness = |cases: &_, outcomes: &_| evidence.add(cases, outcomes);
    let (runs, failure) =
        match Stress::new(judge, &submission, &problem, tutor, observer, &mut witness).run(first_cases, search)? {
            Finding::Nothing { runs } => return Ok(Stressed::Passed { runs }),
            Finding::CannotRun(runs) => (runs, None),
            Finding::Failure(failure) => {
                problem.cases = CaseSet { all: vec![failure.shrunk], ..CaseSet::default() };
                (failure.runs, Some((failure.found_on, failure.found_after, failure.is_minimal)))
            }
        };

    let outcome = judging::of_row(conclude(runs, 1, row.source(), Scoring::All), row, Some(&problem));
    let outcome = Outcome { hint: evidence.hint().map(str::to_owned), ..outcome };
    let results = Results::new(BTreeMap::new(), Scoring::All, vec![outcome]);
    let mut catalogue = Catalogue { problems: vec![problem] };
    let outcome = diagnose(results, &plan, &catalogue, judge, Wanted { faulty_line: true, ..Wanted::default() })?
        .results
        .remove(0);
    Ok(match (failure, catalogue.problems.remove(0).cases.all.pop()) {
        (Some((found_on, found_after, is_minimal)), Some(case)) => {
            Stressed::Failed(Shrunk { case, found_on, found_after, is_minimal }, outcome)
        }
        _ => Stressed::CannotRun(outcome),
    })
}
