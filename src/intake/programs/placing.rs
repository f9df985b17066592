//! Each of a student's programs with its problem, once the trials are over.

use super::doubt::Weight;
use super::evidence::{Ground, Placement};
use super::standing::Standing;
use super::tester::Tester;
use super::{Candidate, Portfolio};
use crate::intake::problems::{ProblemRef, Problems};

/// A program, and not a module of another.
pub struct Placed<'p> {
    pub candidate: &'p Candidate<'p>,
    /// `None` if its problem cannot be told.
    pub placement: Option<Placement>,
    /// False for a test, a leftover or a fragment that shows no sign of being a solution.
    pub is_serious: bool,
}

impl Placed<'_> {
    pub fn is_for(&self, problem: ProblemRef) -> bool {
        self.placement.as_ref().is_some_and(|placement| placement.problems.contains(&problem))
    }

    pub fn ground(&self) -> Option<Ground> {
        self.placement.as_ref().map(|placement| placement.ground)
    }
}

impl Portfolio<'_> {
    /// `open` are the problems for which the teacher has named no file.
    pub fn placed(&self, open: &[ProblemRef], tester: &Tester) -> Vec<Placed<'_>> {
        let is_module = |own: &Candidate| self.candidates.iter().any(|user| is_module_of(own, user, tester.problems));
        let programs: Vec<_> = self.candidates.iter().filter(|own| !is_module(own)).collect();
        let is_taken = |problem| programs.iter().any(|other| other.passes(problem));
        let mut placed = Vec::new();
        for &candidate in &programs {
            // After a fault of the judge, anything but the name would be a guess.
            let is_untold = candidate.fault.is_some() && candidate.named.is_none();
            let placement = candidate.placement(tester, is_taken).filter(|_| !is_untold);
            placed.push(Placed { candidate, placement, is_serious: is_serious(candidate, &programs) });
        }
        let eliminated: Vec<_> = placed.iter().map(|own| self.by_elimination(own, &placed, open)).collect();
        for (own, problem) in placed.iter_mut().zip(eliminated) {
            if let Some(problem) = problem {
                own.placement = Some(Placement { problems: vec![problem], ground: Ground::Elimination });
            }
        }
        placed
    }

    /// The one problem that an attempt has left, for its one program left. It displaces no program but its own
    /// earlier version.
    fn by_elimination(&self, own: &Placed, all: &[Placed], open: &[ProblemRef]) -> Option<ProblemRef> {
        let is_main = |other: &Placed| other.candidate.standing == Standing::Ordinary || all.len() == 1;
        if own.placement.is_some() || own.candidate.fault.is_some() || !is_main(own) {
            return None;
        }
        let attempt = |other: &Placed| other.candidate.item.hand_in.label.attempt;
        let together = || all.iter().filter(|other| is_main(other) && attempt(other) == attempt(own));
        let left: Vec<_> = open.iter().filter(|&&problem| !together().any(|other| other.is_for(problem))).collect();
        let &[&problem] = &left[..] else { return None };
        let item = &own.candidate.item;
        let is_displaced = |other: &Placed| {
            other.is_for(problem)
                && item.is_after(&other.candidate.item)
                && item.own_path != other.candidate.item.own_path
        };
        if all.iter().any(is_displaced) {
            return None;
        }
        let is_doubted = self.doubts.iter().any(|doubt| {
            doubt.concerns(problem) && doubt.weight >= Weight::Real && !own.candidate.item.is_after(&doubt.item)
        });
        (together().filter(|other| other.placement.is_none()).count() == 1 && !is_doubted).then_some(problem)
    }
}

/// A file that another uses is still a program if it solves something that its user does not.
fn is_module_of(own: &Candidate, user: &Candidate, problems: &Problems) -> bool {
    if !user.uses(own) || problems.all().any(|problem| own.passes(problem) && !user.passes(problem)) {
        return false;
    }
    let is_named_apart =
        own.standing == Standing::Ordinary && own.named_itself.is_some() && own.named_itself != user.named_itself;
    match user.standing {
        Standing::Ordinary => !is_named_apart || own.named_itself.is_some_and(|named| user.passes(named)),
        Standing::Fragment => own.standing == Standing::Fragment && own.named_itself.is_none(),
        _ => user.passes_any() && !own.passes_any(),
    }
}

fn is_serious(own: &Candidate, programs: &[&Candidate]) -> bool {
    let others = || programs.iter().filter(|other| !std::ptr::eq(**other, own));
    match own.standing {
        _ if own.passes_any() || programs.len() == 1 => true,
        Standing::Ordinary | Standing::Draft => true,
        Standing::Fragment => own.named_itself.is_some() || others().all(|other| other.standing >= own.standing),
        Standing::Test => !others().any(|other| own.uses(other)),
        Standing::Leftover => own.named_itself.is_some() || others().all(|other| other.standing == Standing::Leftover),
    }
}
