//! Noticing a program that prints the same whatever its input.

use super::Observation;
use crate::results::Verdict;
use crate::results::printed::digest;
use std::collections::HashSet;

pub const NOTE: &str = "it prints the same for every input that it was given";

/// With fewer different answers, the same output could be chance.
const LEAST_ANSWERS: usize = 3;

pub fn prints_the_same(observed: &[Observation]) -> bool {
    let mut wrong = observed.iter().filter(|seen| !seen.outcome.verdict.passed()).map(|seen| {
        let printed = seen.outcome.printed.filter(|_| seen.outcome.verdict == Verdict::WrongAnswer);
        printed.map(|printed| printed.digest)
    });
    // That it prints nothing is said with each case.
    let Some(output) = wrong.next().flatten().filter(|&output| output != digest(b"")) else { return false };
    if wrong.any(|other| other != Some(output)) {
        return false;
    }
    let mut answers = HashSet::new();
    for seen in observed {
        let answer = seen.case.answer().fetch().map(|answer| digest(&answer)).ok();
        if seen.outcome.verdict.passed() && answer != Some(output) {
            return false;
        }
        answers.insert(answer);
    }
    answers.len() >= LEAST_ANSWERS
}
