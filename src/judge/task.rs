//! What the judge is asked to do, and what it answers.

use super::pace::Pace;
use super::run;
use super::skipping::Skipping;
use crate::build::{Build, Remarks, Solution};
use crate::cases::Case;
use crate::problem::Problem;
use crate::results::CaseOutcome;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A solution, with its build once there is one.
pub struct Submission {
    pub solution: Solution,
    /// An error here is a fault of the judge.
    pub(super) build: Mutex<Option<Arc<Result<Build, String>>>>,
    pub(super) pace: Pace,
}

/// One submission to run on some cases.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub submission: &'a Submission,
    pub problem: &'a Problem,
    pub cases: &'a [Case],
    /// Ends the task at the first case, in order, that this holds for.
    pub stop_at: Option<&'a (dyn Fn(&CaseOutcome) -> bool + Sync)>,
    pub skipping: Skipping,
    /// One worker runs all its cases, so none is run beyond where it stops.
    pub is_serial: bool,
    /// Results come from the cache, and go to it.
    pub is_recorded: bool,
    /// The build stays with the submission, for a later task.
    pub keeps_build: bool,
}

/// All that running a task found out.
#[derive(Clone)]
pub struct Runs {
    /// An error is a fault of the judge.
    pub remarks: Result<Remarks, String>,
    /// In the order of the cases, up to where the task stopped.
    pub cases: Vec<CaseOutcome>,
    /// How many of them came from the cache.
    pub recalled: usize,
}

/// The runs that are left of programs that have timed out. They come last.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Backlog {
    pub runs: usize,
    /// How long they are likely to take.
    pub time: Duration,
}

pub enum Event<'a> {
    /// So many more runs are to come.
    Expected(usize),
    /// So many more runs are done.
    Advanced(usize),
    /// The backlog of all tasks has changed to this.
    Backlog(Backlog),
    /// A task's first failing case, as soon as all cases before it have passed.
    FirstFailure(&'a CaseOutcome),
}

pub type Observer<'a> = &'a (dyn Fn(Event) + Sync);

impl Submission {
    pub fn new(solution: Solution) -> Self {
        Self { solution, build: Mutex::default(), pace: Pace::default() }
    }

    /// For more runs of a program that had these. A time-out of a known runaway need not be repeated.
    pub fn after(solution: Solution, earlier: &[CaseOutcome]) -> Self {
        let submission = Self::new(solution);
        for outcome in earlier.iter().filter(|outcome| !outcome.not_run) {
            submission.pace.learn(run::was_stopped_for_cpu(outcome));
        }
        submission
    }
}

impl<'a> Task<'a> {
    /// On all of the problem's cases.
    pub fn new(submission: &'a Submission, problem: &'a Problem) -> Self {
        Self {
            submission,
            problem,
            cases: &problem.cases.all,
            stop_at: None,
            skipping: Skipping::default(),
            is_serial: false,
            is_recorded: false,
            keeps_build: false,
        }
    }
}
