//! Looking for an input that a program fails on.

mod shrink;

use crate::basics::interrupt::Interrupted;
use crate::basics::limits::Bounds;
use crate::basics::{cache, parallel};
use crate::cases::Case;
use crate::judge::{Event, Judge, Observer, Runs, Submission, Task};
use crate::problem::{Problem, Scale, Tutor, generate};
use crate::results::{CaseOutcome, Verdict};
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Inputs are made and run this many at a time, or fewer if they come to `BATCH_BYTES`.
const BATCH: usize = 1024;
const BATCH_BYTES: usize = 2 << 20;
/// The bundled cases go on after a failure, to gather evidence, until so many have timed out.
const MOST_TIMEOUTS: usize = 5;

pub enum Search {
    /// Generated inputs from small to large, until the time is used.
    Random { seed: u64, budget: Duration },
    /// Every legal input up to this size.
    Exhaustive { size: usize },
}

pub enum Finding {
    /// No input failed, of so many.
    Nothing {
        runs: usize,
    },
    /// The program does not compile, or could not be judged.
    CannotRun(Runs),
    Failure(Box<Failure>),
}

pub struct Failure {
    /// The case that failed first, and how long it took to find.
    pub found_on: String,
    pub found_after: Duration,
    pub shrunk: Case,
    /// Whether every smaller input was tried.
    pub is_minimal: bool,
    /// The run on the shrunk case.
    pub runs: Runs,
}

/// Is shown every batch of cases with their outcomes.
pub type Witness<'a> = &'a mut dyn FnMut(&[Case], &[CaseOutcome]);

pub struct Stress<'a> {
    judge: &'a Judge,
    submission: &'a Submission,
    problem: &'a Problem,
    tutor: &'a dyn Tutor,
    observer: Observer<'a>,
    witness: Witness<'a>,
    runs: usize,
}

/// A failing case with the run on it alone.
struct Hit {
    case: Case,
    runs: Runs,
    outcome: CaseOutcome,
}

/// Why a search ended before it found a failure or ran out of inputs.
enum Halt {
    Interrupted(Interrupted),
    CannotRun(Runs),
}

type Wanted<'a> = &'a (dyn Fn(&CaseOutcome) -> bool + Sync);

fn is_failure(outcome: &CaseOutcome) -> bool {
    !outcome.verdict.passed()
}

/// How many inputs an exhaustive search up to `size` runs.
pub fn exhaustive_count(tutor: &dyn Tutor, size: usize) -> usize {
    (1..=size).map(|size| tutor.every_input(size).0).sum()
}

impl<'a> Stress<'a> {
    pub fn new(
        judge: &'a Judge,
        submission: &'a Submission,
        problem: &'a Problem,
        tutor: &'a dyn Tutor,
        observer: Observer<'a>,
        witness: Witness<'a>,
    ) -> Self {
        Self { judge, submission, problem, tutor, observer, witness, runs: 0 }
    }

    pub fn run(mut self, bundled: Vec<Case>, search: &Search) -> Result<Finding, Interrupted> {
        let started = Instant::now();
        let found = self.find(bundled, search, started).and_then(|hit| {
            let Some(hit) = hit else { return Ok(Finding::Nothing { runs: self.runs }) };
            let (found_on, found_after) = (hit.case.name().to_owned(), started.elapsed());
            let (hit, is_minimal) = self.shrink(hit)?;
            Ok(Finding::Failure(Box::new(Failure {
                found_on,
                found_after,
                shrunk: hit.case,
                is_minimal,
                runs: hit.runs,
            })))
        });
        match found {
            Ok(finding) => Ok(finding),
            Err(Halt::CannotRun(runs)) => Ok(Finding::CannotRun(runs)),
            Err(Halt::Interrupted(interrupted)) => Err(interrupted),
        }
    }

    fn find(&mut self, bundled: Vec<Case>, search: &Search, started: Instant) -> Result<Option<Hit>, Halt> {
        let timeouts = AtomicUsize::new(1);
        let is_too_slow = |outcome: &CaseOutcome| {
            outcome.verdict == Verdict::TimeLimit && timeouts.fetch_add(1, Ordering::Relaxed) >= MOST_TIMEOUTS
        };
        if let Some(hit) = self.run_cases(bundled, &is_failure, &is_too_slow)? {
            return Ok(Some(hit));
        }
        let tutor = self.tutor;
        match *search {
            Search::Exhaustive { size } => {
                self.first_hit("an input of the exhaustive search", up_to_size(tutor, size), &is_failure, None)
            }
            Search::Random { seed, budget } => {
                let scales = Scale::ALL;
                let mut seen = HashSet::new();
                for (index, scale) in (1..).zip(scales) {
                    let deadline = started + budget * index / scales.len() as u32;
                    // The generator repeats an input only when the scale has few others left.
                    let inputs = generate::inputs(tutor, seed, Some(scale)).map(|(_, input)| input);
                    let fresh = inputs.take_while(|input| seen.insert(cache::key(&(index, input))));
                    if let Some(hit) = self.first_hit("a generated input", fresh, &is_failure, Some(deadline))? {
                        return Ok(Some(hit));
                    }
                }
                Ok(None)
            }
        }
    }

    /// Runs the legal ones of `inputs` in order, up to the first that gives a `wanted` outcome.
    fn first_hit(
        &mut self,
        name: &str,
        inputs: impl Iterator<Item = String>,
        wanted: Wanted,
        deadline: Option<Instant>,
    ) -> Result<Option<Hit>, Halt> {
        let tutor = self.tutor;
        let is_late = || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let mut inputs = inputs.peekable();
        let mut batch_size = 8 * self.judge.jobs();
        while !is_late() && inputs.peek().is_some() {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while batch.len() < batch_size
                && bytes < BATCH_BYTES
                && let Some(input) = inputs.next()
            {
                bytes += input.len();
                batch.push(input);
            }
            let solved = parallel::map(&batch, |input| tutor.solve(input.as_bytes(), Bounds::Statement).ok());
            let cases = solved.into_iter().flatten().map(|solved| Case::public(name.to_owned(), solved)).collect();
            if let Some(hit) = self.run_cases(cases, wanted, &|outcome| wanted(outcome) || is_late())? {
                return Ok(Some(hit));
            }
            batch_size = (2 * batch_size).min(BATCH * self.judge.jobs());
        }
        Ok(None)
    }

    fn run_cases(&mut self, mut cases: Vec<Case>, wanted: Wanted, stop_at: Wanted) -> Result<Option<Hit>, Halt> {
        if cases.is_empty() {
            return Ok(None);
        }
        let task = Task {
            cases: &cases,
            stop_at: Some(stop_at),
            keeps_build: true,
            ..Task::new(self.submission, self.problem)
        };
        let observer = |event: Event| {
            if let Event::Advanced(_) = event {
                (self.observer)(event);
            }
        };
        let mut runs = self.judge.run_one(task, &observer).map_err(Halt::Interrupted)?;
        if runs.cases.is_empty() || runs.cases.iter().any(|run| run.verdict == Verdict::JudgeError) {
            return Err(Halt::CannotRun(runs));
        }
        self.runs += runs.cases.len();
        (self.witness)(&cases, &runs.cases);
        Ok(runs.cases.iter().position(wanted).map(|index| {
            runs.cases = vec![runs.cases.swap_remove(index)];
            Hit { case: cases.swap_remove(index), outcome: runs.cases[0].clone(), runs }
        }))
    }
}

fn up_to_size(tutor: &dyn Tutor, size: usize) -> impl Iterator<Item = String> {
    (1..=size).flat_map(|size| tutor.every_input(size).1)
}
