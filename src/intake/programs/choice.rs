//! Which of a student's programs is judged for a problem. A doubt is never settled by which scores best.

use super::doubt::Weight;
use super::evidence::Ground;
use super::standing::Standing;
use super::{Item, Placed, Portfolio};
use crate::intake::problems::ProblemRef;

pub enum Decision<'p> {
    Judge(&'p Placed<'p>),
    /// The teacher must say. `options` are the files that could be named.
    Ask {
        causes: Vec<String>,
        options: Vec<&'p Item<'p>>,
    },
    Missing,
}

pub struct Choice<'p> {
    pub decision: Decision<'p>,
    /// What else may have been meant for the problem, and why it is not judged.
    pub passed_over: Vec<(&'p Item<'p>, String)>,
}

/// The programs that are still in the running.
struct Contest<'p> {
    problem: ProblemRef,
    left: Vec<&'p Placed<'p>>,
    passed_over: Vec<(&'p Item<'p>, String)>,
}

impl<'p> Contest<'p> {
    /// `loses` says why one program gives way to another, if it does.
    fn weed(&mut self, loses: impl Fn(&Placed, &Placed) -> Option<String>) {
        let mut index = self.left.len();
        while let Some(before) = index.checked_sub(1) {
            index = before;
            let own = self.left[index];
            let mut others = self.left.iter().filter(|other| !std::ptr::eq(**other, own));
            if let Some(reason) = others.find_map(|other| loses(own, other)) {
                self.passed_over.push((&own.candidate.item, reason));
                self.left.remove(index);
            }
        }
    }

    fn narrow(&mut self) {
        let problem = self.problem;
        let lesser = |own: &Placed| own.candidate.standing.description().to_owned();
        self.weed(|own, other| {
            let may_replace = other.candidate.standing <= own.candidate.standing.max(Standing::Fragment)
                || other.candidate.passes(problem);
            (other.candidate.item.is_after(&own.candidate.item) && may_replace)
                .then(|| format!("{} was handed in later, and the latest attempt counts", other.candidate.item.shown()))
        });
        self.weed(|own, other| (goes_before(other, own, problem)).then(|| lesser(own)));
        self.weed(|own, other| {
            (own.candidate.key.is_some() && own.candidate.key == other.candidate.key)
                .then(|| format!("it is a copy of {}", other.candidate.item.shown()))
        });
    }
}

fn goes_before(one: &Placed, other: &Placed, problem: ProblemRef) -> bool {
    let is_named = one.candidate.named_itself == Some(problem);
    match one.candidate.standing {
        standing if standing == other.candidate.standing => {
            is_named && one.candidate.passes(problem) && other.ground() == Some(Ground::Mentions)
        }
        standing if standing > other.candidate.standing => false,
        // A name such as `test.c` may be on the real program, so one that works yields only to a sure one.
        standing => {
            one.candidate.passes(problem)
                || !other.candidate.passes(problem)
                || (is_named && standing == Standing::Ordinary)
        }
    }
}

impl Portfolio<'_> {
    /// `is_only_problem` makes a program whose problem cannot be told a rival of a nameless one.
    pub fn choose<'p>(&'p self, placed: &'p [Placed<'p>], problem: ProblemRef, is_only_problem: bool) -> Choice<'p> {
        let (serious, idle): (Vec<_>, Vec<_>) =
            placed.iter().filter(|own| own.is_for(problem)).partition(|own| own.is_serious);
        let set_aside = |own: &'p Placed| (&own.candidate.item, own.candidate.standing.description().to_owned());
        let mut contest = Contest { problem, left: serious, passed_over: idle.into_iter().map(set_aside).collect() };
        contest.narrow();
        let Contest { left, mut passed_over, .. } = contest;

        let chosen = match left[..] {
            [] => None,
            [only] => Some(only),
            _ => return Choice { decision: rivals(&left), passed_over },
        };
        let (mut causes, mut options) = (Vec::new(), Vec::new());
        for doubt in self.doubts.iter().filter(|doubt| doubt.concerns(problem)) {
            let displaces = |chosen| may_displace(&doubt.item, doubt.weight == Weight::Grave, chosen, problem);
            if chosen.is_none_or(|chosen| doubt.weight >= Weight::Real && displaces(chosen)) {
                causes.push(doubt.cause.clone());
                options.push(&doubt.item);
            } else if doubt.weight != Weight::Remote {
                passed_over.push((&doubt.item, doubt.item.entry.description().to_owned()));
            }
        }
        for untold in placed.iter().filter(|own| own.placement.is_none() && own.is_serious) {
            let (item, is_ordinary) = (&untold.candidate.item, untold.candidate.standing == Standing::Ordinary);
            let is_rival = |chosen: &Placed| {
                let is_equal = is_only_problem && chosen.candidate.named_itself != Some(problem);
                is_ordinary && may_displace(item, is_equal || untold.candidate.fault.is_some(), chosen, problem)
            };
            if chosen.is_none_or(is_rival) {
                let fault = untold.candidate.fault.as_ref().map(|fault| format!(": {fault}")).unwrap_or_default();
                causes.push(format!("the problem of {} cannot be told{fault}", item.shown()));
                options.push(item);
            }
        }
        let decision = match chosen {
            Some(chosen) if causes.is_empty() && is_sure(chosen, placed.len()) => Decision::Judge(chosen),
            None if causes.is_empty() => Decision::Missing,
            None => Decision::Ask { causes, options },
            Some(chosen) => {
                causes.push(format!("{} may not be the program", chosen.candidate.item.shown()));
                options.push(&chosen.candidate.item);
                Decision::Ask { causes, options }
            }
        };
        Choice { decision, passed_over }
    }
}

fn rivals<'p>(rivals: &[&'p Placed<'p>]) -> Decision<'p> {
    let options: Vec<_> = rivals.iter().map(|rival| &rival.candidate.item).collect();
    let paths: Vec<_> = options.iter().map(|item| item.shown().as_str()).collect();
    Decision::Ask { causes: vec![format!("there are rival programs: {}", paths.join(", "))], options }
}

/// Whether something that could not be read or placed may be the program, and `chosen` not.
fn may_displace(other: &Item, is_its_equal: bool, chosen: &Placed, problem: ProblemRef) -> bool {
    let is_lesser = match chosen.candidate.standing {
        Standing::Ordinary => false,
        Standing::Test => !chosen.candidate.passes(problem),
        _ => true,
    };
    other.is_after(&chosen.candidate.item) || ((is_its_equal || is_lesser) && !chosen.candidate.item.is_after(other))
}

/// A test that passes nothing is judged only if the student has nothing else.
fn is_sure(chosen: &Placed, programs: usize) -> bool {
    chosen.candidate.standing < Standing::Test || chosen.candidate.passes_any() || programs == 1
}
