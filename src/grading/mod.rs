//! The stages of a grading, put together. `test`, `grade`, `stress` and the library all come through here.

mod identical;
mod judging;
mod material;
mod stress;

pub use judging::Tally;
pub use stress::{StressTest, Stressed};

use crate::basics::files::FileError;
use crate::basics::interrupt::Interrupted;
use crate::course::{Assignment, AssignmentError, Scope, judging_keys, mark};
use crate::diagnose::{self, diagnose, suggest};
use crate::intake::{HandedIn, Intake, IntakeError, Plan};
use crate::judge::{Judge, Observer};
use crate::problem::Catalogue;
use crate::results::{Results, Scoring};

#[derive(Debug, thiserror::Error)]
pub enum GradingError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
}

impl From<IntakeError> for GradingError {
    fn from(error: IntakeError) -> Self {
        match error {
            IntakeError::File(error) => error.into(),
            IntakeError::Assignment(error) => error.into(),
            IntakeError::Interrupted(error) => error.into(),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub scoring: Scoring,
    /// Stops a program at its first failing case.
    pub fails_fast: bool,
    /// After so many time-outs, in case order, a program's other cases fail without being run.
    pub give_up_after: Option<usize>,
    /// Results come from the cache, and go to it.
    pub is_recorded: bool,
    pub diagnoses: diagnose::Wanted,
}

#[derive(Clone, Copy)]
pub struct Grading<'a> {
    pub judge: &'a Judge,
    /// The problems that can be graded, with their cases.
    pub catalogue: &'a Catalogue,
    pub assignment: &'a Assignment,
    pub rules: Rules,
    pub observer: Observer<'a>,
}

pub struct Graded {
    pub plan: Plan,
    pub results: Results,
    pub tally: Tally,
}

impl Grading<'_> {
    pub fn plan(&self, handed_in: &HandedIn) -> Result<Plan, IntakeError> {
        let Self { catalogue, assignment, judge, observer, .. } = *self;
        Intake { catalogue, assignment, judge, observer }.plan(handed_in)
    }

    pub fn run(&self, handed_in: &HandedIn) -> Result<Graded, GradingError> {
        let plan = self.plan(handed_in)?;
        let (results, tally) = judging::judge(&plan, self)?;
        let mut results = diagnose(results, &plan, self.catalogue, self.judge, self.rules.diagnoses)?;
        if self.rules.diagnoses.fix {
            suggest::add_fixes(&mut results, &plan, self.catalogue, self.judge, self.observer)?;
        }
        let results = material::attach(results, &plan, self.catalogue)?.sorted();
        let results = Results { judged_under: judging_keys(self.assignment, self.rules.diagnoses.fix), ..results };
        let results = mark(results, self.assignment, scope(handed_in))?;
        // The judging found intake's runs in the cache, but they were made just now.
        let early = plan.rows.iter().map(|row| row.runs_made).sum::<usize>().min(tally.recalled);
        Ok(Graded { plan, results, tally: Tally { made: tally.made + early, recalled: tally.recalled - early } })
    }
}

fn scope(handed_in: &HandedIn) -> Scope {
    match handed_in {
        HandedIn::Class(download) if download.student.is_none() => Scope::Class,
        _ => Scope::OneStudent,
    }
}
