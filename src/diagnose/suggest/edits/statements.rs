//! Edits that remove, repeat or move a statement.

use super::{Edits, insertion, removal, replacement};
use crate::basics::text::pattern;
use crate::diagnose::suggest::change::Kind;
use crate::diagnose::suggest::code::{Block, Code, Role};
use std::ops::Range;

/// In tokens. To repeat more would be no small edit.
const LONGEST_COPY: usize = 40;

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
        after_loops(edits, block);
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
        if is_simple(code, inner) || (code.prints(inner) && !code.is_python()) {
            move_after(inner, statement.end - 1, statement.start);
        }
    }
}

/// A loop that reads often deals with each item when the next begins, and so misses the last.
fn after_loops(edits: &mut Edits, block: &Block) {
    let code = edits.code;
    let loops = block.statements.iter().filter(|it| ["while", "for"].contains(&code.at(it.start)) && code.reads(it));
    for outer in loops {
        let inside = code.blocks.iter().flat_map(|block| &block.statements);
        let inside = inside.filter(|inner| inner.start > outer.start && inner.end <= outer.end);
        for inner in inside.filter(|inner| code.prints(inner) && !code.reads(inner) && inner.len() <= LONGEST_COPY) {
            let copy = code
                .quote(inner)
                .replace(&format!("\n{}", code.indent(inner.start)), &format!("\n{}", code.indent(outer.start)));
            edits.add(Kind::Order, [insertion(code, outer.end - 1, outer.start, &copy)]);
        }
    }
}
