//! Naming the likely mistake, when one model, or a pair of them, fits every run of a program.

mod fit;
mod forecasts;

pub use forecasts::Forecasts;

use super::Observation;
use crate::problem::{Mistake, Prediction};
use crate::results::Verdict;
use fit::{Fit, Support};

/// Below these numbers a fit could be chance.
const LEAST_RUNS: usize = 10;
const LEAST_PASSES: usize = 5;

/// One mistake, or two.
pub struct Hint(Vec<&'static Mistake>);

/// A mistake, by its place in the tutor's list, and how it fits.
#[derive(Clone)]
struct Suspect {
    mistake: usize,
    fit: Fit,
}

#[derive(Clone)]
struct Pair {
    suspects: [Suspect; 2],
    /// Some run could have ruled it out.
    was_tested: bool,
}

/// What no run has ruled out.
#[derive(Clone)]
pub struct Evidence<'a> {
    forecasts: &'a Forecasts,
    singles: Vec<Suspect>,
    pairs: Vec<Pair>,
    runs: usize,
    passes: usize,
}

impl Hint {
    pub fn text(&self) -> String {
        self.0.iter().map(|mistake| mistake.hint).collect::<Vec<_>>().join("; and that also ")
    }

    pub fn has_faulty_line(&self) -> bool {
        self.0.iter().any(|mistake| mistake.has_faulty_line)
    }

    /// An input that the program must get through for the hint to hold.
    pub fn control(&self) -> Option<&'static str> {
        self.0.iter().find_map(|mistake| mistake.control)
    }

    fn says_the_same_as(&self, other: &Self) -> bool {
        self.0.iter().all(|mistake| other.0.iter().any(|same| same.hint == mistake.hint))
    }
}

impl<'a> Evidence<'a> {
    pub fn new(forecasts: &'a Forecasts) -> Self {
        let mistakes = forecasts.mistakes();
        let suspect = |mistake| Suspect { mistake, fit: Fit::default() };
        let mut pairs = Vec::new();
        for (second, later) in mistakes.iter().enumerate() {
            // A mistake that needs a control fails everything, and so hides any other.
            let can_pair = |first: &Mistake| first.hint != later.hint && first.control.or(later.control).is_none();
            let firsts = (0..second).filter(|&first| can_pair(&mistakes[first]));
            pairs.extend(firsts.map(|first| Pair { suspects: [suspect(first), suspect(second)], was_tested: false }));
        }
        Self { forecasts, singles: (0..mistakes.len()).map(suspect).collect(), pairs, runs: 0, passes: 0 }
    }

    /// Small cases should come first, since they rule out most models at little cost.
    pub fn add(&mut self, seen: &Observation) {
        let forecasts = self.forecasts;
        self.runs += 1;
        self.passes += usize::from(seen.outcome.verdict.passed());
        self.singles.retain_mut(|one| one.fit.admits(forecasts.of_one(seen.case, one.mistake), &seen.outcome));
        self.pairs.retain_mut(|pair| pair.admits(forecasts, seen));
    }

    /// Whether more runs could still give a hint.
    pub fn is_open(&self) -> bool {
        let is_hopeful = |suspect: &Suspect| suspect.fit.is_hopeful();
        self.singles.iter().any(is_hopeful)
            || self.pairs.iter().any(|pair| pair.was_tested && pair.suspects.iter().all(is_hopeful))
    }

    /// One mistake beats two, and foretold outputs beat foretold failures. A tie gives no hint.
    pub fn hint(&self) -> Option<Hint> {
        let singles = self.supported(self.singles.iter().map(std::slice::from_ref));
        let mut best =
            if singles.is_empty() { self.supported(self.pairs.iter().map(|pair| &pair.suspects[..])) } else { singles };
        let hint = best.pop()?;
        best.iter().all(|other| other.says_the_same_as(&hint)).then_some(hint)
    }

    /// Those of the `theories` that have the most support, if that is enough.
    fn supported<'s>(&self, theories: impl Iterator<Item = &'s [Suspect]>) -> Vec<Hint> {
        let mistakes = self.forecasts.mistakes();
        let mut convincing: Vec<_> =
            theories.filter(|theory| theory.iter().all(|one| self.is_convincing(one))).collect();
        let exact = |theory: &[Suspect]| theory.iter().filter(|one| one.fit.support() >= Support::Outputs).count();
        let most_exact = convincing.iter().map(|theory| exact(theory)).max();
        convincing.retain(|theory| Some(exact(theory)) == most_exact);
        convincing.iter().map(|theory| Hint(theory.iter().map(|one| &mistakes[one.mistake]).collect())).collect()
    }

    fn is_convincing(&self, suspect: &Suspect) -> bool {
        let has_control = self.forecasts.mistakes()[suspect.mistake].control.is_some();
        match suspect.fit.support() {
            Support::None => false,
            Support::Failures => has_control || (self.runs >= LEAST_RUNS && self.passes >= LEAST_PASSES),
            Support::Outputs => self.runs >= LEAST_RUNS,
            Support::Conclusive => true,
        }
    }
}

impl Pair {
    /// A run counts for one of the mistakes only where that can be told apart from the other.
    fn admits(&mut self, forecasts: &Forecasts, seen: &Observation) -> bool {
        let [first, second] = &mut self.suspects;
        let run = &seen.outcome;
        let [by_first, by_second] = [first.mistake, second.mistake].map(|mistake| forecasts.of_one(seen.case, mistake));
        let together = match (forecasts.of_chain(seen.case, first.mistake, second.mistake), by_first, by_second) {
            (Some(together), ..) | (None, together, Prediction::Passes) | (None, Prediction::Passes, together) => {
                together
            }
            // Time-outs cost too much to be run for a pair that they say nothing about.
            _ => return run.verdict != Verdict::TimeLimit,
        };
        self.was_tested = true;
        let admits = |suspect: &mut Suspect, by_other_alone: Prediction| {
            let is_needed = by_other_alone != together || together == Prediction::Passes;
            if is_needed { suspect.fit.admits(together, run) } else { Fit::default().admits(together, run) }
        };
        admits(first, by_second) && admits(second, by_first)
    }
}
