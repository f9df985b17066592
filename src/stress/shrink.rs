//! Making a failing input as small as it can be while it fails the same way.

use super::trials::{Budget, Failure, Halt, Trials, is_timeout};
use super::up_to_size;
use crate::results::CaseOutcome;
use std::time::{Duration, Instant};

/// For simplifying step by step, and for trying all smaller inputs.
const STEP_TIME: Duration = Duration::from_secs(8);
const SWEEP_TIME: Duration = Duration::from_secs(2);
const NAME: &str = "the shrunk input";

pub struct Shrunk {
    pub failure: Failure,
    /// Whether no input of a smaller size fails this way.
    pub is_minimal: bool,
}

fn is_alike(outcome: &CaseOutcome, original: &CaseOutcome) -> bool {
    // An input that only just times out would not do so again.
    let is_as_slow = !is_timeout(outcome) || outcome.cpu_ms >= 0.9 * original.cpu_ms;
    outcome.verdict == original.verdict && outcome.kind == original.kind && is_as_slow
}

impl Trials<'_> {
    /// Takes single steps towards a simpler input, while one fails the same way.
    pub fn simplify(&self, mut failure: Failure, mut budget: Budget) -> Result<Failure, Halt> {
        let original = failure.outcome.clone();
        let same_way = |outcome: &CaseOutcome| is_alike(outcome, &original);
        while let Some(simpler) =
            self.first_failure(NAME, self.tutor.simpler(&failure.solved.input), &same_way, &mut budget)?
        {
            failure = simpler;
        }
        Ok(failure)
    }

    /// Single steps can end in a local minimum, so this also goes through the smaller inputs from the least.
    pub(super) fn shrink(&self, failure: Failure) -> Result<Shrunk, Halt> {
        let within = |time| Budget::Until(Instant::now() + time);
        let failure = self.simplify(failure, within(STEP_TIME))?;

        let smaller = self.tutor.size(&failure.solved.input).saturating_sub(1);
        let reach = smaller.min(self.tutor.facts().usual_exhaustive_size);
        let same_way = |outcome: &CaseOutcome| is_alike(outcome, &failure.outcome);
        let mut budget = within(SWEEP_TIME);
        let least = self.first_failure(NAME, up_to_size(self.tutor, reach), &same_way, &mut budget)?;
        let is_swept = least.is_some() || (reach == smaller && !budget.is_spent());
        let failure = match least {
            Some(least) => self.simplify(least, within(STEP_TIME))?,
            None => failure,
        };
        // Not every pair of small parts was tried.
        let is_minimal = is_swept && failure.solved.part_lines.len() == 1;
        Ok(Shrunk { failure, is_minimal })
    }
}
