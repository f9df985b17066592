//! A program's variables, with where each can be used.

use super::{Class, Code, Role};
use std::ops::Range;

const QUALIFIERS: [&str; 8] = ["const", "constexpr", "static", "final", "private", "public", "struct", "register"];
const NUMBER_TYPES: [&str; 8] = ["int", "long", "short", "unsigned", "char", "float", "double", "bool"];
const NO_TYPES: [&str; 14] = [
    "return", "else", "new", "delete", "goto", "throw", "case", "do", "using", "typedef", "class", "import", "package",
    "enum",
];

pub struct Variable<'a> {
    pub name: &'a str,
    /// The last word of its type, or empty in Python.
    pub base: &'a str,
    /// How many indexes or stars it takes to reach a value.
    pub rank: usize,
    /// From the token that brings it in.
    pub scope: Range<usize>,
    pub value: Option<Range<usize>>,
    /// It gets its first value once, and not each time that its declaration is reached.
    pub is_fixed: bool,
}

impl Variable<'_> {
    pub fn is_number(&self) -> bool {
        NUMBER_TYPES.contains(&self.base)
    }

    /// Whether one could be written for the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let are_numbers = self.is_number() && other.is_number() && self.rank == 0;
        self.rank == other.rank && (self.base == other.base || are_numbers)
    }
}

pub fn declared<'a>(code: &Code<'a>) -> Vec<Variable<'a>> {
    let mut variables = Vec::new();
    for (index, token) in code.tokens.iter().enumerate() {
        if token.is_in_macro {
            if code.before(index) == "#" && code.is(index + 1, Class::Number) {
                let (scope, value) = (index..code.tokens.len(), Some(index + 1..index + 2));
                variables.push(Variable { name: token.text, base: "int", rank: 0, scope, value, is_fixed: true });
            }
        } else if index == 0 || code.tokens[index - 1].is_in_macro || ";{}(,".contains(code.before(index)) {
            variables.extend(declaration(code, index).unwrap_or_default());
        }
    }
    variables.sort_by_key(|variable| variable.scope.start);
    variables.dedup_by_key(|variable| variable.scope.start);
    variables
}

fn declaration<'a>(code: &Code<'a>, start: usize) -> Option<Vec<Variable<'a>>> {
    let first = (start..code.tokens.len()).find(|&index| !QUALIFIERS.contains(&code.at(index)))?;
    let is_fixed = (start..first).any(|index| ["const", "constexpr", "static"].contains(&code.at(index)));
    let mut index = first;
    while code.at(index + 1) == "::" || NUMBER_TYPES.contains(&code.at(index + 1)) {
        index += if code.at(index + 1) == "::" { 2 } else { 1 };
    }
    let base = code.at(index);
    if !code.is(index, Class::Word) || NO_TYPES.contains(&code.at(first)) {
        return None;
    }
    index = past_type_arguments(code, index + 1)?;
    let type_rank = (index..).step_by(2).take_while(|&it| code.at(it) == "[" && code.at(it + 1) == "]").count();
    index += 2 * type_rank;

    let enclosing = code.enclosing(start);
    let close = enclosing.and_then(|open| code.partner(open)).unwrap_or(code.tokens.len());
    let is_in_header = enclosing.is_some_and(|open| code.at(open) == "(");
    // In brackets, `a * b` is a product.
    if is_in_header && !code.is(index, Class::Word) && !NUMBER_TYPES.contains(&base) {
        return None;
    }
    let end =
        code.outermost(index..close).find(|&it| [";", ":"].contains(&code.at(it)) && !is_ternary(code, index, it));
    let scope_end = if is_in_header { body_end(code, close) } else { close };
    let mut variables = Vec::new();
    for piece in code.pieces(index..end.unwrap_or(close), &[","]) {
        let name = piece.clone().find(|&it| !["*", "&"].contains(&code.at(it)));
        let follows = |&name: &usize| name + 1 == piece.end || ["=", "["].contains(&code.at(name + 1));
        let is_built = |&name: &usize| code.at(name + 1) == "(" && code.partner(name + 1) == end.map(|end| end - 1);
        let Some(name) = name.filter(|name| code.is(*name, Class::Word) && (follows(name) || is_built(name))) else {
            break;
        };
        let equals = code.outermost(piece.clone()).find(|&it| code.at(it) == "=");
        let declarator = code.outermost(piece.start..equals.unwrap_or(piece.end));
        variables.push(Variable {
            name: code.at(name),
            base,
            rank: type_rank + declarator.filter(|&it| ["*", "["].contains(&code.at(it))).count(),
            scope: name..scope_end,
            value: equals.map(|equals| equals + 1..piece.end).filter(|value| !value.is_empty()),
            is_fixed,
        });
    }
    Some(variables)
}

fn is_ternary(code: &Code, start: usize, colon: usize) -> bool {
    code.at(colon) == ":" && (start..colon).any(|index| code.at(index) == "?")
}

/// Skips such as `<pair<int, int>>`. `None` if the `<` is a comparison.
pub fn past_type_arguments(code: &Code, mut index: usize) -> Option<usize> {
    let mut depth = 0_usize;
    while depth > 0 || code.at(index) == "<" {
        match code.at(index) {
            "<" => depth += 1,
            closing @ (">" | ">>") => depth = depth.checked_sub(closing.len())?,
            "," | "::" | "[" | "]" | "*" => {}
            _ if code.is(index, Class::Word) || code.is(index, Class::Number) => {}
            _ => return None,
        }
        index += 1;
    }
    Some(index)
}

/// The end of the function or loop whose header closes at `close`.
fn body_end(code: &Code, close: usize) -> usize {
    let last = code.outermost(close + 1..code.tokens.len()).find(|&index| ["{", ";"].contains(&code.at(index)));
    last.map_or(close, |last| code.partner(last).unwrap_or(last))
}

/// Python's variables: all that is assigned, looped over, or a parameter.
pub fn assigned<'a>(code: &Code<'a>) -> Vec<Variable<'a>> {
    let functions: Vec<_> = (code.blocks.iter().flat_map(|block| &block.statements))
        .filter(|statement| code.at(statement.start) == "def")
        .collect();
    let parameters = functions.iter().filter_map(|it| Some(it.start + 3..code.partner(it.start + 2)?));
    let targets = code.parts.iter().filter(|part| part.role != Role::Condition).filter_map(|part| {
        let sign = if part.role == Role::Step { "in" } else { "=" };
        Some(part.tokens.start..code.outermost(part.tokens.clone()).filter(|&it| code.at(it) == sign).last()?)
    });
    let mut variables: Vec<Variable> = Vec::new();
    for index in targets.chain(parameters).flat_map(|names| code.outermost(names)) {
        let name = code.at(index);
        let is_name =
            code.is(index, Class::Word) && code.before(index) != "." && ![".", "["].contains(&code.at(index + 1));
        let function = functions.iter().filter(|it| it.contains(&index)).min_by_key(|it| it.len());
        let scope = function.map_or(0..code.tokens.len(), |&function| function.clone());
        if is_name && !variables.iter().any(|known| known.name == name && known.scope == scope) {
            let is_container = scope.clone().any(|it| code.at(it) == name && [".", "["].contains(&code.at(it + 1)));
            variables.push(Variable { name, base: "", rank: is_container.into(), scope, value: None, is_fixed: false });
        }
    }
    variables
}
