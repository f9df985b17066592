//! The few cases that edits are screened on, and what may be taken from the public ones.

use super::Subject;
use crate::basics::limits::Bounds;
use crate::cases::Case;
use crate::problem::{Problem, generate};
use crate::results::{Verdict, Visibility};
use std::time::Duration;

const MOST_PROBES: usize = 12;
const MOST_FAILING: usize = 6;
const GENERATED_CASES: usize = 60;
/// It is fixed, so that every machine finds the same change.
const SEED: u64 = 0x5eed;
const ANSWERS_READ: usize = 60;
/// So much of an output or an answer is looked at.
const START_BYTES: usize = 400;

/// An edited program may take so many times as long as the student's, and this much more.
const SLOWDOWN: u32 = 4;
const SLACK: Duration = Duration::from_millis(40);
/// An input of this size earns the whole time limit, and a smaller one its share.
const LARGE_INPUT_BYTES: f64 = 200_000.0;
/// The share of the time limit for a small input on which the student's program never came to an end.
const LEAST_SHARE: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub case: &'a Case,
    /// Far less than the time limit, as a rule, so that an edit that loops costs little.
    pub time: Duration,
}

impl<'a> Probe<'a> {
    pub fn new(subject: &Subject, case: &'a Case) -> Self {
        let limit = subject.source.language.limits(subject.problem.limits).time;
        let share = (case.input().length() as f64 / LARGE_INPUT_BYTES).min(1.0);
        let run = subject.outcome.cases.iter().find(|run| run.name == case.name());
        let usual = match run.filter(|run| matches!(run.verdict, Verdict::Accepted | Verdict::WrongAnswer)) {
            Some(run) => Duration::from_secs_f64(run.cpu_ms / 1000.0) * SLOWDOWN + SLACK,
            None => limit.mul_f64(LEAST_SHARE),
        };
        Self { case, time: (usual + limit.mul_f64(share)).min(limit) }
    }
}

pub fn is_public(case: &Case) -> bool {
    case.placement.visibility != Visibility::Secret
}

/// Failing cases first. A public one tells most, since its output can be read, and a small one costs least.
pub fn choose<'a>(subject: &Subject<'a>) -> Vec<Probe<'a>> {
    let runs = &subject.outcome.cases;
    let mut cases: Vec<_> = subject.problem.cases.all.iter().enumerate().collect();
    cases.sort_by_key(|(_, case)| (!is_public(case), case.input().length()));
    let fails = |index: usize| runs.get(index).is_some_and(|run| !run.verdict.passed());
    let (mut failing, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(|&(index, _)| fails(index));
    let more_failing = failing.split_off(failing.len().min(MOST_FAILING));
    let ordered = failing.into_iter().chain(others).chain(more_failing);
    ordered.take(MOST_PROBES).map(|(_, case)| Probe::new(subject, case)).collect()
}

/// More cases that a change must pass, if the problem can make them.
pub fn generated(problem: &Problem) -> Vec<Case> {
    let Some(tutor) = problem.tutor else { return Vec::new() };
    let solved = generate::inputs(tutor, SEED, None).take(GENERATED_CASES).filter_map(|(name, input)| {
        Some(Case::public(format!("generated {name}"), tutor.solve(input.as_bytes(), Bounds::Statement).ok()?))
    });
    solved.collect()
}

pub fn public_answers(problem: &Problem) -> std::io::Result<Vec<String>> {
    let public = problem.cases.all.iter().filter(|case| is_public(case)).take(ANSWERS_READ);
    public.map(|case| Ok(start_of(&case.answer().fetch()?))).collect()
}

pub fn start_of(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(START_BYTES)]).into_owned()
}

/// Whether two cases have different answers, so that no constant passes them all.
pub fn answers_differ(problem: &Problem) -> std::io::Result<bool> {
    let Some((first, others)) = problem.cases.all.split_first() else { return Ok(false) };
    let first = first.answer().fetch()?;
    for other in others {
        if !crate::basics::text::same_tokens(&first, &other.answer().fetch()?) {
            return Ok(true);
        }
    }
    Ok(false)
}
