//! Finding out why programs failed. Nothing here changes a verdict.

mod advice;
mod constant;
mod counterexample;
mod examination;
mod examiner;
mod faulty_line;
mod hints;
pub mod suggest;

pub use examiner::Examiner;

use crate::basics::interrupt::Interrupted;
use crate::basics::parallel;
use crate::cases::Case;
use crate::intake::Plan;
use crate::judge::Judge;
use crate::problem::Catalogue;
use crate::results::{CaseOutcome, Results, Verdict};
use serde::Serialize;

/// Which of the costly diagnoses to make. Hints and advice are always given.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// What a student may see of a row with secret cases. On a built-in problem it runs the bundled ones.
    pub public_diagnosis: bool,
    pub counterexample: bool,
    pub faulty_line: bool,
    /// The smallest change that makes the program pass.
    pub fix: bool,
}

/// A case, and what became of a run on it.
#[derive(Clone)]
struct Observation<'a> {
    case: &'a Case,
    outcome: CaseOutcome,
}

/// A step could not be made, through no fault of the program.
struct Unfinished;

/// `results` has a row for each of the plan's, in the same order.
pub fn diagnose(
    results: Results,
    plan: &Plan,
    catalogue: &Catalogue,
    judge: &Judge,
    wanted: Wanted,
) -> Result<Results, Interrupted> {
    let examiners: Vec<_> = catalogue.problems.iter().map(|problem| Examiner::new(judge, problem, wanted)).collect();
    let rows: Vec<_> = results.results.into_iter().zip(&plan.rows).collect();
    let diagnosed = parallel::map_owned(judge.jobs(), rows, |(outcome, row)| {
        match examiners.iter().find(|examiner| examiner.problem.id == outcome.problem) {
            Some(examiner) if !outcome.verdict.passed() => examiner.diagnose(outcome, row, &examiner.problem.cases.all),
            _ => outcome,
        }
    });
    judge.interrupt().check()?;
    Ok(Results { results: diagnosed, ..results })
}

impl<'a> Observation<'a> {
    /// Without the cases that were not run or not judged, which say nothing of the program.
    fn of_runs(cases: &'a [Case], outcomes: &[CaseOutcome]) -> Vec<Self> {
        let runs = cases.iter().zip(outcomes).filter(|(_, run)| !run.not_run && run.verdict != Verdict::JudgeError);
        runs.map(|(case, outcome)| Self { case, outcome: outcome.clone() }).collect()
    }

    fn size(&self) -> u64 {
        self.case.input().length()
    }

    /// All that a diagnosis takes from it.
    fn essentials(&self) -> impl Serialize {
        let CaseOutcome { name, visibility, verdict, kind, printed, .. } = &self.outcome;
        (self.case.digest.as_bytes(), name, visibility, verdict, kind, printed)
    }
}
