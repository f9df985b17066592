//! Making a failing input as small as it can be while it fails the same way.

use super::{Halt, Hit, Stress, Wanted, up_to_size};
use crate::results::{CaseOutcome, Verdict};
use std::time::{Duration, Instant};

/// For simplifying step by step, and for trying all smaller inputs.
const STEP_BUDGET: Duration = Duration::from_secs(8);
const SWEEP_BUDGET: Duration = Duration::from_secs(2);
const NAME: &str = "the shrunk input";

impl Stress<'_> {
    /// Also says whether no input of a smaller size fails this way.
    pub(super) fn shrink(&mut self, hit: Hit) -> Result<(Hit, bool), Halt> {
        let original = hit.outcome.clone();
        let same_way = |outcome: &CaseOutcome| {
            // An input that only just times out would not do so again.
            let is_as_slow = outcome.verdict != Verdict::TimeLimit || outcome.cpu_ms >= 0.9 * original.cpu_ms;
            outcome.verdict == original.verdict && outcome.kind == original.kind && is_as_slow
        };
        let hit = self.simplify(hit, &same_way)?;

        // Single steps can end in a local minimum, so go through the smaller inputs from the least.
        let smaller = self.tutor.size(&input_of(&hit)).saturating_sub(1);
        let reach = smaller.min(self.tutor.facts().usual_exhaustive_size);
        let deadline = Instant::now() + SWEEP_BUDGET;
        let (hit, is_least) = match self.first_hit(NAME, up_to_size(self.tutor, reach), &same_way, Some(deadline))? {
            Some(least) => (self.simplify(least, &same_way)?, true),
            None => (hit, reach == smaller && Instant::now() < deadline),
        };
        // Not every pair of small parts was tried.
        let has_one_part = hit.case.solved().is_ok_and(|solved| solved.part_lines.len() == 1);
        Ok((hit, is_least && has_one_part))
    }

    fn simplify(&mut self, mut hit: Hit, same_way: Wanted) -> Result<Hit, Halt> {
        let deadline = Instant::now() + STEP_BUDGET;
        while let Some(simpler) = self.first_hit(NAME, self.tutor.simpler(&input_of(&hit)), same_way, Some(deadline))? {
            hit = simpler;
        }
        Ok(hit)
    }
}

fn input_of(hit: &Hit) -> Vec<u8> {
    hit.case.solved().map(|solved| solved.into_owned().input).unwrap_or_default()
}
