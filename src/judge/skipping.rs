//! Which cases are not run, because of the time-outs before them.
//!
//! That depends on the cases' order alone, and not on which run ends first.

use crate::basics::text::count;
use crate::results::{CaseOutcome, Placement, Rejection, Scoring, Verdict};
use std::collections::HashSet;

/// The default runs every case.
#[derive(Clone, Copy, Default)]
pub struct Skipping {
    pub scoring: Scoring,
    pub give_up_after: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// A time-out has lost the part of the mark that the case counts in.
    Decided,
    GivenUp {
        time_outs: usize,
    },
}

impl Skipping {
    /// `time_outs` are the cases before `case` that are known to time out. More of them never undo a skip.
    pub fn reason<'a>(self, case: &Placement, time_outs: impl Iterator<Item = &'a Placement>) -> Option<Skip> {
        if self.scoring == Scoring::Cases && self.give_up_after.is_none() {
            return None;
        }
        // Only a unit's first time-out counts, since the others are run only by a worker that got ahead.
        let lost: HashSet<_> = time_outs.map(|case| self.unit(case)).collect();
        match self.give_up_after {
            Some(time_outs) if lost.len() >= time_outs => Some(Skip::GivenUp { time_outs }),
            _ => lost.contains(&self.unit(case)).then_some(Skip::Decided),
        }
    }

    /// How many of the cases that are left can time out, after `time_outs` have.
    pub fn most_time_outs<'a>(self, left: impl Iterator<Item = &'a Placement>, time_outs: usize) -> usize {
        let units: HashSet<_> = left.map(|case| self.unit(case)).collect();
        self.give_up_after.map_or(usize::MAX, |most| most.saturating_sub(time_outs)).min(units.len())
    }

    /// Samples are taken as earning, so that one that times out leaves the other cases to be run.
    fn unit(self, case: &Placement) -> Option<&str> {
        self.scoring.unit(&case.name, &case.group, true)
    }
}

impl Skip {
    pub fn outcome(self, case: &Placement) -> CaseOutcome {
        let message = match self {
            Self::Decided => "not run: after an earlier time-out it cannot change the mark".to_owned(),
            Self::GivenUp { time_outs } => {
                format!("not run: the judge gives up after {}", count(time_outs, "time-out"))
            }
        };
        let rejection = Rejection { verdict: Verdict::TimeLimit, ..Rejection::wrong("not run", message) };
        CaseOutcome { not_run: true, ..CaseOutcome::new(Err(rejection)).on(case) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Visibility;

    #[test]
    fn a_case_is_skipped_only_if_its_part_is_lost_or_the_judge_gives_up() {
        let given_up = Some(Skip::GivenUp { time_outs: 2 });
        let situations = [
            (Scoring::Cases, None, "a/1 a/2", "a/3", None),
            (Scoring::Cases, Some(2), "a/1", "a/3", None),
            (Scoring::Cases, Some(2), "a/1 a/2", "b/1", given_up),
            (Scoring::Groups, None, "a/1", "a/2", Some(Skip::Decided)),
            (Scoring::Groups, None, "a/1", "b/1", None),
            (Scoring::Groups, None, "sample/1", "secret/1", None),
            (Scoring::Groups, Some(2), "a/1 a/2", "b/1", None),
            (Scoring::Groups, Some(2), "a/1 b/1", "c/1", given_up),
            (Scoring::All, None, "sample/1", "secret/1", Some(Skip::Decided)),
        ];
        let place = |name: &str| Placement::of_name(name.to_owned(), Visibility::Secret);
        for (scoring, give_up_after, time_outs, case, skip) in situations {
            let earlier: Vec<_> = time_outs.split(' ').map(place).collect();
            let reason = Skipping { scoring, give_up_after }.reason(&place(case), earlier.iter());
            assert_eq!(reason, skip, "{scoring:?}: {case} after {time_outs}");
        }
    }
}
