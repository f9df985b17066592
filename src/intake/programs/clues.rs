//! What a source mentions. A problem's clues are the words and symbols of its cases that no other problem has.

use crate::cases::Case;
use crate::intake::problems::{ProblemRef, Problems, the_only};
use bstr::ByteSlice;
use std::collections::{BTreeMap, BTreeSet};

const SHORTEST_WORD: usize = 3;
/// Cases with more kinds of word or symbol than this hold free text, which no program spells out.
const MOST_OF_A_KIND: usize = 12;
/// One clue may be chance.
pub const ENOUGH_CLUES: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Clue {
    /// Of the answers, such as `FILL`.
    Word(Vec<u8>),
    /// Of the inputs, such as `#`. It counts in quotation marks.
    Symbol(u8),
}

impl Clue {
    fn is_in(&self, source: &[u8]) -> bool {
        match self {
            Self::Word(word) => source.find_iter(word).any(|start| {
                let neighbours = [source[..start].last(), source.get(start + word.len())];
                !neighbours.into_iter().flatten().any(u8::is_ascii_alphabetic)
            }),
            Self::Symbol(symbol) => b"'\"".iter().any(|&quote| source.contains_str([quote, *symbol, quote])),
        }
    }
}

pub struct Clues(BTreeMap<Clue, ProblemRef>);

/// How many of each problem's clues a source has.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    pub counts: BTreeMap<ProblemRef, usize>,
    /// The problem that they point at clearly, or else the only one whose name is in the source.
    pub clear: Option<ProblemRef>,
}

impl Clues {
    pub fn new<'a>(cases: impl Iterator<Item = (ProblemRef, &'a [Case])>) -> Self {
        let mut owners: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (problem, cases) in cases {
            clues_of(cases).for_each(|clue| owners.entry(clue).or_default().push(problem));
        }
        Self(owners.into_iter().filter_map(|(clue, problems)| Some((clue, the_only(problems)?))).collect())
    }

    pub fn in_source(&self, source: &[u8], problems: &Problems) -> Mentions {
        let mut counts = BTreeMap::new();
        for (_, &problem) in self.0.iter().filter(|(clue, _)| clue.is_in(source)) {
            *counts.entry(problem).or_default() += 1;
        }
        let total: usize = counts.values().sum();
        let leader = counts.iter().find(|&(_, &count)| count >= ENOUGH_CLUES && 3 * count > 2 * total);
        // A comment is too little to leave a program out for.
        let named = || problems.named_in_words(&source.to_str_lossy()).filter(|&named| problems.is_graded(named));
        let clear = leader.map(|(&problem, _)| problem).or_else(named);
        Mentions { counts, clear }
    }
}

fn clues_of(cases: &[Case]) -> impl Iterator<Item = Clue> {
    let (mut words, mut symbols) = (BTreeSet::new(), BTreeSet::new());
    for solved in cases.iter().flat_map(Case::solved) {
        let runs = solved.answer.split(|byte| !byte.is_ascii_alphabetic());
        words.extend(runs.filter(|run| run.len() >= SHORTEST_WORD).map(|run| Clue::Word(run.to_vec())));
        let marks = solved.input.iter().filter(|byte| byte.is_ascii_graphic() && !byte.is_ascii_digit());
        symbols.extend(marks.map(|&symbol| Clue::Symbol(symbol)));
    }
    [words, symbols].into_iter().filter(|kind| kind.len() <= MOST_OF_A_KIND).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::Solved;
    use crate::problem::Catalogue;

    #[test]
    fn a_source_is_placed_by_the_words_and_symbols_of_the_cases() {
        let case = |input: &str, answer: &str| {
            [Case::public(String::new(), Solved { input: input.into(), answer: answer.into(), part_lines: Vec::new() })]
        };
        let cases = [case("3 5 4", "FILL(1) POUR(1,2) none"), case("2 2 Y@ #M", "none")];
        let clues = Clues::new(cases.iter().enumerate().map(|(place, cases)| (ProblemRef(place), &cases[..])));
        let sources = [
            (r#"puts("FILL(%d)"); puts("POUR");"#, Some(0)),
            (r##"c == '@' || c == "#""##, Some(1)),
            (r#"puts("FILL"); fill(); POURED; none"#, None),
            (r#"FILL POUR '@' '#'"#, None),
            ("// HDU 2612", Some(1)),
        ];
        let catalogue = Catalogue::builtin();
        for (source, problem) in sources {
            let found = clues.in_source(source.as_bytes(), &Problems::new(&catalogue));
            assert_eq!(found.clear, problem.map(ProblemRef), "{source}");
        }
    }
}
