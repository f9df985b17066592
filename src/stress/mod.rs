//! Looking for an input that a program fails on.

mod repeat;
mod shrink;
mod trials;

pub use repeat::Repeat;
pub use shrink::Shrunk;
pub use trials::{Budget, Failure, Halt, Trials, is_failure, is_timeout};

use crate::basics::cache;
use crate::judge::Runs;
use crate::problem::{Scale, Tutor, generate};
use std::collections::HashSet;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Search {
    /// Generated inputs from small to large, until the time is used.
    Random { seed: u64, budget: Duration },
    /// Every legal input up to this size.
    Exhaustive { size: usize },
}

pub struct Finding {
    /// The case that failed first, and how long it took to find.
    pub found_on: String,
    pub found_after: Duration,
    pub shrunk: Shrunk,
    /// The run on the shrunk input.
    pub runs: Runs,
}

/// How many inputs an exhaustive search up to `size` runs.
pub fn exhaustive_count(tutor: &dyn Tutor, size: usize) -> usize {
    (1..=size).map(|size| tutor.every_input(size).0).sum()
}

fn up_to_size(tutor: &dyn Tutor, size: usize) -> impl Iterator<Item = String> {
    (1..=size).flat_map(|size| tutor.every_input(size).1)
}

impl Trials<'_> {
    /// Runs the problem's cases and then `search`, and shrinks the first failure.
    pub fn stress(&self, search: Search) -> Result<Option<Finding>, Halt> {
        let started = Instant::now();
        let cases = &self.problem.cases.all;
        let mut runs = self.run(cases, &is_failure)?;
        let failed = cases.iter().zip(runs.cases).find(|(_, outcome)| is_failure(outcome));
        let failure = match (failed, search) {
            (Some((case, outcome)), _) => Failure::of(case, outcome),
            (None, Search::Exhaustive { size }) => {
                let (name, inputs) = ("an input of the exhaustive search", up_to_size(self.tutor, size));
                self.first_failure(name, inputs, &is_failure, &mut Budget::Unlimited)?
            }
            // Each scale's clock starts when it does, so that a slow language also reaches them all.
            (None, Search::Random { seed, budget }) => {
                self.first_generated_failure(seed, || Budget::Until(Instant::now() + budget / Scale::ALL.len() as u32))?
            }
        };
        let Some(failure) = failure else { return Ok(None) };
        let (found_on, found_after) = (failure.outcome.name.clone(), started.elapsed());
        let shrunk = self.shrink(failure)?;
        runs.cases = vec![shrunk.failure.outcome.clone()];
        Ok(Some(Finding { found_on, found_after, shrunk, runs }))
    }

    /// Tries generated inputs from small to large, with a budget for each scale.
    pub fn first_generated_failure(&self, seed: u64, budget: impl Fn() -> Budget) -> Result<Option<Failure>, Halt> {
        for scale in Scale::ALL {
            // The generator repeats an input only when the scale has few others left.
            let mut seen = HashSet::new();
            let inputs = generate::inputs(self.tutor, seed, Some(scale)).map(|(_, input)| input);
            let fresh = inputs.take_while(|input| seen.insert(cache::key(input)));
            if let Some(failure) = self.first_failure("a generated input", fresh, &is_failure, &mut budget())? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}
