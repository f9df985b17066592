//! Edits to first values, sizes and types.

use super::{Edits, replacement};
use crate::build::language::Family;
use crate::diagnose::suggest::change::Kind;
use crate::diagnose::suggest::code::{Class, Code, Variable};
use std::collections::BTreeMap;

/// A smaller number is no array's size.
const LEAST_SIZE: u64 = 5;
/// A smaller number is not meant as infinity.
const LEAST_INFINITY: u64 = 99;
/// Two of these still add up within 32 bits.
const INFINITY: u64 = 1_000_000_000;
/// This one can also be multiplied by a small number.
const MODEST_INFINITY: u64 = 10_000_000;

pub fn add(edits: &mut Edits) {
    sizes(edits);
    if edits.code.family.is_c_or_cpp() {
        first_values(edits);
        types(edits);
    }
}

fn first_values(edits: &mut Edits) {
    let code = edits.code;
    let is_local = |variable: &Variable| {
        let mut statements = code.blocks.iter().flat_map(|block| &block.statements);
        statements.any(|statement| statement.contains(&variable.scope.start))
    };
    let unset = code.variables.iter().filter(|it| it.value.is_none() && it.is_number() && is_local(it));
    let with_value = |variable: &Variable, value: &str| {
        let name = variable.scope.start;
        let end = code.outermost(name + 1..variable.scope.end).find(|&index| code.at(index) != "[").unwrap_or(name + 1);
        let value = if end > name + 1 { format!("{{{value}}}") } else { value.to_owned() };
        replacement(code, name..end, format!("{} = {value}", code.quote(&(name..end))))
    };
    for variable in unset.filter(|variable| !is_set_at_once(code, variable)) {
        edits.add(Kind::Initial, [with_value(variable, "0")]);
        if variable.rank == 0 {
            edits.add(Kind::Constant, [with_value(variable, "1")]);
        }
    }
}

/// Whether the first thing done with a variable is to give it a value.
fn is_set_at_once(code: &Code, variable: &Variable) -> bool {
    let Some(first) = variable.scope.clone().skip(1).find(|&index| code.at(index) == variable.name) else {
        return true;
    };
    let reads_itself =
        code.part_at(first).is_some_and(|it| (first + 1..it.tokens.end).any(|it| code.at(it) == variable.name));
    let is_conditional = code.enclosing(first) != code.enclosing(variable.scope.start) && code.before(first) != "(";
    ["&", ">>"].contains(&code.before(first)) || (code.at(first + 1) == "=" && !reads_itself && !is_conditional)
}

/// Such as `100`, `1e6` or `0x3f3f3f3f`.
fn whole_number(text: &str) -> Option<u64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None if text.contains('.') => None,
        None => text.parse::<f64>().ok().map(|number| number as u64),
    }
}

/// Each large number, and all that are equal to it, as a size and as an infinity.
fn sizes(edits: &mut Edits) {
    let code = edits.code;
    let mut places: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    for index in
        (0..code.tokens.len()).filter(|&index| code.is(index, Class::Number) && !super::is_printed(code, index))
    {
        places.entry(whole_number(code.at(index)).unwrap_or(0)).or_default().push(index);
    }
    for index in (0..code.tokens.len()).filter(|&index| ["INT_MAX", "LONG_MAX"].contains(&code.at(index))) {
        places.entry(i32::MAX as u64).or_default().push(index);
    }
    for (&number, places) in places.range(LEAST_SIZE..) {
        let is_size = places.iter().any(|&index| gives_size(code, index));
        let is_infinity = number >= LEAST_INFINITY && places.iter().any(|&index| code.before(index) != "[");
        let mut values = Vec::new();
        if is_size && number < MODEST_INFINITY {
            values.extend([2 * number, 10 * number, number + 10]);
            values.extend([100 * number, 1000 * number].into_iter().filter(|&size| size <= MODEST_INFINITY));
        }
        if is_infinity {
            values.extend(if number < INFINITY { [INFINITY, MODEST_INFINITY] } else { [MODEST_INFINITY, INFINITY] });
        }
        for value in values {
            let to_value = |&index: &usize| replacement(code, index..index + 1, value.to_string());
            let sizes = places.iter().filter(|&&index| gives_size(code, index));
            edits.add(Kind::Size, sizes.map(to_value));
            edits.add(Kind::Size, places.iter().map(to_value));
            for place in places.iter().filter(|_| places.len() == 2) {
                edits.add(Kind::Size, [to_value(place)]);
            }
        }
    }
}

/// Whether a number stands where an array's size does, itself or through a name.
fn gives_size(code: &Code, index: usize) -> bool {
    let is_size = |index: usize| match code.family {
        Family::Python => code.before(index) == "*" || (code.before(index) == "(" && code.before(index - 1) == "range"),
        _ => code.enclosing(index).is_some_and(|open| code.at(open) == "["),
    };
    let name = if code.before(index) == "=" { code.before(index - 1) } else { code.before(index) };
    let is_named = code.variables.iter().any(|variable| variable.name == name);
    is_size(index) || (is_named && (0..code.tokens.len()).any(|other| code.at(other) == name && is_size(other)))
}

/// Every `int` made wider, with the formats that go with it.
fn types(edits: &mut Edits) {
    let code = edits.code;
    let widened = code.tokens.iter().enumerate().filter_map(|(index, token)| match token.text {
        "int" if code.at(index + 1) != "main" && code.before(index) != "long" => {
            Some(replacement(code, index..index + 1, "long long"))
        }
        text if token.class == Class::Text => Some(replacement(code, index..index + 1, text.replace("%d", "%lld"))),
        _ => None,
    });
    edits.add(Kind::Size, widened.collect::<Vec<_>>());
    for index in (0..code.tokens.len()).filter(|&index| code.at(index) == "char" || code.at(index) == "short") {
        edits.replace_token(Kind::FarName, index, "int");
    }
}
