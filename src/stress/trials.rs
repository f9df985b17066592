//! Running one program on inputs as they are made, until one fails.

use crate::basics::interrupt::Interrupted;
use crate::basics::limits::Bounds;
use crate::basics::parallel;
use crate::cases::{Case, Solved};
use crate::judge::{Event, Judge, Observer, Runs, Submission, Task};
use crate::problem::{Problem, Tutor};
use crate::results::{CaseOutcome, Verdict};
use std::time::Instant;

/// For each worker, inputs are made and run so many at a time: few at first, and then more.
const FIRST_BATCH: usize = 8;
const LARGEST_BATCH: usize = 1024;
const BATCH_BYTES: usize = 2 << 20;

/// How long a search may go on.
#[derive(Clone, Copy)]
pub enum Budget {
    Unlimited,
    Until(Instant),
    /// So many more runs, which ends the same on every machine. A time-out uses up all of them.
    Runs(usize),
}

/// An input, and how the program fails on it.
pub struct Failure {
    pub solved: Solved,
    pub outcome: CaseOutcome,
}

/// Why a search ended before it found a failure or ran out of inputs.
pub enum Halt {
    Interrupted(Interrupted),
    /// The program does not compile, or could not be judged.
    CannotRun(Box<Runs>),
}

pub type Test<'a> = &'a (dyn Fn(&CaseOutcome) -> bool + Sync);

#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub judge: &'a Judge,
    pub submission: &'a Submission,
    pub problem: &'a Problem,
    pub tutor: &'a dyn Tutor,
    /// For a caller that runs several programs at once itself.
    pub is_serial: bool,
    pub observer: Observer<'a>,
}

pub fn is_failure(outcome: &CaseOutcome) -> bool {
    !outcome.verdict.passed()
}

pub fn is_timeout(outcome: &CaseOutcome) -> bool {
    outcome.verdict == Verdict::TimeLimit
}

impl Budget {
    pub fn is_spent(self) -> bool {
        match self {
            Self::Unlimited => false,
            Self::Until(deadline) => Instant::now() > deadline,
            Self::Runs(left) => left == 0,
        }
    }

    fn runs_left(self) -> usize {
        if let Self::Runs(left) = self { left } else { usize::MAX }
    }

    fn ends_with(self, outcome: &CaseOutcome) -> bool {
        self.is_spent() || (matches!(self, Self::Runs(_)) && is_timeout(outcome))
    }

    fn charge(&mut self, outcomes: &[CaseOutcome]) {
        if let Self::Runs(left) = self {
            *left = if outcomes.iter().any(is_timeout) { 0 } else { left.saturating_sub(outcomes.len()) };
        }
    }
}

impl Failure {
    pub fn of(case: &Case, outcome: CaseOutcome) -> Option<Self> {
        Some(Self { solved: case.solved().ok()?.into_owned(), outcome })
    }
}

impl Trials<'_> {
    /// Runs `cases` in order, up to the first that `stop_at` holds for.
    pub fn run(&self, cases: &[Case], stop_at: Test) -> Result<Runs, Halt> {
        let task = Task {
            cases,
            stop_at: Some(stop_at),
            is_serial: self.is_serial,
            keeps_build: true,
            ..Task::new(self.submission, self.problem)
        };
        let observer = |event: Event| {
            if let Event::Advanced(_) = event {
                (self.observer)(event);
            }
        };
        let runs = self.judge.run_one(task, &observer).map_err(Halt::Interrupted)?;
        if runs.cases.is_empty() || runs.cases.iter().any(|run| run.verdict == Verdict::JudgeError) {
            return Err(Halt::CannotRun(Box::new(runs)));
        }
        Ok(runs)
    }

    /// Runs the legal ones of `inputs` in order, up to the first whose outcome `is_wanted`.
    pub fn first_failure(
        &self,
        name: &str,
        inputs: impl Iterator<Item = String>,
        is_wanted: Test,
        budget: &mut Budget,
    ) -> Result<Option<Failure>, Halt> {
        let mut inputs = inputs.peekable();
        let workers = if self.is_serial { 1 } else { self.judge.jobs() };
        let mut batch_size = FIRST_BATCH;
        while !budget.is_spent() && inputs.peek().is_some() {
            let cases = self.next_cases(name, &mut inputs, budget.runs_left().min(batch_size * workers));
            if cases.is_empty() {
                continue;
            }
            let before = *budget;
            let outcomes = self.run(&cases, &|outcome| is_wanted(outcome) || before.ends_with(outcome))?.cases;
            budget.charge(&outcomes);
            if let Some((case, outcome)) = cases.iter().zip(outcomes).find(|(_, outcome)| is_wanted(outcome)) {
                return Ok(Failure::of(case, outcome));
            }
            batch_size = LARGEST_BATCH.min(2 * batch_size);
        }
        Ok(None)
    }

    /// The legal ones of the next `most` inputs, or of fewer if they are large.
    fn next_cases(&self, name: &str, inputs: &mut impl Iterator<Item = String>, most: usize) -> Vec<Case> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.len() < most
            && bytes < BATCH_BYTES
            && let Some(input) = inputs.next()
        {
            bytes += input.len();
            batch.push(input);
        }
        let tutor = self.tutor;
        let solved = parallel::map(&batch, |input| tutor.solve(input.as_bytes(), Bounds::Statement).ok());
        solved.into_iter().flatten().map(|solved| Case::public(name.to_owned(), solved)).collect()
    }
}
