//! Edits for a program that does not compile.

use super::{Edits, replacement};
use crate::basics::text::pattern;
use crate::diagnose::suggest::change::{Kind, Splice};
use crate::diagnose::suggest::code::{Class, line_bytes};

pub fn add(edits: &mut Edits, path: &str, diagnostics: &str) {
    outside_fences(edits);
    clashing_names(edits, diagnostics);
    let code = edits.code;
    for index in (0..code.tokens.len()).filter(|&index| code.at(index) == "void" && code.at(index + 1) == "main") {
        edits.replace_token(Kind::Build, index, "int");
    }
    if let Some(line) = first_error(path, diagnostics) {
        at_line(edits, line);
    }
}

/// A program that was pasted with its Markdown, and perhaps with the prose around it.
fn outside_fences(edits: &mut Edits) {
    let text = edits.code.text;
    let fences: Vec<_> = pattern!(r"(?m)^[ \t]*```.*\n?").find_iter(text).map(|fence| fence.range()).collect();
    let cut = |old| Splice { old, new: String::new() };
    edits.add(Kind::Build, fences.iter().cloned().map(cut));
    if let Some(pair) = fences.chunks_exact(2).max_by_key(|pair| pair[1].start - pair[0].end) {
        edits.add(Kind::Build, [cut(0..pair[0].end), cut(pair[1].start..text.len())]);
    }
}

fn clashing_names(edits: &mut Edits, diagnostics: &str) {
    let code = edits.code;
    let clash = pattern!(
        r"reference to \W+(\w+)\W+ is ambiguous|(\w+)[\[\]\d ]*\W+ redeclared as different|conflicting types for \W+(\w+)|redefinition of \W+(\w+)\W+ as different"
    );
    let names: Vec<_> =
        clash.captures_iter(diagnostics).filter_map(|found| found.iter().skip(1).flatten().next()).collect();
    let is_students = |&index: &usize| {
        let is_method = [".", "->"].contains(&code.before(index)) && code.at(index + 1) == "(";
        names.iter().any(|name| name.as_str() == code.at(index)) && code.before(index) != "::" && !is_method
    };
    let renamed = |index: usize| replacement(code, index..index + 1, format!("my_{}", code.at(index)));
    edits.add(Kind::Build, (0..code.tokens.len()).filter(is_students).map(renamed));
}

/// The line of the first error.
fn first_error(path: &str, diagnostics: &str) -> Option<usize> {
    let place = pattern!(r#"^(?::(\d+):(?:\d+:)? (?:fatal )?error|", line (\d+))"#);
    let found = diagnostics.split(path).find_map(|after| place.captures(after))?;
    found.iter().skip(1).flatten().next()?.as_str().parse().ok()
}

/// A missing `;` or `:` on this line or the one before, or a line that should not be there.
fn at_line(edits: &mut Edits, line: usize) {
    let code = edits.code;
    let line = line_bytes(code.text, line);
    let mark = if code.is_python() { ":" } else { ";" };
    for end in [line.end, line.start] {
        let last = code.tokens.partition_point(|token| token.start < end).checked_sub(1);
        if let Some(last) = last.filter(|&last| !code.is(last, Class::Symbol) || ")]}++--".contains(code.at(last))) {
            edits.replace_token(Kind::Build, last, format!("{}{mark}", code.at(last)));
        }
    }
    // A line of code that goes may take part of the method with it.
    let is_aside =
        pattern!(r"^\s*(#\s*include|import\b|package\b|_?getch\b|system\b)").is_match(&code.text[line.clone()]);
    edits.add(if is_aside { Kind::Build } else { Kind::Removal }, [Splice { old: line, new: String::new() }]);
}
