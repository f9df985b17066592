//! Which edits to try first.

use super::change::{Change, Kind};
use super::code::{Class, Code};
use std::ops::Range;

/// Words of a hint, and the kind of edit that mends such a mistake.
const HINTED: [(&str, Kind); 10] = [
    ("array", Kind::Size),
    ("infinity", Kind::Size),
    ("wall", Kind::Clause),
    ("for the next", Kind::Reset),
    ("visited", Kind::Reset),
    ("rows", Kind::NearName),
    ("end of the file", Kind::Reading),
    ("line break", Kind::Wording),
    ("impossible", Kind::Wording),
    ("never walks", Kind::Removal),
];

/// What is known of the failure. A student is shown all of it anyway.
pub struct Clues {
    /// It gives a wrong answer, and neither crashes nor runs on.
    pub ends_well: bool,
    /// The program gets some case right, so it is likelier to be too small than to be misworded.
    pub passes_some: bool,
    pub hint: Option<String>,
    /// The bytes of the faulty line.
    pub faulty: Option<Range<usize>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Pointed,
    Suited,
    Usual,
    Unsuited,
}

pub fn sort(changes: &mut [Change], code: &Code, clues: &Clues) {
    let suspects = suspects(code, clues);
    changes.sort_by_cached_key(|change| {
        let touches = |place: &Range<usize>| change.splices.iter().any(|splice| place.contains(&splice.old.start));
        let promise = match change.kind {
            kind if kind.is_harmless() => Promise::Pointed,
            Kind::Size if suspects.iter().any(touches) => Promise::Pointed,
            kind if kind < Kind::FarName && clues.faulty.iter().any(touches) => Promise::Suited,
            kind => promise(kind, clues),
        };
        (promise, change.kind, change.splices.len() > 1)
    });
}

fn promise(kind: Kind, clues: &Clues) -> Promise {
    let is_hinted = |hint: &str| HINTED.iter().any(|&(words, hinted)| hinted == kind && hint.contains(words));
    match (kind, clues.ends_well) {
        _ if clues.hint.as_deref().is_some_and(is_hinted) => Promise::Pointed,
        (Kind::Size | Kind::Initial, false) if clues.passes_some => Promise::Suited,
        (Kind::Size, _) if !clues.passes_some => Promise::Unsuited,
        (Kind::Wording, false) => Promise::Unsuited,
        _ => Promise::Usual,
    }
}

/// The declarations of the arrays on the faulty line.
fn suspects(code: &Code, clues: &Clues) -> Vec<Range<usize>> {
    let is_on_line =
        |&index: &usize| clues.faulty.as_ref().is_some_and(|line| line.contains(&code.tokens[index].start));
    let named = (0..code.tokens.len()).filter(is_on_line).filter(|&index| code.is(index, Class::Word));
    let declarations = named.filter_map(|index| code.variable_at(index)).filter_map(|array| {
        let name = array.scope.start;
        Some(code.span(&(name..code.partner(name + 1).filter(|&close| close > name)? + 1)))
    });
    declarations.collect()
}
