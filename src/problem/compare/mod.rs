//! Comparing an output with the answer token by token, under the flags of the ICPC default output validator.

mod explain;

use crate::basics::text::{self, Token, closest, quoted};
use crate::results::Rejection;
use serde::Serialize;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comparison {
    minds_case: bool,
    minds_spaces: bool,
    /// Form feeds and vertical tabs separate tokens too.
    has_more_separators: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

/// Where an output first parts from the answer.
enum Difference<'a> {
    /// A side that has run out has no token.
    Token {
        expected: Option<Token<'a>>,
        actual: Option<Token<'a>>,
    },
    Space {
        line: usize,
        expected: &'a [u8],
        actual: &'a [u8],
    },
}

impl Comparison {
    pub const AS_BUILT_IN: Self = Self {
        minds_case: true,
        minds_spaces: false,
        has_more_separators: false,
        absolute_tolerance: None,
        relative_tolerance: None,
    };
    pub const ICPC: Self = Self { minds_case: false, has_more_separators: true, ..Self::AS_BUILT_IN };

    pub fn with_flags(mut self, flags: &[String]) -> Result<Self, String> {
        let (mut absolute, mut relative) = (Vec::new(), Vec::new());
        let mut words = flags.iter().map(String::as_str);
        while let Some(flag) = words.next() {
            let mut tolerance = || {
                let number = words.next().and_then(|word| number(word.as_bytes())).filter(|&number| number >= 0.0);
                number.ok_or_else(|| format!("`{flag}` needs a number after it, such as 1e-6"))
            };
            match flag {
                "case_sensitive" => self.minds_case = true,
                "space_change_sensitive" => self.minds_spaces = true,
                "float_absolute_tolerance" => absolute.push(tolerance()?),
                "float_relative_tolerance" => relative.push(tolerance()?),
                "float_tolerance" => {
                    let both = tolerance()?;
                    absolute.push(both);
                    relative.push(both);
                }
                _ => return Err(unknown_flag(flag)),
            }
        }
        if absolute.len() > 1 || relative.len() > 1 {
            return Err("a tolerance is given twice. `float_tolerance` sets both kinds".into());
        }
        self.absolute_tolerance = absolute.pop().or(self.absolute_tolerance);
        self.relative_tolerance = relative.pop().or(self.relative_tolerance);
        Ok(self)
    }

    pub fn check(&self, answer: &[u8], output: &[u8]) -> Result<(), Rejection> {
        match self.first_difference(answer, output) {
            Some(difference) => Err(self.explain(&difference, answer, output)),
            None => Ok(()),
        }
    }

    fn first_difference<'a>(&self, answer: &'a [u8], output: &'a [u8]) -> Option<Difference<'a>> {
        let (mut expected_tokens, mut actual_tokens) = (self.tokens(answer), self.tokens(output));
        // Spaces are blamed only when every token is right.
        let mut in_spaces = self.space_difference(1, answer, output);
        loop {
            match (expected_tokens.next(), actual_tokens.next()) {
                (None, None) => return in_spaces,
                (Some(expected), Some(actual)) if self.accepts(expected.text, actual.text) => {
                    in_spaces =
                        in_spaces.or_else(|| self.space_difference(actual.line, expected.after(), actual.after()));
                }
                (expected, actual) => return Some(Difference::Token { expected, actual }),
            }
        }
    }

    /// Compares the spaces that two texts start with.
    fn space_difference<'a>(&self, line: usize, expected: &'a [u8], actual: &'a [u8]) -> Option<Difference<'a>> {
        if !self.minds_spaces {
            return None;
        }
        let spaces = |text: &'a [u8]| &text[..text.iter().take_while(|&&byte| self.is_separator(byte)).count()];
        let (expected, actual) = (spaces(expected), spaces(actual));
        (expected != actual).then_some(Difference::Space { line, expected, actual })
    }

    fn is_separator(&self, byte: u8) -> bool {
        text::is_separator(byte) || (self.has_more_separators && matches!(byte, b'\x0b' | b'\x0c'))
    }

    fn tokens<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = Token<'a>> + Clone {
        text::tokens_between(text, |byte| self.is_separator(byte))
    }

    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    fn accepts(&self, expected: &[u8], actual: &[u8]) -> bool {
        if expected == actual || (!self.minds_case && expected.eq_ignore_ascii_case(actual)) {
            return true;
        }
        if self.has_tolerance()
            && let (Some(expected), Some(actual)) = (number(expected), number(actual))
        {
            let error = (actual - expected).abs();
            return self.absolute_tolerance.is_some_and(|most| error <= most)
                || self.relative_tolerance.is_some_and(|most| error <= most * expected.abs());
        }
        false
    }
}

/// A decimal number. `nan` and `inf` are words.
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn unknown_flag(flag: &str) -> String {
    let advice = match closest(flag, FLAGS) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("Without a checker, the flags are {}", FLAGS.join(", ")),
    };
    format!("{} is no flag for comparing outputs. {advice}", quoted(flag.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    pub(super) fn under(flags: &str) -> Result<Comparison, String> {
        Comparison::ICPC.with_flags(&flags.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn outputs_are_compared_as_the_specification_says() {
        let outputs = [
            ("", "Yes 1\n", " yES\x0b\x0c1", true),
            ("", "É", "é", false),
            ("", "1", "1.0", false),
            ("", "", "\n", true),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a  b\n", "A  b\n", true),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("space_change_sensitive", "a b\n", " a b\n", false),
            ("space_change_sensitive", "a b\n", "a\tb\n", false),
            ("float_absolute_tolerance 0.5", "200", "2.005e2", true),
            ("float_absolute_tolerance 0.5", "200", "201", false),
            ("float_relative_tolerance 0.5", "2", "+1.", true),
            ("float_relative_tolerance 0.5", "1", "2", false),
            ("float_relative_tolerance 0.5", "0", ".001", false),
            ("float_tolerance 1e-2", "0 1000 x", "-.001 1001 X", true),
            ("float_tolerance 1e9", "1", "nan", false),
            ("float_tolerance 1e9", "1", "0x1", false),
            ("float_tolerance 1e9", "inf", "1e999", false),
            ("float_tolerance 1e9", "1", "1 1", false),
        ];
        for (flags, answer, output, is_right) in outputs {
            let checked = under(flags).unwrap().check(answer.as_bytes(), output.as_bytes());
            assert_eq!(checked.is_ok(), is_right, "{flags}: {output:?} for {answer:?}");
        }
    }

    #[test]
    fn a_bad_flag_is_named() {
        let flags = [
            ("float_tolerence 1", "Did you mean `float_tolerance`?"),
            ("float_tolerance", "needs a number"),
            ("float_tolerance -1", "needs a number"),
            ("float_tolerance 1 float_absolute_tolerance 2", "given twice"),
        ];
        for (flags, complaint) in flags {
            assert!(under(flags).unwrap_err().contains(complaint), "{flags}");
        }
    }
}
