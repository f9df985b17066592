//! Edits that add a missing assignment: a reset, or the mark of a visit.

use super::{Edits, insertion};
use crate::basics::text::pattern;
use crate::build::language::Family;
use crate::diagnose::suggest::change::Kind;
use crate::diagnose::suggest::code::{Block, Class, Code, Role, Variable};
use std::collections::BTreeSet;
use std::ops::Range;

/// About as many tokens as the head of a loop that reads.
const ROUND_HEAD: usize = 16;

pub fn add(edits: &mut Edits) {
    for block in &edits.code.blocks {
        for statement in block.statements.iter().filter(|statement| edits.code.at(statement.start) == "if") {
            marks(edits, statement);
        }
        resets(edits, block);
    }
}

/// Sets an element that an `if` tests, inside that `if` or after it.
fn marks(edits: &mut Edits, statement: &Range<usize>) {
    let code = edits.code;
    let Some(condition) = code.part_at(statement.start + if code.is_python() { 1 } else { 2 }) else { return };
    let firsts = code.blocks.iter().map(|block| block.statements[0].start);
    let first_inside = firsts.filter(|first| statement.contains(first) && *first > statement.start).min();
    for name in condition.tokens.clone().filter(|&name| code.is(name, Class::Word) && code.at(name + 1) == "[") {
        let end = code.outermost(name + 1..code.tokens.len()).find(|&index| code.at(index) != "[").unwrap_or(name + 1);
        let value = match code.variable_at(name).map(|variable| variable.base) {
            _ if code.is_python() => "True",
            Some("bool" | "boolean") => "true;",
            _ => "1;",
        };
        let mark = format!("{} = {value}", code.quote(&(name..end)));
        edits.add(Kind::Reset, first_inside.map(|first| insertion(code, first - 1, first, &mark)));
        edits.add(Kind::Reset, [insertion(code, statement.end - 1, statement.start, &mark)]);
    }
}

/// A variable set back at the start or end of a block.
fn resets(edits: &mut Edits, block: &Block) {
    let code = edits.code;
    let (Some(first), Some(last)) = (block.statements.first(), block.statements.last()) else { return };
    let Some(opening) = first.start.checked_sub(1) else { return };
    let is_used = |variable: &Variable| (first.start..last.end).any(|index| code.at(index) == variable.name);
    let outer = code.variables.iter().filter(|it| it.scope.start < first.start && it.scope.contains(&first.start));
    // What a whole round uses may be touched only by the functions that it calls.
    let is_round = block.repeats && code.reads(&(first.start.saturating_sub(ROUND_HEAD)..last.end));
    for variable in outer.filter(|variable| is_round || is_used(variable) || (!block.repeats && variable.rank == 0)) {
        for reset in ways_to_reset(code, variable) {
            if block.repeats {
                edits.add(Kind::Reset, [insertion(code, opening, first.start, &reset)]);
            }
            if is_round || !block.repeats {
                let kind = if is_round { Kind::Reset } else { Kind::Offset };
                edits.add(kind, [insertion(code, last.end - 1, last.start, &reset)]);
            }
        }
    }
}

/// Empties the variable, or gives it a constant that the program gives it elsewhere.
fn ways_to_reset(code: &Code, variable: &Variable) -> BTreeSet<String> {
    let name = variable.name;
    let uses = || variable.scope.clone().filter(|&index| code.at(index) == name);
    let is_constant = |value: &Range<usize>| {
        let is_fixed = |index| {
            !code.is(index, Class::Word) || !code.variable_at(index).is_some_and(|it| !it.is_fixed && !code.is_python())
        };
        value.clone().all(is_fixed) && !code.reads(value) && code.at(value.start) != "{"
    };
    let assignments = uses().filter(|&index| code.at(index + 1) == "=").filter_map(|index| {
        let statement = code.part_at(index).filter(|it| it.role == Role::Statement && it.tokens.start == index)?;
        Some(index + 2..statement.tokens.end - usize::from(!code.is_python()))
    });
    let end = if code.is_python() { "" } else { ";" };
    let mut ways: BTreeSet<_> = (variable.value.clone().into_iter().chain(assignments))
        .filter(|value| !value.is_empty() && is_constant(value))
        .map(|value| format!("{name} = {}{end}", code.quote(&value)))
        .collect();
    let is_changed = uses().skip(1).any(|index| pattern!(r"^([-+*/]?=|\+\+|--|\[|\.)$").is_match(code.at(index + 1)))
        || uses().any(|index| ["++", "--"].contains(&code.before(index)));
    let calls =
        |methods: &[&str]| uses().any(|index| code.at(index + 1) == "." && methods.contains(&code.at(index + 2)));
    match (code.family, variable.rank) {
        _ if !is_changed => ways.clear(),
        _ if calls(&["push"]) && code.family == Family::Cpp => _ = ways.insert(format!("{name} = {{}};")),
        _ if calls(&["push_back", "insert", "add", "offer", "put", "append"]) => {
            _ = ways.insert(format!("{name}.clear(){end}"))
        }
        (_, 0) if variable.is_number() => _ = ways.insert(format!("{name} = 0;")),
        (Family::C | Family::Cpp, 1..) if variable.is_number() => {
            // The program may not include the header that has `memset`.
            let memset = if code.text.contains("memset") { "memset" } else { "__builtin_memset" };
            ways.extend([0, -1].map(|byte| format!("{memset}({name}, {byte}, sizeof {name});")));
        }
        _ => {}
    }
    ways
}
