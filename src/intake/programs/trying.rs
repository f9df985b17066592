//! Which program is tried on which problem, in rounds. The likeliest pair goes first, and mostly settles it.

use super::clues::ENOUGH_CLUES;
use super::standing::Standing;
use super::tester::Tester;
use super::{Candidate, Portfolio};
use crate::basics::interrupt::Interrupted;
use crate::basics::parallel;
use crate::intake::problems::ProblemRef;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    /// Every program that may be judged is tried.
    Full,
    /// A clear name is believed, so that a large class is planned without compiling it.
    TrustNames,
}

/// A trial that is wanted for one of a portfolio's candidates.
struct WantedTrial {
    candidate: usize,
    problem: ProblemRef,
}

pub fn try_programs(
    portfolios: &mut [Portfolio],
    tester: &Tester,
    thoroughness: Thoroughness,
) -> Result<(), Interrupted> {
    if thoroughness == Thoroughness::TrustNames {
        let trusted = parallel::map(portfolios, |portfolio| portfolio.clearly_named(tester));
        for (portfolio, trusted) in portfolios.iter_mut().zip(trusted) {
            trusted.into_iter().for_each(|candidate| portfolio.candidates[candidate].is_trusted = true);
        }
    }
    in_rounds(portfolios, tester, |portfolio| portfolio.wishes(tester))
}

/// Tries only the programs whose problem neither a name nor their source tells.
pub fn try_unknown_programs(portfolios: &mut [Portfolio], tester: &Tester) -> Result<(), Interrupted> {
    in_rounds(portfolios, tester, |portfolio| {
        portfolio.wishes_of(tester, |candidate| candidate.named.is_none() && candidate.mentions(tester).clear.is_none())
    })
}

fn in_rounds(
    portfolios: &mut [Portfolio],
    tester: &Tester,
    wishes_of: impl Fn(&Portfolio) -> Vec<WantedTrial> + Sync,
) -> Result<(), Interrupted> {
    loop {
        let wishes = parallel::map(portfolios, &wishes_of);
        // Identical programs are tried once.
        let (mut wanted, mut places) = (Vec::new(), HashMap::new());
        for (portfolio, wishes) in portfolios.iter().zip(&wishes) {
            for &WantedTrial { candidate, problem } in wishes {
                let Candidate { source: Ok(source), key, .. } = &portfolio.candidates[candidate] else { continue };
                places.entry((*key, problem)).or_insert_with(|| {
                    wanted.push((source, problem));
                    wanted.len() - 1
                });
            }
        }
        if wanted.is_empty() {
            return tester.judge.interrupt().check();
        }
        let mut findings = tester.try_all(&wanted)?;
        for (portfolio, wishes) in portfolios.iter_mut().zip(wishes) {
            for WantedTrial { candidate, problem } in wishes {
                let candidate = &mut portfolio.candidates[candidate];
                candidate.learn(findings[places[&(candidate.key, problem)]].share());
            }
        }
    }
}

impl Portfolio<'_> {
    /// Those that are named for a problem that no other may be for, and whose source does not speak against it.
    fn clearly_named(&self, tester: &Tester) -> Vec<usize> {
        let likely = || self.candidates.iter().enumerate().filter(|(_, own)| self.is_likely(own, tester));
        let is_clear = |own: &Candidate| {
            own.named.is_some()
                && likely().filter(|(_, other)| other.named.is_none() || other.named == own.named).count() == 1
                && own.mentions(tester).clear.is_none_or(|mentioned| Some(mentioned) == own.named)
        };
        likely().filter(|(_, own)| is_clear(own)).map(|(place, _)| place).collect()
    }

    fn wishes(&self, tester: &Tester) -> Vec<WantedTrial> {
        let likely = self.wishes_of(tester, |candidate| self.is_likely(candidate, tester));
        if !likely.is_empty() {
            return likely;
        }
        let others = self.wishes_of(tester, |candidate| self.unsolved(candidate, tester).next().is_some());
        if others.is_empty() { self.trials_for_lacking_problems(tester) } else { others }
    }

    fn wishes_of(&self, tester: &Tester, is_wanted: impl Fn(&Candidate) -> bool) -> Vec<WantedTrial> {
        let open = self.candidates.iter().enumerate().filter(|(_, own)| own.may_run && !own.is_settled(tester));
        // A student's only program earns nothing whether it is left out or fails, so that is not tried on a whim.
        let is_worth_it = |own: &Candidate, problem| {
            tester.problems.is_graded(problem)
                || self.candidates.len() > 1
                || own.mentions(tester).counts.contains_key(&problem)
        };
        let wish = |(candidate, own)| {
            Some(WantedTrial {
                candidate,
                problem: next_problem(own, tester).filter(|&problem| is_worth_it(own, problem))?,
            })
        };
        open.filter(|(_, own)| is_wanted(own)).filter_map(wish).collect()
    }

    /// Whether it will be judged if it is what it seems.
    fn is_likely(&self, candidate: &Candidate, tester: &Tester) -> bool {
        let mut ordinary = self.candidates.iter().filter(|other| other.standing == Standing::Ordinary);
        let is_replaced_by = |other: &Candidate| {
            other.item.is_after(&candidate.item) && candidate.named.is_some() && other.named == candidate.named
        };
        let seems_for = || candidate.named.or_else(|| candidate.mentions(tester).clear);
        candidate.standing == Standing::Ordinary
            && !ordinary.any(|other| other.uses(candidate) || is_replaced_by(other))
            && seems_for().is_none_or(|problem| tester.problems.is_graded(problem))
    }

    /// The graded problems for which no program goes before this one.
    fn unsolved(&self, candidate: &Candidate, tester: &Tester) -> impl Iterator<Item = ProblemRef> {
        tester.problems.graded().filter(move |&problem| {
            !self.candidates.iter().any(|other| {
                other.standing == Standing::Ordinary && other.passes(problem) && !candidate.item.is_after(&other.item)
            })
        })
    }

    /// A program that has found its problem may solve another too, which the student seems to lack.
    fn trials_for_lacking_problems(&self, tester: &Tester) -> Vec<WantedTrial> {
        let settled = self.candidates.iter().enumerate().filter(|(_, own)| own.may_run && !own.is_trusted);
        let wish = |(candidate, own): (usize, &Candidate)| {
            let has_rival = || {
                let solves_same =
                    |other: &&Candidate| tester.problems.graded().any(|p| own.passes(p) && other.passes(p));
                own.named.is_none() && self.candidates.iter().filter(solves_same).count() > 1
            };
            let has_clues =
                |problem| own.mentions(tester).counts.get(&problem).is_some_and(|&count| count >= ENOUGH_CLUES);
            let mut untried = self.unsolved(own, tester).filter(|&problem| !own.was_tried_on(problem));
            Some(WantedTrial { candidate, problem: untried.find(|&problem| has_clues(problem) || has_rival())? })
        };
        settled.filter_map(wish).collect()
    }
}

/// A graded problem goes first, since the runs on it are needed anyway.
fn next_problem(candidate: &Candidate, tester: &Tester) -> Option<ProblemRef> {
    let problems = tester.problems;
    let untried = || problems.all().filter(|&problem| !candidate.was_tried_on(problem));
    untried().find(|&problem| problems.is_graded(problem) && candidate.named == Some(problem)).or_else(|| {
        let mentions = candidate.mentions(tester);
        untried().min_by_key(|&problem| {
            let clues = mentions.counts.get(&problem).copied().unwrap_or(0);
            (!problems.is_graded(problem), mentions.clear != Some(problem), std::cmp::Reverse(clues))
        })
    })
}
