//! The words of a file's or folder's name, and what they say by themselves.

use crate::basics::text::pattern;
use std::ops::Range;

/// Words that say nothing about who made something.
const IMPERSONAL: &str = "main src source sources solution solutions sol code bfs test tests include lib build bin \
    out debug release lab hw homework assignment project program task problem part question ex exercise week \
    submission submissions download downloads class report doc docs final old new draft copy backup version \
    statement handout attempt first second try latest my java cpp python py 作业 实验 代码";
/// A name may have so many short numbers and single letters, and still be impersonal.
const MOST_NUMBERINGS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Capital,
    Small,
    Digit,
    /// A letter of a script without capitals.
    Other,
    Gap,
}

fn class_of(symbol: char) -> Class {
    match symbol {
        _ if symbol.is_uppercase() => Class::Capital,
        _ if symbol.is_lowercase() || unicode_normalization::char::is_combining_mark(symbol) => Class::Small,
        _ if symbol.is_ascii_digit() => Class::Digit,
        _ if symbol.is_alphanumeric() => Class::Other,
        _ => Class::Gap,
    }
}

/// Words end at punctuation, between letters and digits, and where the letter case changes.
pub fn word_spans(name: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut symbols = name.char_indices().peekable();
    let mut before = Class::Gap;
    while let Some((start, symbol)) = symbols.next() {
        let class = class_of(symbol);
        let goes_on = match (before, class) {
            (Class::Capital, Class::Capital) => symbols.peek().is_none_or(|&(_, next)| class_of(next) != Class::Small),
            (Class::Capital, Class::Small) => true,
            _ => before == class,
        };
        let end = start + symbol.len_utf8();
        match spans.last_mut() {
            _ if class == Class::Gap => {}
            Some(last) if goes_on => last.end = end,
            _ => spans.push(start..end),
        }
        before = class;
    }
    spans
}

/// In lower case.
pub fn words(name: &str) -> Vec<String> {
    word_spans(name).into_iter().map(|span| name[span].to_lowercase()).collect()
}

/// Whether the name has a word of `list`, which is parted by spaces.
pub fn has_word_of(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_among(list, word))
}

pub fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a name such as `lab 3`, `q1` or `src` could be anybody's. `s1` and `1001` are somebody's.
pub fn is_impersonal(name: &str) -> bool {
    let words = words(name);
    let is_numbering = |word: &&String| word.len() == 1 || (word.len() == 2 && is_number(word));
    let (numberings, others): (Vec<_>, Vec<_>) = words.iter().partition(is_numbering);
    match (&numberings[..], &others[..]) {
        ([letter, number], []) => ["q", "v"].contains(&letter.as_str()) && is_number(number),
        ([_, ..], []) => false,
        _ => numberings.len() <= MOST_NUMBERINGS && others.iter().all(|word| is_among(IMPERSONAL, word)),
    }
}

pub fn is_section(name: &str) -> bool {
    const SECTIONS: &str = "sec sect section class cohort tutorial tut recitation am pm morning afternoon evening \
        mon tue wed thu fri monday tuesday wednesday thursday friday saturday";
    has_word_of(name, SECTIONS) || name.ends_with('班')
}

/// Hidden, or an editor's backup.
pub fn looks_like_litter(name: &str) -> bool {
    name.starts_with(['.', '~', '#']) || name.ends_with('~')
}

/// Without the ` (1)` that a browser adds to a name that it has saved before.
pub fn without_copy_number(name: &str) -> std::borrow::Cow<'_, str> {
    if !name.contains('(') {
        return name.into();
    }
    pattern!(r"^(.+?) ?\(\d\d?\)((?:\.\w+)*)$").replace(name, "$1$2")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_falls_into_words() {
        let names = [
            ("findAWay_v2", "find a way v 2"),
            ("POJ3414Pots", "poj 3414 pots"),
            ("HDUFind", "hdu find"),
            ("Élève学生pots", "élève 学生 pots"),
        ];
        for (name, expected) in names {
            assert_eq!(words(name).join(" "), expected);
        }
    }

    #[test]
    fn some_names_could_be_anybodys() {
        for name in ["", "src", "Lab 3", "q1", "problem_A", "old version 2"] {
            assert!(is_impersonal(name), "{name}");
        }
        for name in ["s1", "7", "a", "lab3_s1", "hw_1001", "Student One"] {
            assert!(!is_impersonal(name), "{name}");
        }
    }

    #[test]
    fn a_browsers_number_is_taken_off() {
        let names = [("a (1).tar.gz", "a.tar.gz"), ("a(2)", "a"), ("One, Student(701)", "One, Student(701)")];
        for (name, expected) in names {
            assert_eq!(without_copy_number(name), expected);
        }
    }
}
