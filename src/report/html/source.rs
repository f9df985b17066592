//! A student's program, and a suggested change to it.

use super::phrases::code_line;
use crate::basics::text::{split_lines, visible};
use crate::results::material::ProgramFile;
use crate::results::{FaultyLine, Fix, Outcome};
use maud::{Markup, html};
use relative_path::RelativePath;

/// Every file, with the faulty line marked. The style sheet numbers the lines, so a copy has no numbers in it.
pub fn render(row: &Outcome) -> Markup {
    let faulty = row.faulty_line.as_ref().and_then(|fault| Some((file_at_fault(&row.files, fault)?, fault.line)));
    html! {
        @for (index, file) in row.files.iter().enumerate() {
            h3 { (visible(&file.name)) }
            pre {
                @for (number, line) in (1..).zip(split_lines(file.text.as_bytes())) {
                    @if faulty == Some((index, number)) { span.marked { (code_line(line)) "\n" } }
                    @else { span { (code_line(line)) "\n" } }
                }
            }
        }
    }
}

/// A fault names its file without the folders that all of the program's files share.
fn file_at_fault(files: &[ProgramFile], fault: &FaultyLine) -> Option<usize> {
    files.iter().position(|file| RelativePath::new(&file.name).ends_with(&fault.file))
}

pub fn patch(fix: &Fix) -> Markup {
    html! {
        pre.lines {
            @for line in fix.patch.lines().skip_while(|line| !line.starts_with("@@")) {
                span.expected[line.starts_with('+')].actual[line.starts_with('-')].faint[line.starts_with('@')] {
                    (code_line(line.as_bytes()))
                }
            }
        }
    }
}
