//! Trying programs on a few small cases. The builds and runs go to the cache, where the judging finds them.

use super::clues::{Clues, Mentions};
use super::evidence::Trial;
use crate::basics::interrupt::Interrupted;
use crate::build::{Solution, Source};
use crate::cases::Case;
use crate::intake::problems::{ProblemRef, Problems};
use crate::judge::{Event, Judge, Observer, Runs, Submission, Task};
use crate::problem::{Catalogue, Changes, Problem};
use crate::results::{CaseOutcome, Verdict, Visibility, printed};
use std::collections::HashSet;
use std::sync::OnceLock;

const TRIAL_CASES: usize = 5;
/// Clues and different answers are looked for among so many of the smallest cases, up to this size.
const SMALL_CASES: usize = 64;
const SMALL_CASE_BYTES: u64 = 64 << 10;

/// What one trial showed.
#[derive(Clone)]
pub enum Finding {
    Ran {
        trial: Trial,
        /// It ended well on every case, and printed nothing.
        is_silent: bool,
        /// How many runs the cache did not have.
        made: usize,
    },
    DoesNotCompile,
    /// The judge's fault, which says nothing about the program.
    Fault(String),
}

impl Finding {
    /// A copy for one of several identical programs. The runs count for only the first.
    pub fn share(&mut self) -> Self {
        let copy = self.clone();
        if let Self::Ran { made, .. } = self {
            *made = 0;
        }
        copy
    }
}

/// One problem, ready for trials.
struct TrialCases {
    /// With its bundled cases, if it is not one that is graded.
    other: Option<Problem>,
    small: Vec<Case>,
    chosen: Vec<Case>,
}

pub struct Tester<'a> {
    pub problems: &'a Problems<'a>,
    pub judge: &'a Judge,
    observer: Observer<'a>,
    cases: Vec<OnceLock<TrialCases>>,
    clues: OnceLock<Clues>,
}

impl<'a> Tester<'a> {
    pub fn new(problems: &'a Problems<'a>, judge: &'a Judge, observer: Observer<'a>) -> Self {
        Self {
            problems,
            judge,
            observer,
            cases: problems.all().map(|_| OnceLock::new()).collect(),
            clues: OnceLock::new(),
        }
    }

    fn trial_cases(&self, problem: ProblemRef) -> &TrialCases {
        self.cases[problem.0].get_or_init(|| {
            let other = if self.problems.is_graded(problem) { None } else { bundled(self.problems.id(problem)) };
            let small = smallest(&other.as_ref().unwrap_or(self.problems.get(problem)).cases.all);
            TrialCases { other, chosen: with_different_answers(&small), small }
        })
    }

    pub fn mentions(&self, source: &[u8]) -> Mentions {
        let small = || self.problems.all().map(|problem| (problem, &self.trial_cases(problem).small[..]));
        self.clues.get_or_init(|| Clues::new(small())).in_source(source, self.problems)
    }

    /// All at once, so that the programs share their precompiled headers.
    pub fn try_all(&self, wanted: &[(&Source, ProblemRef)]) -> Result<Vec<Finding>, Interrupted> {
        let submissions: Vec<_> =
            wanted.iter().map(|(source, _)| Submission::new(Solution::Source((*source).clone()))).collect();
        // Another problem's input often sends a program into an endless loop, and once is enough.
        let runs_away = |case: &CaseOutcome| matches!(case.verdict, Verdict::TimeLimit | Verdict::OutputLimit);
        let task = |(submission, &(_, problem))| {
            let trial_cases = self.trial_cases(problem);
            let problem = trial_cases.other.as_ref().unwrap_or(self.problems.get(problem));
            Task {
                cases: &trial_cases.chosen,
                is_serial: true,
                stop_at: Some(&runs_away),
                is_recorded: true,
                ..Task::new(submission, problem)
            }
        };
        let tasks: Vec<_> = submissions.iter().zip(wanted).map(task).collect();
        let observer = self.observer;
        observer(Event::Expected(tasks.iter().map(|task| task.cases.len()).sum()));
        let runs = self.judge.run(&tasks, observer)?;
        let finding = |(runs, &(_, problem))| finding(runs, problem, self.trial_cases(problem).chosen.len());
        Ok(runs.into_iter().zip(wanted).map(finding).collect())
    }
}

fn finding(runs: Runs, problem: ProblemRef, total: usize) -> Finding {
    let fault = runs.cases.iter().find(|case| case.verdict == Verdict::JudgeError);
    let is_silent = |case: &CaseOutcome| {
        case.verdict == Verdict::WrongAnswer && case.printed.is_some_and(|own| own.digest == printed::digest(b""))
    };
    match (&runs.remarks, fault) {
        (Err(fault), _) => Finding::Fault(fault.clone()),
        (_, Some(case)) => Finding::Fault(case.message.clone()),
        (Ok(remarks), None) if remarks.is_compile_error => Finding::DoesNotCompile,
        (Ok(_), None) => Finding::Ran {
            trial: Trial { problem, passed: runs.cases.iter().filter(|case| case.verdict.passed()).count(), total },
            is_silent: total > 0 && runs.cases.iter().all(is_silent),
            made: runs.cases.len().saturating_sub(runs.recalled),
        },
    }
}

fn bundled(id: &str) -> Option<Problem> {
    let problem = Catalogue::builtin().problems.into_iter().find(|problem| problem.id == id)?;
    problem.loaded(Changes::default()).ok()
}

/// Samples first, since even a wrong program mostly passes those.
fn smallest(cases: &[Case]) -> Vec<Case> {
    let size = |case: &Case| case.input().length() + case.answer().length();
    let mut sound: Vec<_> = cases.iter().filter(|case| case.fault.is_none()).collect();
    sound.sort_by_key(|case| {
        (size(case) > SMALL_CASE_BYTES, case.placement.visibility != Visibility::Sample, size(case))
    });
    let small = sound.iter().take(SMALL_CASES).filter(|case| size(case) <= SMALL_CASE_BYTES).count();
    sound.into_iter().take(small.max(1)).cloned().collect()
}

fn with_different_answers(cases: &[Case]) -> Vec<Case> {
    let mut answers = HashSet::new();
    let is_new = |case: &&Case| case.answer().fetch().is_ok_and(|answer| answers.insert(printed::digest(&answer)));
    cases.iter().filter(is_new).take(TRIAL_CASES).cloned().collect()
}
