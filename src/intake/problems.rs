//! The problems that a program may be for, and finding their names in other names.

use super::names::{self, word_spans};
use crate::problem::{Catalogue, Problem};
use std::ops::Range;

/// A place among `Problems`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProblemRef(pub usize);

/// Those that are graded, and after them the other built-in ones, whose programs are to be left out.
pub struct Problems<'a> {
    graded: &'a [Problem],
    /// Without their cases.
    others: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub problem: ProblemRef,
    pub span: Range<usize>,
    /// A bare number or letter, which may as well be a student's.
    pub is_weak: bool,
}

impl<'a> Problems<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        let mut others = Catalogue::builtin().problems;
        others.retain(|other| catalogue.get(&other.id).is_none());
        Self { graded: &catalogue.problems, others }
    }

    pub fn all(&self) -> impl Iterator<Item = ProblemRef> + use<> {
        (0..self.graded.len() + self.others.len()).map(ProblemRef)
    }

    pub fn graded(&self) -> impl Iterator<Item = ProblemRef> + use<> {
        (0..self.graded.len()).map(ProblemRef)
    }

    pub fn is_graded(&self, problem: ProblemRef) -> bool {
        problem.0 < self.graded.len()
    }

    pub fn get(&self, problem: ProblemRef) -> &Problem {
        self.graded.get(problem.0).unwrap_or_else(|| &self.others[problem.0 - self.graded.len()])
    }

    pub fn id(&self, problem: ProblemRef) -> &str {
        &self.get(problem).id
    }

    /// Each run of whole words that is a problem's name. Of those that overlap, the first and longest counts.
    pub fn mentions(&self, text: &str) -> Vec<Mention> {
        let spans = word_spans(text);
        let mut found: Vec<Mention> = Vec::new();
        for first in 0..spans.len() {
            if found.last().is_none_or(|last| last.span.end <= spans[first].start) {
                found.extend(self.mention_at(text, &spans[first..]));
            }
        }
        found
    }

    fn mention_at(&self, text: &str, spans: &[Range<usize>]) -> Option<Mention> {
        let (mut joined, mut longest) = (String::new(), None);
        for span in spans {
            joined.extend(text[span.clone()].chars().flat_map(char::to_lowercase));
            let has_name = |problem: &ProblemRef, fits: fn(&str, &str) -> bool| {
                self.get(*problem).names.iter().any(|name| fits(name, &joined))
            };
            if !self.all().any(|problem| has_name(&problem, |name, joined| name.starts_with(joined))) {
                break;
            }
            if let Some(problem) = self.all().find(|problem| has_name(problem, |name, joined| name == joined)) {
                let is_weak = joined.len() == 1 || names::is_number(&joined);
                longest = Some(Mention { problem, span: spans[0].start..span.end, is_weak });
            }
        }
        longest
    }

    /// The one problem that `name` speaks of in words. A name that speaks of two speaks of neither.
    pub fn named_in_words(&self, name: &str) -> Option<ProblemRef> {
        the_only(self.mentions(name).iter().filter(|mention| !mention.is_weak).map(|mention| mention.problem))
    }

    /// Like `named_in_words`, but a bare number counts too where there are no words.
    pub fn named(&self, name: &str) -> Option<ProblemRef> {
        let mentions = self.mentions(name);
        let has_words = mentions.iter().any(|mention| !mention.is_weak);
        the_only(mentions.iter().filter(|mention| mention.is_weak != has_words).map(|mention| mention.problem))
    }

    /// Whether a name such as `src` or `Lab 3 pots` could be anybody's.
    pub fn is_impersonal(&self, name: &str) -> bool {
        let spans = self.mentions(name).into_iter().filter(|mention| !mention.is_weak).map(|mention| mention.span);
        let rest = without_spans(name, spans);
        names::is_impersonal(&rest) || (rest != name && rest.len() <= 2 && names::is_number(&rest))
    }
}

/// The one value that all of `values` have.
pub fn the_only<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// What is left of `name` around the spans, which are in order.
pub fn without_spans(name: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let (mut parts, mut start) = (Vec::new(), 0);
    for span in spans {
        parts.push(&name[start..span.start]);
        start = span.end;
    }
    if parts.is_empty() {
        return name.to_owned();
    }
    parts.push(&name[start..]);
    let trimmed = parts.into_iter().map(|part| part.trim_matches(|symbol| " _-.,+&()[]".contains(symbol)));
    trimmed.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_named_in_whole_words() {
        let catalogue = Catalogue::builtin();
        let problems = Problems::new(&catalogue);
        let names = [
            ("myPots", Some("pots")),
            ("HDU-2612", Some("find-a-way")),
            ("FindAWay2", Some("find-a-way")),
            ("3414", Some("pots")),
            ("s3414_find_a_way", Some("find-a-way")),
            ("pots and find a way", None),
            ("spots", None),
            ("20273414", None),
        ];
        for (name, id) in names {
            assert_eq!(problems.named(name).map(|problem| problems.id(problem)), id, "{name}");
        }
    }
}
