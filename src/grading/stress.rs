//! A stress test as a grading, whose one case is found by a search.

use super::{GradingError, judging};
use crate::cases::Case;
use crate::diagnose::{Examiner, Wanted};
use crate::intake::{Plan, Row};
use crate::judge::conclude::conclude;
use crate::judge::{Judge, Observer, Runs, Submission};
use crate::problem::{Problem, Tutor};
use crate::results::{Outcome, Scoring};
use crate::stress::{Finding, Halt, Search, Trials};
use std::path::Path;

pub enum Stressed {
    Passed,
    /// The program does not compile, or could not be judged.
    CannotRun(Outcome),
    Failed(Box<Finding>, Outcome),
}

pub struct StressTest<'a> {
    pub judge: &'a Judge,
    /// With the cases that are run before the search.
    pub problem: &'a Problem,
    pub tutor: &'a dyn Tutor,
    pub observer: Observer<'a>,
}

impl StressTest<'_> {
    /// Looks for a failure of the program at `path`, and diagnoses the least one.
    pub fn run(&self, path: &Path, search: Search) -> Result<Stressed, GradingError> {
        let Self { judge, problem, tutor, observer } = *self;
        let plan = Plan::of_program(path, &problem.id, judge.languages())?;
        let row = &plan.rows[0];
        let Some(solution) = row.solution() else { return Ok(Stressed::Passed) };
        let submission = &Submission::new(solution.clone());
        let stressed = match (Trials { judge, submission, problem, tutor, is_serial: false, observer }).stress(search) {
            Ok(None) => Stressed::Passed,
            Ok(Some(finding)) => {
                let failure = &finding.shrunk.failure;
                let case = Case::public(failure.outcome.name.clone(), failure.solved.clone());
                let outcome = self.diagnosed(row, finding.runs.clone(), &[case]);
                Stressed::Failed(Box::new(finding), outcome)
            }
            Err(Halt::CannotRun(runs)) => Stressed::CannotRun(self.diagnosed(row, *runs, &[])),
            Err(Halt::Interrupted(interrupted)) => return Err(interrupted.into()),
        };
        judge.interrupt().check()?;
        Ok(stressed)
    }

    fn diagnosed(&self, row: &Row, runs: Runs, cases: &[Case]) -> Outcome {
        let outcome = judging::of_row(conclude(runs, 1, row.source(), Scoring::All), row, Some(self.problem));
        let wanted = Wanted { public_diagnosis: true, faulty_line: true, ..Wanted::default() };
        Examiner::new(self.judge, self.problem, wanted).diagnose(outcome, row, cases)
    }
}
