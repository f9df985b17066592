//! Splitting a source into tokens. Comments are left out, and so is every directive but `#define`.

use crate::basics::text::pattern;
use crate::build::language::Family;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    Text,
    Character,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub start: usize,
    pub is_in_macro: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Where the content of a quoted token lies in the source.
    pub fn inside(&self) -> Range<usize> {
        let quote = self.text.find(['"', '\'']).unwrap_or(0);
        self.start + quote + 1..self.end() - 1
    }
}

pub fn split(text: &str, family: Family) -> Vec<Token<'_>> {
    let is_python = family == Family::Python;
    let skipped = match family {
        Family::Python => pattern!(r#"^(?:[\s\\]+|#.*|[a-zA-Z]{0,2}(?s:""".*?"""|'''.*?'''))"#),
        _ => pattern!(r"^(?:[\s\\]+|//.*|(?s:/\*.*?(?:\*/|$))|#.*)"),
    };
    let (mut tokens, mut start, mut macro_end) = (Vec::new(), 0, 0);
    while start < text.len() {
        let rest = &text[start..];
        if !is_python && let Some(found) = pattern!(r"^(#\s*define\b)(?:\\\r?\n|.)*").captures(rest) {
            macro_end = start + found[0].len();
            tokens.push(Token { class: Class::Symbol, text: &rest[..1], start, is_in_macro: true });
            start += found[1].len();
        } else if let Some(found) = skipped.find(rest) {
            start += found.end();
        } else {
            let (class, length) = first_token(rest, is_python);
            tokens.push(Token { class, text: &rest[..length], start, is_in_macro: start < macro_end });
            start += length;
        }
    }
    tokens
}

fn first_token(text: &str, is_python: bool) -> (Class, usize) {
    let single_quoted = if is_python { Class::Text } else { Class::Character };
    let patterns = [
        (Class::Text, pattern!(r#"^[fFrRbu]{0,2}"(?:\\.|[^"\\\n])*""#)),
        (single_quoted, pattern!(r"^[fFrRbu]{0,2}'(?:\\.|[^'\\\n])*'")),
        (Class::Word, pattern!(r"^[A-Za-z_]\w*")),
        (Class::Number, pattern!(r"^\d[\w.]*")),
        (Class::Symbol, pattern!(r"^(?:<<=?|>>=?|\+\+|--|&&|\|\||->|::|//=?|[-+*/%&|^<>=!]=|(?s:.))")),
    ];
    let found = patterns.into_iter().find_map(|(class, pattern)| Some((class, pattern.find(text)?.end())));
    found.unwrap_or((Class::Symbol, text.len()))
}

/// For each bracket, the index of the one that matches it.
pub fn partners(tokens: &[Token]) -> Vec<Option<usize>> {
    let (mut partners, mut open) = (vec![None; tokens.len()], Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => {
                if let Some(opening) = open.pop() {
                    (partners[opening], partners[index]) = (Some(index), Some(opening));
                }
            }
            _ => {}
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_directives_are_no_tokens() {
        let sources = [
            (Family::C, "#include <a.h>\n#define N 5 // é\na<=b/*;*/+\"x\\\"//\"", "# N 5 a <= b + \"x\\\"//\""),
            (Family::Python, "'''a\nb''' x //= f'{y}' # c", "x //= f'{y}'"),
        ];
        for (family, text, wanted) in sources {
            let texts: Vec<_> = split(text, family).iter().map(|token| token.text).collect();
            assert_eq!(texts.join(" "), wanted);
        }
    }
}
