//! Which of a student's files are programs, and which problem each is for.

mod candidate;
mod choice;
mod clues;
mod doubt;
mod evidence;
mod item;
mod named_files;
mod placing;
mod standing;
mod tester;
mod trying;

pub use candidate::Candidate;
pub use choice::{Choice, Decision};
pub use evidence::Ground;
pub use item::Item;
pub use named_files::{Finder, NamedFile};
pub use placing::Placed;
pub use tester::Tester;
pub use trying::{Thoroughness, try_programs, try_unknown_programs};

use super::layout::HandIn;
use super::problems::ProblemRef;
use super::unpack::Kind;
use crate::basics::files::without_txt;
use doubt::{Doubt, Weight};

/// Beyond this, a student's folder is a whole code base, and is not searched for programs.
const MOST_SOURCES: usize = 200;

/// One student's files, sorted into what may be a program and what is in the way of judging.
pub struct Portfolio<'a> {
    pub items: Vec<Item<'a>>,
    pub candidates: Vec<Candidate<'a>>,
    doubts: Vec<Doubt<'a>>,
}

impl<'a> Portfolio<'a> {
    /// `is_spoken_for` holds for the files that the teacher has named, which are candidates for nothing else.
    pub fn new(hand_ins: &[&'a HandIn<'a>], is_spoken_for: impl Fn(&Item) -> bool, tester: &Tester) -> Self {
        let items = item::items(hand_ins, tester.problems);
        let open = || items.iter().filter(|item| !is_spoken_for(item));
        let mut doubts: Vec<_> = open().filter_map(|item| doubt::doubt(item, tester)).collect();
        let code = code_among(&items);
        let mut candidates = Vec::new();
        if code.iter().filter(|item| matches!(item.entry.kind, Kind::Source(_))).count() > MOST_SOURCES {
            let cause = format!("there are more source files than the limit of {MOST_SOURCES}");
            doubts.push(Doubt { item: code[0].clone(), problem: None, weight: Weight::Real, cause });
        } else {
            candidates.extend(open().filter_map(|item| {
                let Kind::Source(origin) = &item.entry.kind else { return None };
                let language = tester.judge.languages().of_file(without_txt(item.entry.name()).as_ref())?;
                Some(Candidate::new(item, language, origin, &code, tester.problems))
            }));
        }
        if candidates.len() > 1 {
            candidates.retain(|candidate| candidate.named_itself.is_some() || !candidate.is_blank());
        }
        if !candidates.is_empty() {
            doubts.retain(|doubt| doubt.weight > Weight::Slight);
        } else if doubts.is_empty() {
            doubts.extend(code.iter().find(|_| open().count() == items.len()).map(|&header| Doubt {
                item: header.clone(),
                problem: None,
                weight: Weight::Slight,
                cause: format!("{} is a header, and there is no source file", header.shown()),
            }));
        }
        Self { items, candidates, doubts }
    }

    /// The problems that the names of the student's work speak of.
    pub fn named_problems(&self) -> impl Iterator<Item = ProblemRef> {
        let doubts = self.doubts.iter().map(|doubt| doubt.problem);
        self.candidates.iter().map(|candidate| candidate.named).chain(doubts).flatten()
    }

    /// The problems that the student's programs mention, or are known to pass cases of.
    pub fn evident_problems(&self, tester: &Tester) -> Vec<ProblemRef> {
        let mentioned = self.candidates.iter().filter_map(|candidate| candidate.mentions(tester).clear);
        let passed = self.candidates.iter().flat_map(|candidate| &candidate.trials).filter(|trial| trial.passed > 0);
        mentioned.chain(passed.map(|trial| trial.problem)).collect()
    }

    pub fn has_work(&self) -> bool {
        !self.candidates.is_empty() || !self.doubts.is_empty()
    }
}

fn code_among<'i, 'a>(items: &'i [Item<'a>]) -> Vec<&'i Item<'a>> {
    items.iter().filter(|item| matches!(item.entry.kind, Kind::Source(_) | Kind::Header(_))).collect()
}
