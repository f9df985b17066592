//! The statements of C, C++ and Java.

use super::{Block, Class, Code, Role};
use std::ops::Range;

/// Deeper statements are left alone, so that no source can use up the stack.
const DEEPEST: usize = 100;

pub fn outline(code: &mut Code) {
    let mut index = 0;
    while index < code.tokens.len() {
        index = if opens_function(code, index) { block(code, index, true, 0) } else { index + 1 };
    }
    let is_in_function = |index| code.blocks.iter().flat_map(|block| &block.statements).any(|it| it.contains(&index));
    let values = (code.variables.iter())
        .filter(|variable| !variable.is_fixed && is_in_function(variable.scope.start))
        .filter_map(|variable| variable.value.clone())
        .filter(|value| code.at(value.start) != "{" && !code.is(value.start, Class::Text));
    for value in values.collect::<Vec<_>>() {
        // A value may lie in another part, or hold one, where a function is written inside an expression.
        if code.parts.iter().all(|part| part.tokens.end <= value.start || value.end <= part.tokens.start) {
            code.add_part(Role::Value, value);
        }
    }
}

/// Words such as `const` or `throws IOException` may stand between the parameters and the body.
fn opens_function(code: &Code, index: usize) -> bool {
    let is_between = |&index: &usize| code.is(index, Class::Word) || code.at(index) == ",";
    code.at(index) == "{"
        && !code.tokens[index].is_in_macro
        && (0..index)
            .rfind(|index| !is_between(index))
            .is_some_and(|last| code.at(last) == ")" && !code.tokens[last].is_in_macro)
}

/// Like `statement`, it returns the index after what it has read.
fn block(code: &mut Code, open: usize, repeats: bool, depth: usize) -> usize {
    let Some(close) = code.partner(open) else { return open + 1 };
    let (mut statements, mut index) = (Vec::new(), open + 1);
    while index < close {
        if code.tokens[index].is_in_macro {
            index += 1;
            continue;
        }
        let end = statement(code, index..close, false, depth + 1).clamp(index + 1, close);
        statements.push(std::mem::replace(&mut index, end)..end);
    }
    if !statements.is_empty() {
        code.blocks.push(Block { statements, repeats });
    }
    close + 1
}

/// Reads the first statement of `rest`.
fn statement(code: &mut Code, rest: Range<usize>, repeats: bool, depth: usize) -> usize {
    let Range { start, end } = rest;
    if start >= end || depth > DEEPEST {
        return end;
    }
    let inner = |code: &mut Code, start, repeats| statement(code, start..end, repeats, depth + 1);
    let past = |code: &Code, sign| code.outermost(start..end).find(|&it| code.at(it) == sign).map_or(end, |it| it + 1);
    let header_end = code.partner(start + 1).filter(|_| code.at(start + 1) == "(");
    match (code.at(start), header_end) {
        ("{", _) => block(code, start, repeats, depth),
        ("case" | "default", _) => past(code, ":"),
        ("try" | "finally", None) => inner(code, start + 1, false),
        ("do", _) => {
            let after_body = inner(code, start + 1, true);
            let Some(close) =
                code.partner(after_body + 1).filter(|&close| code.at(after_body) == "while" && close > after_body)
            else {
                return after_body;
            };
            condition(code, after_body + 2..close);
            close + 2
        }
        ("if", Some(close)) => {
            condition(code, start + 2..close);
            let after = inner(code, close + 1, false);
            if code.at(after) == "else" { inner(code, after + 1, false) } else { after }
        }
        ("while", Some(close)) => {
            condition(code, start + 2..close);
            inner(code, close + 1, true)
        }
        ("for", Some(close)) => {
            if let [first, test, step] = &code.pieces(start + 2..close, &[";"])[..] {
                undeclaring(code, Role::Step, first.clone());
                condition(code, test.clone());
                code.add_part(Role::Step, step.clone());
            }
            inner(code, close + 1, true)
        }
        // `switch`, `catch`, and macros that stand for the head of a loop.
        (word, Some(close)) if word != "return" && (code.at(close + 1) == "{" || code.is(close + 1, Class::Word)) => {
            inner(code, close + 1, !["switch", "catch", "try"].contains(&word))
        }
        _ if code.at(start + 1) == ":" => start + 2,
        _ => {
            let after = past(code, ";");
            undeclaring(code, Role::Statement, start..after);
            after
        }
    }
}

fn condition(code: &mut Code, tokens: Range<usize>) {
    // Java knows that nothing follows an endless loop only while its condition is plain.
    if !(tokens.len() == 1 && code.at(tokens.start) == "true") {
        undeclaring(code, Role::Condition, tokens);
    }
}

/// Adds a part, unless later code needs a name that it declares.
fn undeclaring(code: &mut Code, role: Role, tokens: Range<usize>) {
    let declares = ["typedef", "using", "struct", "class", "enum", "auto"].contains(&code.at(tokens.start))
        || code.variables.iter().any(|variable| tokens.contains(&variable.scope.start));
    if !declares {
        code.add_part(role, tokens);
    }
}
