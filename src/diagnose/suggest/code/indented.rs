//! The statements of Python.

use super::{Block, Code, Role};
use std::ops::Range;

const HEADS: [&str; 11] = ["if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally", "with"];

pub fn outline(code: &mut Code) {
    // The blocks that are still open, from the outermost in.
    let mut open: Vec<Block> = Vec::new();
    let mut last_head = "";
    for line in logical_lines(code) {
        let depth = code.indent(line.start).len();
        let depth_of = |block: &Block| code.indent(block.statements[0].start).len();
        let ended = open.split_off(open.partition_point(|block| depth_of(block) <= depth));
        if open.last().is_none_or(|block| depth_of(block) < depth) {
            open.push(Block { statements: Vec::new(), repeats: ["while", "for", "def"].contains(&last_head) });
        }
        code.blocks.extend(ended);
        last_head = code.at(line.start);
        if let Some(block) = open.last_mut()
            && (block.statements.is_empty() || !["elif", "else", "except", "finally"].contains(&last_head))
        {
            block.statements.push(line.clone());
        }
        for statement in open.iter_mut().filter_map(|block| block.statements.last_mut()) {
            statement.end = line.end;
        }
        add_parts(code, line);
    }
    code.blocks.extend(open);
}

fn logical_lines(code: &Code) -> Vec<Range<usize>> {
    let starts_line = |&index: &usize| {
        let between = index.checked_sub(1).map(|last| &code.text[code.tokens[last].end()..code.tokens[index].start]);
        between.is_none_or(|between| between.contains('\n') && !between.trim_start().starts_with('\\'))
    };
    let all = 0..code.tokens.len();
    let starts: Vec<_> = code.outermost(all.clone()).filter(starts_line).chain([all.end]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn add_parts(code: &mut Code, line: Range<usize>) {
    let head = code.at(line.start);
    let colon = code.outermost(line.clone()).find(|&index| code.at(index) == ":");
    match colon.filter(|_| HEADS.contains(&head)) {
        Some(colon) => {
            match head {
                "if" | "elif" | "while" => code.add_part(Role::Condition, line.start + 1..colon),
                "for" => code.add_part(Role::Step, line.start + 1..colon),
                _ => {}
            }
            code.add_part(Role::Statement, colon + 1..line.end);
        }
        None if ["import", "from", "global", "nonlocal"].contains(&head) => {}
        None => code.add_part(Role::Statement, line),
    }
}
