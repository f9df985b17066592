//! Finding a problem's name in the name of a file or folder.

use crate::problem::{Tutor, builtin};
use std::ops::Range;

const MOST_WORDS: usize = 4;

pub struct Mention {
    pub problem: &'static dyn Tutor,
    span: Range<usize>,
    /// A bare number, which may as well be a student's.
    pub is_weak: bool,
}

/// Words end at punctuation, between letters and digits, and where the letter case changes.
fn words(name: &str) -> Vec<Range<usize>> {
    let pattern = crate::basics::text::pattern!("[A-Z][a-z]+|[A-Z]|[a-z]+|[0-9]+");
    let mut words: Vec<Range<usize>> = Vec::new();
    let is_capitals = |span: &Range<usize>| name[span.clone()].bytes().all(|byte| byte.is_ascii_uppercase());
    for span in pattern.find_iter(name).map(|found| found.range()) {
        match words.last_mut() {
            Some(last) if last.end == span.start && is_capitals(last) && is_capitals(&span) => last.end = span.end,
            _ => words.push(span),
        }
    }
    words
}

/// The one problem that `name` speaks of. A name that speaks of two speaks of neither.
pub fn mention(name: &str) -> Option<Mention> {
    let words = words(name);
    let mut found = Vec::new();
    for (index, first) in words.iter().enumerate() {
        for last in words[index..].iter().take(MOST_WORDS) {
            let span = first.start..last.end;
            let is_weak = name[span.clone()].bytes().all(|byte| byte.is_ascii_digit());
            found.extend(builtin::named(&name[span.clone()]).map(|problem| Mention { problem, span, is_weak }));
        }
    }
    if found.iter().any(|mention| !mention.is_weak) {
        found.retain(|mention| !mention.is_weak);
    }
    let first = found.first()?.problem;
    let is_clear = found.iter().all(|mention| mention.problem == first);
    found.into_iter().max_by_key(|mention| mention.span.len()).filter(|_| is_clear)
}

/// What is left of `name` without any problem in it: `s17` of `s17_POJ3414_pots`.
pub fn without_problem(name: &str) -> String {
    let is_separator = |symbol: char| symbol.is_ascii_punctuation() || symbol == ' ';
    let Some(Mention { span, is_weak, problem }) = mention(name) else {
        return name.to_owned();
    };
    let parts = [&name[..span.start], &name[span.end..]].map(|part| part.trim_matches(is_separator));
    let rest = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_");
    match mention(&rest) {
        Some(again) if !is_weak && again.problem == problem && (!again.is_weak || again.span.len() < rest.len()) => {
            without_problem(&rest)
        }
        _ => rest,
    }
}
