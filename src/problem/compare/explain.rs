//! Saying how an output differs from the answer.

use super::{Comparison, Difference, number};
use crate::basics::text::{Token, count, is_invisible, is_plain_number, quoted, split_lines};
use crate::problem::slips;
use crate::results::Rejection;
use crate::results::diff::diff;
use crate::results::exhibit::Exhibit;
use bstr::ByteSlice;

impl Comparison {
    pub(super) fn explain(&self, difference: &Difference, answer: &[u8], output: &[u8]) -> Rejection {
        match *difference {
            Difference::Space { line, expected, actual } => {
                let (right, found) = (spelled(expected), spelled(actual));
                let message = format!("line {line}: expected {right}, found {found}: spaces and line breaks matter");
                let lines = |text| (1..).zip(<[u8]>::lines_with_terminator(text));
                Rejection::wrong("wrong spacing", message).showing([diff(lines(answer), lines(output))])
            }
            Difference::Token { expected, actual } => {
                let counts = Counts { wanted: self.tokens(answer).count(), given: self.tokens(output).count() };
                let shown = self.diff_from(answer, output, expected, actual);
                self.explain_token(expected, actual, &counts).showing([shown])
            }
        }
    }

    fn explain_token(&self, expected: Option<Token>, actual: Option<Token>, counts: &Counts) -> Rejection {
        match (expected, actual) {
            (Some(expected), Some(actual)) => self.explain_mismatch(expected, actual, counts),
            (None, Some(actual)) => {
                let message = format!("line {}: {counts}; {} is the first extra one", actual.line, quoted(actual.text));
                Rejection::wrong("extra answers", message)
            }
            (Some(expected), None) if counts.given > 0 => {
                let (right, line) = (quoted(expected.text), expected.line);
                Rejection::wrong("missing answers", format!("{counts}; it ends before {right} on line {line}"))
            }
            (_, None) => slips::no_output(),
        }
    }

    fn explain_mismatch(&self, expected: Token, actual: Token, counts: &Counts) -> Rejection {
        let (line, right, found) = (actual.line, quoted(expected.text), quoted(actual.text));
        let mismatch = format!("line {line}: expected {right}, found {found}");
        let (right_number, found_number) = (number(expected.text), number(actual.text));
        let has_invisible = |token: Token| token.text.chars().take(64).any(is_invisible);
        let is_other_form = right_number.is_some() && right_number == found_number && !is_plain_number(actual.text);
        let is_prompt = right_number.is_some() && found_number.is_none() && counts.given > counts.wanted;

        if expected.text.eq_ignore_ascii_case(actual.text) {
            Rejection::wrong(
                "the wrong letter case",
                format!("line {line}: {found} must be {right}: letter case matters"),
            )
        } else if is_prompt || (has_invisible(actual) && !has_invisible(expected)) {
            slips::unexpected(actual, &format!("the expected {right}"))
        } else if is_other_form && (expected.text.len().max(actual.text.len()) <= f64::DIGITS as usize) {
            Rejection::wrong("a number in the wrong form", format!("{mismatch}: the value is right, but not its form"))
        } else if counts.given > counts.wanted {
            Rejection::wrong("extra answers", format!("{mismatch}; {counts}, so some may be debug text"))
        } else if counts.given < counts.wanted {
            Rejection::wrong("missing answers", format!("{mismatch}; {counts}, so some are missing"))
        } else if let Some((right, found)) = right_number.zip(found_number).filter(|_| self.has_tolerance()) {
            let error = (found - right).abs();
            Rejection::wrong(
                "a wrong value",
                format!("{mismatch}, which is off by {error:.1e}: more than the tolerance"),
            )
        } else {
            Rejection::wrong("a wrong value", mismatch)
        }
    }

    /// A diff of lines, in which those before the first wrong token count as equal however they are written.
    fn diff_from(&self, answer: &[u8], output: &[u8], expected: Option<Token>, actual: Option<Token>) -> Exhibit {
        let lines = |text| (1..).zip(split_lines(text).map(<[u8]>::trim_ascii)).filter(|(_, line)| !line.is_empty());
        let line_of = |token: Option<Token>| token.map_or(usize::MAX, |token| token.line);
        let (expected_line, actual_line) = (line_of(expected), line_of(actual));
        let right_part = lines(output).take_while(move |&(line, _)| line < actual_line);
        let rest_of_answer = lines(answer).skip_while(move |&(line, _)| line < expected_line);
        let tokens_before = |text, line| self.tokens(text).take_while(|token| token.line < line).count();
        if tokens_before(answer, expected_line) == tokens_before(output, actual_line) {
            return diff(right_part.chain(rest_of_answer), lines(output));
        }
        diff(lines(answer), lines(output))
    }
}

struct Counts {
    wanted: usize,
    given: usize,
}

impl std::fmt::Display for Counts {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "the output has {} where the answer has {}", count(self.given, "token"), self.wanted)
    }
}

fn spelled(spaces: &[u8]) -> String {
    match spaces {
        [] => "no space or line break".to_owned(),
        _ if spaces.iter().all(|&byte| byte == b' ') => count(spaces.len(), "space"),
        _ if spaces.iter().all(|&byte| byte == b'\n') => count(spaces.len(), "line break"),
        _ => quoted(spaces),
    }
}

#[cfg(test)]
mod tests {
    use crate::problem::compare::tests::under;

    #[test]
    fn a_difference_is_explained_and_its_kind_gives_nothing_away() {
        let outputs = [
            ("", "4\n", "", "no output", "the output is empty"),
            ("", "4\n5\n", "4\n6\n", "a wrong value", "line 2: expected `5`, found `6`"),
            ("", "4\n5\n", "4\n", "missing answers", "it ends before `5` on line 2"),
            ("", "4\n", "4\n5\n", "extra answers", "`5` is the first extra one"),
            ("", "4\n", "Enter n: 4\n", "a prompt or debug text", "`Enter n: 4` is not the expected `4`"),
            ("", "4\n", "none\n", "a wrong value", "expected `4`, found `none`"),
            ("", "4\n", "4.0\n", "a number in the wrong form", "the value is right"),
            ("", "4\n", "4\0\n", "an invisible character", "`4␀`"),
            ("case_sensitive", "No\n", "NO\n", "the wrong letter case", "`NO` must be `No`"),
            ("float_tolerance 0.1", "1\n", "1.5\n", "a wrong value", "off by 5.0e-1"),
            ("space_change_sensitive", "a\nb c\n", "a\nb  c\n", "wrong spacing", "line 2: expected 1 space, found 2"),
        ];
        for (flags, answer, output, kind, message) in outputs {
            let rejection = under(flags).unwrap().check(answer.as_bytes(), output.as_bytes()).unwrap_err();
            assert_eq!(rejection.kind, kind, "{output:?}");
            assert!(rejection.message.contains(message), "{}", rejection.message);
        }
    }
}
