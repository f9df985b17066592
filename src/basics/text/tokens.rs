//! Outputs as tokens: spaces, tabs, CR and LF separate them, and nothing else does.

/// One token of an output.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a [u8],
    /// Counted from 1.
    pub line: usize,
    /// The output from this token on.
    onward: &'a [u8],
}

impl<'a> Token<'a> {
    /// The output after this token.
    pub fn after(&self) -> &'a [u8] {
        &self.onward[self.text.len()..]
    }

    /// This token and what follows it on its line.
    pub fn rest_of_line(&self) -> &'a [u8] {
        let end = memchr::memchr2(b'\n', b'\r', self.onward).unwrap_or(self.onward.len());
        &self.onward[..end]
    }
}

pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

pub fn tokens(output: &[u8]) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens_between(output, is_separator)
}

/// For a problem that has separators of its own.
pub fn tokens_between(
    output: &[u8],
    is_separator: impl Fn(u8) -> bool + Clone,
) -> impl Iterator<Item = Token<'_>> + Clone {
    let (mut rest, mut line) = (output, 1);
    std::iter::from_fn(move || {
        while let [first, after @ ..] = rest {
            if !is_separator(*first) {
                let onward = rest;
                let length = rest.iter().position(|&byte| is_separator(byte));
                let text;
                (text, rest) = rest.split_at(length.unwrap_or(rest.len()));
                return Some(Token { text, line, onward });
            }
            let lone_cr = *first == b'\r' && after.first() != Some(&b'\n');
            line += usize::from(*first == b'\n' || lone_cr);
            rest = after;
        }
        None
    })
}

pub fn same_tokens(left: &[u8], right: &[u8]) -> bool {
    left == right || tokens(left).map(|token| token.text).eq(tokens(right).map(|token| token.text))
}

/// Whether a token is digits only, with no leading zero.
pub fn is_plain_number(token: &[u8]) -> bool {
    matches!(token, [b'0'] | [b'1'..=b'9', ..]) && token.iter().all(u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_know_their_lines_under_any_line_end() {
        let found: Vec<_> = tokens(b"a b\r\nc\rd\n\n\te").map(|token| (token.text[0], token.line)).collect();
        assert_eq!(found, [(b'a', 1), (b'b', 1), (b'c', 2), (b'd', 3), (b'e', 5)]);
    }

    #[test]
    fn a_plain_number_has_digits_only() {
        for (token, is_plain) in
            [("0", true), ("120", true), ("012", false), ("+1", false), ("1.0", false), ("", false)]
        {
            assert_eq!(is_plain_number(token.as_bytes()), is_plain, "{token}");
        }
    }
}
