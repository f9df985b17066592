//! Edits to operators, constants and conditions.

use super::{Edits, is_printed, replacement};
use crate::diagnose::suggest::change::{Kind, Splice};
use crate::diagnose::suggest::code::{Class, Code, Role, Variable};
use std::collections::BTreeSet;
use std::ops::Range;

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const CONNECTIVES: [&str; 4] = ["&&", "||", "and", "or"];
/// In each group, any one is easily written for another.
const CONFUSED: &[&[&str]] = &[
    &["&&", "||"],
    &["and", "or"],
    &["++", "--"],
    &["+=", "-=", "=", "*="],
    &["min", "max"],
    &["true", "false"],
    &["True", "False"],
    &["break", "continue"],
    &["print", "println"],
    &["front", "back"],
    &["pop", "popleft"],
    &["push_back", "push_front"],
    &["append", "appendleft"],
    &["pollFirst", "pollLast"],
    &["addFirst", "addLast"],
];
const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];

pub fn add(edits: &mut Edits) {
    let code = edits.code;
    let characters: BTreeSet<_> =
        (0..code.tokens.len()).filter(|&it| is_character(code, it)).map(|it| code.at(it)).collect();
    for index in 0..code.tokens.len() {
        if code.is(index, Class::Number) && !is_printed(code, index) {
            number(edits, index);
        } else if is_character(code, index) && !is_printed(code, index) {
            for &other in &characters {
                edits.replace_token(Kind::Constant, index, other);
            }
            end_of_input(edits, index);
        } else if let Some(part) = code.part_at(index).filter(|_| !code.is_in_type(index)) {
            operator(edits, index, part.role);
            offsets(edits, index);
        }
    }
    for part in code.parts.iter().filter(|part| part.role == Role::Condition) {
        clauses(edits, part.tokens.clone());
        let negation = if code.is_python() { "not " } else { "!" };
        edits.replace(Kind::Offset, part.tokens.clone(), format!("{negation}({})", code.quote(&part.tokens)));
        keyword(edits, &part.tokens);
    }
}

fn is_character(code: &Code, index: usize) -> bool {
    code.is(index, Class::Character) || (code.is(index, Class::Text) && code.tokens[index].inside().len() == 1)
}

/// Whether a value ends with the token before `index`.
fn follows_value(code: &Code, index: usize) -> bool {
    let is_keyword = ["return", "in", "and", "or", "not", "else"].contains(&code.before(index));
    index > 0 && !is_keyword && (!code.is(index - 1, Class::Symbol) || [")", "]"].contains(&code.before(index)))
}

fn number(edits: &mut Edits, index: usize) {
    let code = edits.code;
    let Ok(magnitude) = code.at(index).parse::<i32>().map(i64::from) else { return };
    let is_negative = code.before(index) == "-" && !follows_value(code, index - 1);
    let (tokens, value) = if is_negative { (index - 1..index + 1, -magnitude) } else { (index..index + 1, magnitude) };
    let is_term = ["+", "-"].contains(&code.before(index)) && follows_value(code, index - 1);
    if is_term {
        let old = code.tokens[index - 2].end()..code.tokens[index].end();
        edits.add(Kind::Constant, [Splice { old, new: String::new() }]);
    }
    if value.abs() == 1 && !is_term {
        edits.replace(Kind::Operator, tokens.clone(), (-value).to_string());
    }
    for other in [value + 1, value - 1].into_iter().filter(|&other| !is_term || other > 0) {
        edits.replace(Kind::Constant, tokens.clone(), other.to_string());
    }
    if value > 1 && !is_term {
        edits.replace(Kind::Offset, tokens.clone(), "0");
    }
    if (0..=9).contains(&value) && !code.is_python() && COMPARISONS.contains(&code.before(index)) {
        edits.replace(Kind::Offset, tokens, format!("'{value}'"));
    }
}

/// A loop that waits for a line break, where the input may end without one.
fn end_of_input(edits: &mut Edits, index: usize) {
    let code = edits.code;
    if code.at(index) != r"'\n'" || !code.family.is_c_or_cpp() {
        return;
    }
    let Some(part) = code.part_at(index) else { return };
    let compared =
        part.tokens.clone().rev().find(|&it| it < index && code.variable_at(it).is_some_and(|it| it.rank == 0));
    match (compared.map(|it| code.at(it)), code.before(index)) {
        (Some(name), "!=") => edits.replace_token(Kind::Reading, index, format!(r"'\n' && {name} != EOF")),
        (Some(name), "==") => edits.replace_token(Kind::Reading, index, format!(r"'\n' || {name} == EOF")),
        _ => {}
    }
    edits.replace_token(Kind::Operator, index, "EOF");
}

fn operator(edits: &mut Edits, index: usize, role: Role) {
    let code = edits.code;
    let old = code.at(index);
    if old == "=" && ["+", "-"].contains(&code.at(index + 1)) && role == Role::Statement {
        edits.replace(Kind::Operator, index..index + 2, format!("{}=", code.at(index + 1)));
    }
    let mut try_all = |kind, others: &[&str]| others.iter().for_each(|&new| edits.replace_token(kind, index, new));
    match old {
        "<" | "<=" => try_all(Kind::Operator, &["<", "<=", ">", ">="]),
        ">" | ">=" => try_all(Kind::Operator, &[">", ">=", "<", "<="]),
        // An order among characters would pass by chance.
        "==" | "!=" if is_character(code, index + 1) => return try_all(Kind::Operator, &["==", "!="]),
        "==" | "!=" => try_all(Kind::Operator, &["==", "!=", ">=", "<="]),
        "=" if role == Role::Condition => try_all(Kind::Operator, &["=="]),
        "=" if role == Role::Statement => try_all(Kind::Offset, &["+="]),
        "=" => {}
        "!" | "not" => try_all(Kind::Operator, &[""]),
        "+" | "-" if follows_value(code, index) => try_all(Kind::Operator, &["+", "-"]),
        "/" | "//" if code.is_python() => try_all(Kind::Operator, &["/", "//", "%"]),
        "/" => try_all(Kind::Operator, &["%", "* 1.0 /"]),
        "%" => try_all(Kind::Operator, &[if code.is_python() { "//" } else { "/" }]),
        "&" | "|" if follows_value(code, index) => try_all(Kind::Operator, &["%", &old.repeat(2)]),
        "EOF" => try_all(Kind::Operator, &[r"'\n'"]),
        _ => try_all(Kind::Operator, CONFUSED.iter().find(|group| group.contains(&old)).copied().unwrap_or_default()),
    }
    if ARITHMETIC.contains(&old) && follows_value(code, index) {
        try_all(Kind::Offset, &ARITHMETIC[..4]);
    }
    if COMPARISONS.contains(&old) {
        try_all(Kind::Offset, &COMPARISONS);
    }
    if old == "==" && role == Role::Statement {
        try_all(Kind::Operator, &["="]);
    }
    let is_scanned =
        code.enclosing(index).is_some_and(|open| code.before(open) == "scanf") && code.before(index) == ",";
    if is_scanned && code.is(index, Class::Word) {
        try_all(Kind::Reading, &[&format!("&{old}")]);
    }
    if old == "scanf" && role == Role::Condition {
        unchecked_read(edits, index);
    }
}

/// `while (scanf(...))` never sees the end of the input.
fn unchecked_read(edits: &mut Edits, index: usize) {
    let code = edits.code;
    if let Some(close) = code.partner(index + 1).filter(|&close| !COMPARISONS.contains(&code.at(close + 1))) {
        edits.replace_token(Kind::Reading, close, ") > 0");
    }
}

/// One more or less, at the end of an index, a bound, an argument or an assigned value.
fn offsets(edits: &mut Edits, index: usize) {
    let code = edits.code;
    let (mut name, mut indexes) = (index, 0);
    while let Some(open) = code.partner(name).filter(|&open| code.at(name) == "]" && open > 0) {
        (name, indexes) = (open - 1, indexes + 1);
    }
    let is_number = |variable: &Variable| match code.is_python() {
        true => variable.rank <= indexes,
        false => variable.rank == indexes && variable.is_number(),
    };
    let is_changed = ["&", ">>", "++", "--"].contains(&code.before(name));
    let is_value = code.variable_at(name).is_some_and(is_number) && !is_changed;
    let ends_part = code.part_at(index).is_some_and(|part| part.tokens.end == index + 1);
    let is_last = ends_part
        || ["]", ")", ";", ",", "<<"].contains(&code.at(index + 1))
        || CONNECTIVES.contains(&code.at(index + 1));
    if is_value
        && is_last
        && !code.part_at(index).is_some_and(|it| it.role == Role::Statement && code.reads(&it.tokens))
    {
        for term in ["+ 1", "- 1"] {
            edits.replace_token(Kind::Offset, index, format!("{} {term}", code.at(index)));
        }
    }
}

/// Leaves out each clause of a condition, also inside brackets.
fn clauses(edits: &mut Edits, condition: Range<usize>) {
    let code = edits.code;
    let bracketed = condition.clone().filter(|&it| code.at(it) == "(").filter_map(|it| Some(it + 1..code.partner(it)?));
    for whole in bracketed.chain([condition.clone()]) {
        let clauses = code.pieces(whole, &CONNECTIVES);
        for pair in clauses.windows(2).filter(|pair| pair.iter().all(|clause| !clause.is_empty())) {
            for kept in pair {
                edits.replace(Kind::Clause, pair[0].start..pair[1].end, code.quote(kept));
            }
        }
    }
}

/// An `if` that should repeat, or an `else` that hides the `if` after it.
fn keyword(edits: &mut Edits, condition: &Range<usize>) {
    let code = edits.code;
    let Some(index) = condition.start.checked_sub(if code.is_python() { 1 } else { 2 }) else { return };
    match (code.before(index), code.at(index)) {
        (_, "elif") => edits.replace_token(Kind::Clause, index, "if"),
        ("else", "if") if !code.is_python() => edits.add(Kind::Clause, [replacement(code, index - 1..index + 1, "if")]),
        (_, "if") if code.reads(condition) => edits.replace_token(Kind::Reading, index, "while"),
        _ => {}
    }
}
