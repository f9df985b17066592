//! Looking for an input that a program fails on.

mod shrink;

use crate::basics::interrupt::Interrupted;
use crate::basics::limits::Bounds;
use crate::basics::parallel;
use crate::cases::{Case, CaseSet};
use crate::judge::{Event, Evidence, Judge, Judgement, Submission, Task};
use crate::problem::{Problem, Scale, generate};
use crate::results::Verdict;
use crate::results::outcome::{CaseOutcome, Outcome, Scoring};
use clap::ValueEnum;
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
    CannotRun(Box<Outcome>),
    Failure(Box<Failure>),
}

pub struct Failure {
    /// The case that failed first, and how long it took to find.
    pub found_on: String,
    pub found_after: Duration,
    pub shrunk: Case,
    /// Whether every smaller input was tried.
    pub is_minimal: bool,
    pub outcome: Outcome,
}

pub struct Stress<'a> {
    judge: &'a Judge,
    submission: &'a Submission,
    problem: &'static dyn Problem,
    advance: &'a (dyn Fn(usize) + Sync),
    evidence: Evidence,
    runs: usize,
}

/// A failing case with the judgement of it alone.
struct Hit {
    case: Case,
    judgement: Judgement,
    outcome: CaseOutcome,
}

/// Why a search ended before it found a failure or ran out of inputs.
enum Halt {
    Interrupted(Interrupted),
    CannotRun(Box<Outcome>),
}

type Wanted<'a> = &'a (dyn Fn(&CaseOutcome) -> bool + Sync);

fn is_failure(outcome: &CaseOutcome) -> bool {
    !outcome.verdict.passed()
}

/// How many inputs an exhaustive search up to `size` runs.
pub fn exhaustive_count(problem: &dyn Problem, size: usize) -> usize {
    (1..=size).map(|size| problem.every_input(size).0).sum()
}

impl<'a> Stress<'a> {
    pub fn new(
        judge: &'a Judge,
        submission: &'a Submission,
        problem: &'static dyn Problem,
        advance: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        Self { judge, submission, problem, advance, evidence: Evidence::new(problem), runs: 0 }
    }

    pub fn run(mut self, bundled: CaseSet, search: &Search) -> Result<Finding, Interrupted> {
        let started = Instant::now();
        let found = self.find(bundled, search, started).and_then(|hit| {
            let Some(hit) = hit else { return Ok(Finding::Nothing { runs: self.runs }) };
            let (found_on, found_after) = (hit.case.name.clone(), started.elapsed());
            let (hit, is_minimal) = self.shrink(hit)?;
            let outcome = self.explain(&hit);
            Ok(Finding::Failure(Box::new(Failure { found_on, found_after, shrunk: hit.case, is_minimal, outcome })))
        });
        match found {
            Ok(finding) => Ok(finding),
            Err(Halt::CannotRun(outcome)) => Ok(Finding::CannotRun(outcome)),
            Err(Halt::Interrupted(interrupted)) => Err(interrupted),
        }
    }

    fn find(&mut self, bundled: CaseSet, search: &Search, started: Instant) -> Result<Option<Hit>, Halt> {
        let timeouts = AtomicUsize::new(1);
        let is_too_slow = |outcome: &CaseOutcome| {
            outcome.verdict == Verdict::TimeLimit && timeouts.fetch_add(1, Ordering::Relaxed) >= MOST_TIMEOUTS
        };
        if let Some(hit) = self.run_cases(bundled.cases, &is_failure, &is_too_slow)? {
            return Ok(Some(hit));
        }
        let problem = self.problem;
        match *search {
            Search::Exhaustive { size } => {
                self.first_hit("an input of the exhaustive search", up_to_size(problem, size), &is_failure, None)
            }
            Search::Random { seed, budget } => {
                let scales = Scale::value_variants();
                let mut seen = HashSet::new();
                for (index, &scale) in (1..).zip(scales) {
                    let deadline = started + budget * index / scales.len() as u32;
                    // The generator repeats an input only when the scale has few others left.
                    let inputs = generate::inputs(problem, seed, Some(scale)).map(|(_, input)| input);
                    let fresh = inputs.take_while(|input| seen.insert(crate::basics::cache::key(&(index, input))));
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
        let is_late = || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let mut inputs = inputs.peekable();
        let mut batch_size = 8 * self.judge.jobs;
        while !is_late() && inputs.peek().is_some() {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while batch.len() < batch_size
                && bytes < BATCH_BYTES
                && let Some(input) = inputs.next()
            {
                bytes += input.len();
                batch.push(input);
            }
            let solved = parallel::map(&batch, |input| self.problem.solve(input.as_bytes(), Bounds::Statement).ok());
            let cases = solved.into_iter().flatten().map(|solved| Case::new(name.to_owned(), solved)).collect();
            if let Some(hit) = self.run_cases(cases, wanted, &|outcome| wanted(outcome) || is_late())? {
                return Ok(Some(hit));
            }
            batch_size = (2 * batch_size).min(BATCH * self.judge.jobs);
        }
        Ok(None)
    }

    fn run_cases(&mut self, mut cases: Vec<Case>, wanted: Wanted, stop_at: Wanted) -> Result<Option<Hit>, Halt> {
        if cases.is_empty() {
            return Ok(None);
        }
        let task = Task { stop_at: Some(stop_at), ..self.task(&cases) };
        let observer = |event: Event| {
            if let Event::Advanced(runs) = event {
                (self.advance)(runs);
            }
        };
        let mut judgement = self.judge.judge_one(task, &observer).map_err(Halt::Interrupted)?;
        if judgement.runs.is_empty() || judgement.runs.iter().any(|run| run.outcome.verdict == Verdict::JudgeError) {
            let outcome = self.judge.conclude(&task, self.submission.solution.source(), judgement, Scoring::All);
            return Err(Halt::CannotRun(Box::new(outcome)));
        }
        self.runs += judgement.runs.len();
        self.evidence.add(self.judge, &cases, &judgement.runs);
        Ok(judgement.runs.iter().position(|run| wanted(&run.outcome)).map(|index| {
            judgement.runs = vec![judgement.runs.swap_remove(index)];
            Hit { case: cases.swap_remove(index), outcome: judgement.runs[0].outcome.clone(), judgement }
        }))
    }

    fn task<'b>(&self, cases: &'b [Case]) -> Task<'b>
    where
        'a: 'b,
    {
        Task { submission: self.submission, problem: self.problem, cases, stop_at: None, is_recorded: false }
    }

    fn explain(&self, hit: &Hit) -> Outcome {
        let (task, source) = (self.task(std::slice::from_ref(&hit.case)), self.submission.solution.source());
        let mut outcome = self.judge.conclude(&task, source, hit.judgement.clone(), Scoring::All);
        outcome.hint = self.evidence.hint().map(str::to_owned);
        outcome.faulty_line = source.and_then(|source| self.judge.find_faulty_line(&task, source, &outcome));
        outcome
    }
}

fn up_to_size(problem: &dyn Problem, size: usize) -> impl Iterator<Item = String> {
    (1..=size).flat_map(|size| problem.every_input(size).1)
}
