//! As much of a program's structure as edits need. It may be wrong: every edit is built and run.

mod braces;
mod indented;
mod tokens;
mod variables;

pub use tokens::{Class, Token};
pub use variables::Variable;

use crate::basics::text::pattern;
use crate::build::language::Family;
use std::ops::Range;

pub struct Code<'a> {
    pub text: &'a str,
    pub family: Family,
    pub tokens: Vec<Token<'a>>,
    partners: Vec<Option<usize>>,
    /// In order, and without overlaps.
    pub parts: Vec<Part>,
    pub blocks: Vec<Block>,
    pub variables: Vec<Variable<'a>>,
}

/// A piece of a function that runs as one.
#[derive(Clone)]
pub struct Part {
    pub role: Role,
    pub tokens: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One that holds no other, and declares nothing.
    Statement,
    Condition,
    /// The first or last third of a `for`.
    Step,
    /// What a variable starts as.
    Value,
}

/// A list of statements, as ranges of tokens. It has at least one.
pub struct Block {
    pub statements: Vec<Range<usize>>,
    /// It is the body of a loop or of a function.
    pub repeats: bool,
}

impl<'a> Code<'a> {
    pub fn read(text: &'a str, family: Family) -> Self {
        let tokens = tokens::split(text, family);
        let partners = tokens::partners(&tokens);
        let mut code =
            Self { text, family, tokens, partners, parts: Vec::new(), blocks: Vec::new(), variables: Vec::new() };
        if family == Family::Python {
            indented::outline(&mut code);
            code.variables = variables::assigned(&code);
        } else {
            code.variables = variables::declared(&code);
            braces::outline(&mut code);
        }
        code.parts.sort_by_key(|part| part.tokens.start);
        code
    }

    pub fn is_python(&self) -> bool {
        self.family == Family::Python
    }

    /// The text of a token, which is empty past the end.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |index| self.at(index))
    }

    pub fn is(&self, index: usize, class: Class) -> bool {
        self.tokens.get(index).is_some_and(|token| token.class == class)
    }

    pub fn partner(&self, index: usize) -> Option<usize> {
        *self.partners.get(index)?
    }

    /// The bytes that some tokens cover. There must be at least one.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    pub fn quote(&self, tokens: &Range<usize>) -> &'a str {
        &self.text[self.span(tokens)]
    }

    /// The indexes in `tokens`, with only the opening bracket for all that is in brackets.
    pub fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> + use<'_, 'a> {
        let next = |&index: &usize| Some(self.partner(index).unwrap_or(index).max(index) + 1);
        std::iter::successors(Some(tokens.start), next).take_while(move |&index| index < tokens.end)
    }

    /// `tokens` cut at each outermost separator. A piece may be empty.
    pub fn pieces(&self, tokens: Range<usize>, separators: &[&str]) -> Vec<Range<usize>> {
        let cuts = self.outermost(tokens.clone()).filter(|&index| separators.contains(&self.at(index)));
        let mut start = tokens.start;
        cuts.chain([tokens.end]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
    }

    /// The bracket that is open at a token.
    pub fn enclosing(&self, index: usize) -> Option<usize> {
        let mut index = index.checked_sub(1)?;
        loop {
            match self.partner(index) {
                Some(partner) if partner > index => return Some(index),
                partner => index = partner.unwrap_or(index).checked_sub(1)?,
            }
        }
    }

    pub fn part_at(&self, index: usize) -> Option<&Part> {
        let part = self.parts.get(self.parts.partition_point(|part| part.tokens.end <= index))?;
        part.tokens.contains(&index).then_some(part)
    }

    pub fn statements(&self) -> impl Iterator<Item = &Range<usize>> {
        self.parts.iter().filter(|part| part.role == Role::Statement).map(|part| &part.tokens)
    }

    /// The innermost variable that a word names.
    pub fn variable_at(&self, index: usize) -> Option<&Variable<'a>> {
        self.variables.iter().rfind(|variable| variable.name == self.at(index) && variable.scope.contains(&index))
    }

    /// Whether a token is within the angle brackets of a type, as in `new ArrayDeque<int[]>()`.
    pub fn is_in_type(&self, index: usize) -> bool {
        const LONGEST_TYPE: usize = 12;
        (index.saturating_sub(LONGEST_TYPE)..=index).any(|open| {
            let follows_type = || open > 0 && self.is(open - 1, Class::Word) && self.variable_at(open - 1).is_none();
            self.at(open) == "<" && follows_type() && variables::past_type_arguments(self, open) > Some(index)
        })
    }

    /// The white space that the token's line starts with.
    pub fn indent(&self, index: usize) -> &'a str {
        let line = &self.text[line_start(self.text, self.tokens[index].start)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn prints(&self, tokens: &Range<usize>) -> bool {
        let printer = pattern!(r"^(f?printf?|println|f?puts|putchar|cout|write|append)$");
        tokens.clone().any(|index| printer.is_match(self.at(index)))
    }

    pub fn reads(&self, tokens: &Range<usize>) -> bool {
        let reader =
            pattern!(r"^(f?scanf|f?getc|getchar|f?gets|getline|cin|stdin|input|f?read\w*|next[A-Z]\w*|Scanner)$");
        tokens.clone().any(|index| reader.is_match(self.at(index)))
    }

    fn add_part(&mut self, role: Role, tokens: Range<usize>) {
        if !tokens.is_empty() {
            self.parts.push(Part { role, tokens });
        }
    }
}

pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Just past the line break, if there is one.
pub fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |newline| offset + newline + 1)
}

/// The bytes of a line, counted from 1.
pub fn line_bytes(text: &str, line: usize) -> Range<usize> {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start..line_end(text, start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str, family: Family) -> String {
        let code = Code::read(text, family);
        let parts = code.parts.iter().map(|part| format!("{:?} {}", part.role, code.quote(&part.tokens)));
        parts.collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn functions_are_cut_into_parts() {
        assert_eq!(
            outline("int g = 1; int main() { int a = 2, b[2]; for (a = 0; a < 3; a++) if (g) f(a); else; }", Family::C),
            "Value 2 | Step a = 0 | Condition a < 3 | Step a++ | Condition g | Statement f(a); | Statement ;"
        );
        assert_eq!(
            outline("def f(a):\n    while a[1:]: a = (1,\n2)\n    return a\n", Family::Python),
            "Condition a[1:] | Statement a = (1,\n2) | Statement return a"
        );
    }
}
