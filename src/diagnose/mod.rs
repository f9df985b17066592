//! Finding out why programs failed. Nothing here changes a verdict.

mod advice;
mod faulty_line;
mod hints;
pub mod suggest;

pub use hints::{Evidence, Forecasts};

use crate::basics::interrupt::Interrupted;
use crate::basics::parallel;
use crate::intake::{Plan, Row};
use crate::judge::Judge;
use crate::problem::{Catalogue, Problem};
use crate::results::{Outcome, Results};

/// Which of the costly diagnoses to make. Hints and advice are always given.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub faulty_line: bool,
    /// The smallest change that makes the program pass.
    pub fix: bool,
}

/// `results` has a row for each of the plan's, in the same order.
pub fn diagnose(
    results: Results,
    plan: &Plan,
    catalogue: &Catalogue,
    judge: &Judge,
    wanted: Wanted,
) -> Result<Results, Interrupted> {
    let forecasts = Forecasts::default();
    let rows: Vec<_> = results.results.into_iter().zip(&plan.rows).collect();
    let diagnosed = parallel::map_owned(judge.jobs(), rows, |(outcome, row)| {
        match outcome.problem_id().and_then(|id| catalogue.get(id)).filter(|_| !outcome.verdict.passed()) {
            Some(problem) => diagnose_row(outcome, row, problem, judge, &forecasts, wanted),
            None => outcome,
        }
    });
    judge.interrupt().check()?;
    Ok(Results { results: diagnosed, ..results })
}

fn diagnose_row(
    mut outcome: Outcome,
    row: &Row,
    problem: &Problem,
    judge: &Judge,
    forecasts: &Forecasts,
    wanted: Wanted,
) -> Outcome {
    if let Some(tutor) = problem.tutor.filter(|_| outcome.hint.is_none() && row.solution().is_some()) {
        let mut evidence = Evidence::new(tutor, forecasts);
        evidence.add(&problem.cases.all, &outcome.cases);
        outcome.hint = evidence.hint().map(str::to_owned);
    }
    if let Some(source) = row.source() {
        outcome.notes.extend(advice::find(source, &outcome.diagnostics, outcome.verdict));
        if wanted.faulty_line {
            outcome.faulty_line = faulty_line::find(judge, problem, source, &outcome);
        }
    }
    outcome
}
