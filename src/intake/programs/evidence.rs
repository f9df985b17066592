//! From what is known about one program to its problem.

use crate::intake::problems::{ProblemRef, Problems, the_only};

/// A run on a few small cases of one problem, each with another answer.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub problem: ProblemRef,
    pub passed: usize,
    pub total: usize,
}

impl Trial {
    /// More than chance or a fixed output could pass.
    pub fn is_convincing(&self) -> bool {
        2 * self.passed > self.total
    }

    pub fn is_flawless(&self) -> bool {
        self.passed == self.total && self.is_convincing()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Runs,
    Name,
    Mentions,
    Elimination,
}

impl Ground {
    /// Students may read these, so they say nothing of any case.
    pub fn description(self) -> &'static str {
        match self {
            Self::Runs => "it passes cases of this problem",
            Self::Name => "its name, or its folder's, says so",
            Self::Mentions => "its source mentions this problem's words",
            Self::Elimination => "no other problem is left for it",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// More than one only for a program that solves them all.
    pub problems: Vec<ProblemRef>,
    pub ground: Ground,
}

pub struct Evidence<'a> {
    pub trials: &'a [Trial],
    pub named: Option<ProblemRef>,
    /// Asked only when needed, since it has to load cases.
    pub mentioned: &'a dyn Fn() -> Option<ProblemRef>,
}

impl Evidence<'_> {
    /// Whether trying it on other problems could still change anything.
    pub fn is_settled(&self) -> bool {
        self.trials.iter().any(|trial| {
            trial.is_flawless()
                || (trial.is_convincing() && self.named == Some(trial.problem))
                || (trial.passed > 0 && (self.mentioned)() == Some(trial.problem))
        })
    }

    /// `is_taken` tells whether another of the student's programs solves a problem.
    pub fn placement(&self, problems: &Problems, is_taken: impl Fn(ProblemRef) -> bool) -> Option<Placement> {
        let placed = |problem, ground| Some(Placement { problems: vec![problem], ground });
        let with = |holds: fn(&Trial) -> bool| -> Vec<_> {
            self.trials.iter().filter(|trial| holds(trial)).map(|trial| trial.problem).collect()
        };
        let solved = with(Trial::is_flawless);
        if !solved.is_empty() {
            return Some(Placement { problems: solved, ground: Ground::Runs });
        }
        let (convincing, passed) = (with(Trial::is_convincing), with(|trial| trial.passed > 0));
        let best = if convincing.is_empty() { &passed } else { &convincing };
        if let Some(named) = self.named.filter(|named| best.contains(named)) {
            return placed(named, Ground::Runs);
        }
        let mentioned = (self.mentioned)();
        // A case or two may pass by chance, which is not enough to overrule anything.
        let is_unopposed = |&only: &ProblemRef| self.named.or(mentioned).is_none() && problems.is_graded(only);
        let only = the_only(best.iter().copied()).filter(|only| !convincing.is_empty() || is_unopposed(only));
        if let Some(problem) = mentioned.filter(|mentioned| best.contains(mentioned)).or(only) {
            return placed(problem, Ground::Runs);
        }
        match (self.named, mentioned) {
            (Some(named), Some(other)) if other != named && is_taken(named) => placed(other, Ground::Mentions),
            (Some(named), _) => placed(named, Ground::Name),
            (None, mentioned) => placed(mentioned?, Ground::Mentions),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Catalogue;

    #[test]
    fn what_a_program_does_beats_its_name_and_chance_does_not() {
        use Ground::*;
        // The cases passed of 5 for each problem, the name, the mentions, and whether problem 0 is taken.
        let programs = [
            ([0, 5], Some(0), None, false, Some((vec![1], Runs))),
            ([1, 4], Some(0), None, false, Some((vec![1], Runs))),
            ([5, 5], None, None, false, Some((vec![0, 1], Runs))),
            ([0, 1], Some(0), None, false, Some((vec![0], Name))),
            ([0, 1], Some(0), Some(1), false, Some((vec![1], Runs))),
            ([0, 1], None, None, false, Some((vec![1], Runs))),
            ([0, 1], None, Some(0), false, Some((vec![0], Mentions))),
            ([0, 0], Some(0), Some(1), false, Some((vec![0], Name))),
            ([0, 0], Some(0), Some(1), true, Some((vec![1], Mentions))),
            ([1, 1], None, None, false, None),
            ([0, 0], None, None, true, None),
        ];
        let catalogue = Catalogue::builtin();
        for (passed, named, mentioned, is_taken, expected) in programs {
            let trials = [0, 1].map(|place| Trial { problem: ProblemRef(place), passed: passed[place], total: 5 });
            let evidence =
                Evidence { trials: &trials, named: named.map(ProblemRef), mentioned: &|| mentioned.map(ProblemRef) };
            let found = evidence.placement(&Problems::new(&catalogue), |problem| is_taken && problem.0 == 0);
            let found = found.map(|own| (own.problems.iter().map(|problem| problem.0).collect(), own.ground));
            assert_eq!(found, expected, "{passed:?} {named:?} {mentioned:?}");
        }
    }
}
