//! Edits that remove, add or move a statement.

use super::{Edits, removal, replacement};
use crate::basics::text::pattern;
use crate::build::language::Family;
use crate::diagnose::suggest::change::{Kind, Splice};
use crate::diagnose::suggest::code::{Block, Class, Code, Role, Variable};
use std::collections::BTreeSet;
use std::ops::Range;

/// About as many tokens as the head of a loop that reads.
const ROUND_HEAD: usize = 16;

pub fn add(edits: &mut Edits) {
    let code = edits.code;
    let redirects = pattern!(r"^(freopen\b|sys\.std\w+\s*=\s*open\b|System\.set(In|Out)\b)");
    edits.add(
        Kind::Prompt,
        code.statements().filter(|it| redirects.is_match(code.quote(it))).map(|it| removal(code, it)),
    );
    exit_status(edits);
    for statement in code.statements() {
        // A lone `;` after the head of a loop or an `if` is the stray one.
        let splice = match code.quote(statement) {
            ";" if statement.start > 0 => {
                replacement(code, statement.start - 1..statement.end, code.before(statement.start))
            }
            _ => removal(code, statement),
        };
        edits.add(Kind::Removal, [splice]);
    }
    for block in &code.blocks {
        moves(edits, block);
        resets(edits, block);
    }
}

fn exit_status(edits: &mut Edits) {
    let code = edits.code;
    let main = (0..code.tokens.len()).rfind(|&index| code.at(index) == "main" && code.at(index + 1) == "(");
    let body = main.and_then(|main| code.partner(main + 1)).and_then(|close| Some(close..code.partner(close + 1)?));
    let statuses = code.statements().filter_map(|statement| {
        let exit = statement.clone().find(|&index| code.at(index) == "exit" && code.at(index + 1) == "(");
        let ends_main =
            code.at(statement.start) == "return" && body.as_ref().is_some_and(|it| it.contains(&statement.start));
        match exit {
            Some(exit) => Some(exit + 2..code.partner(exit + 1)?),
            None => ends_main.then(|| statement.start + 1..statement.end - 1),
        }
    });
    let zeros: Vec<_> = statuses.filter(|it| !it.is_empty()).map(|status| replacement(code, status, "0")).collect();
    edits.add(Kind::Status, zeros.last().cloned());
    edits.add(Kind::Status, zeros);
}

/// A new statement after the token `last`, indented like the one at `neighbour`.
fn insertion(code: &Code, last: usize, neighbour: usize, statement: &str) -> Splice {
    let offset = code.tokens[last].end();
    Splice { old: offset..offset, new: format!("\n{}{statement}", code.indent(neighbour)) }
}

fn is_simple(code: &Code, statement: &Range<usize>) -> bool {
    code.part_at(statement.start).is_some_and(|part| part.role == Role::Statement && part.tokens == *statement)
}

/// A statement past its neighbour, into the end of the block before it, or out of the end of its own.
fn moves(edits: &mut Edits, block: &Block) {
    let code = edits.code;
    let mut move_after = |statement: &Range<usize>, last: usize, neighbour: usize| {
        edits.add(Kind::Order, [removal(code, statement), insertion(code, last, neighbour, code.quote(statement))]);
    };
    let last_inside = |outer: &Range<usize>| {
        let ends = code.blocks.iter().filter_map(|block| block.statements.last());
        let is_last = |inner: &&Range<usize>| {
            inner.start > outer.start && inner.end + usize::from(!code.is_python()) == outer.end
        };
        ends.filter(is_last).min_by_key(|inner| inner.start)
    };
    for (place, statement) in block.statements.iter().enumerate() {
        let next = block.statements.get(place + 1);
        if let Some(next) = next.filter(|_| is_simple(code, statement)) {
            move_after(statement, next.end - 1, next.start);
        }
        if let Some(next) =
            next.filter(|next| is_simple(code, next) && !is_simple(code, statement) && statement.start > 0)
        {
            move_after(next, statement.start - 1, statement.start);
        }
        let Some(inner) = last_inside(statement) else { continue };
        if let Some(next) = next.filter(|next| is_simple(code, next)) {
            move_after(next, inner.end - 1, inner.start);
        }
        if is_simple(code, inner) {
            move_after(inner, statement.end - 1, statement.start);
        }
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
