//! A change as a unified diff of the student's own file.

use crate::basics::text::count;
use crate::results::Fix;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};
use std::fmt::Write;

const CONTEXT: usize = 3;
const MOST_LINES_NAMED: usize = 4;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file before and after a change.
pub struct Versions<'a> {
    pub name: &'a str,
    /// As the student saved it.
    pub original: &'a [u8],
    pub old: &'a str,
    pub new: &'a str,
}

pub fn fix(file: &Versions, edits: usize, cases: usize, is_one_of_several: bool) -> Fix {
    let mark = if file.original.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
    let (old, new) = (format!("{mark}{}", file.old), format!("{mark}{}", file.new));
    let (old, new): (Vec<_>, Vec<_>) = (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
    let steps = capture_diff_slices(Algorithm::Myers, &old, &new);

    // A patch is text, so it cannot quote a line that is not UTF-8. Less context may avoid such lines.
    let saved: Vec<_> = file.original.split_inclusive(|&byte| byte == b'\n').collect();
    let is_quotable = |step: &DiffOp| step.old_range().all(|line| saved.get(line) == Some(&old[line].as_bytes()));
    let hunks = |context| group_diff_ops(steps.clone(), context);
    let context = (0..=CONTEXT).rfind(|&context| hunks(context).iter().flatten().all(is_quotable));

    let name = if file.name.contains(' ') { format!("{}\t", file.name) } else { file.name.to_owned() };
    let mut patch = format!("--- {name}\n+++ {name}\n");
    for hunk in hunks(context.unwrap_or(CONTEXT)) {
        write_hunk(&mut patch, &hunk, &old, &new);
    }
    let change = if edits == 1 { "this change".to_owned() } else { format!("these {edits} changes") };
    let of_file = if is_one_of_several { format!(" of {}", file.name) } else { String::new() };
    let all = if cases == 1 { "the one case".to_owned() } else { format!("all {}", count(cases, "case")) };
    let by_hand = if context.is_none() { " (edit by hand: the file is not UTF-8, so `patch` cannot)" } else { "" };
    let description = format!("with {change} to {}{of_file} it passes {all}{by_hand}", changed_lines(&steps));
    Fix { description, edits, patch }
}

fn write_hunk(patch: &mut String, hunk: &[DiffOp], old: &[&str], new: &[&str]) {
    _ = writeln!(patch, "{}", similar::udiff::UnifiedHunkHeader::new(hunk));
    for line in hunk.iter().flat_map(|step| step.iter_changes(old, new)) {
        _ = write!(patch, "{}{}", line.tag(), line.value());
        if !line.value().ends_with('\n') {
            *patch += "\n\\ No newline at end of file\n";
        }
    }
}

/// Such as `line 12` or `lines 3, 4 and 9`. A new line goes by the one that it follows.
fn changed_lines(steps: &[DiffOp]) -> String {
    let mut lines: Vec<_> = (steps.iter().filter(|step| step.tag() != DiffTag::Equal).map(DiffOp::old_range))
        .flat_map(|old| if old.is_empty() { old.start.max(1)..=old.start.max(1) } else { old.start + 1..=old.end })
        .map(|line| line.to_string())
        .collect();
    lines.dedup();
    match &lines[..] {
        [only] => format!("line {only}"),
        [first @ .., last] if lines.len() <= MOST_LINES_NAMED => format!("lines {} and {last}", first.join(", ")),
        _ => count(lines.len(), "line"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fix_of(original: &[u8], new: &str) -> Fix {
        let old = String::from_utf8_lossy(original);
        fix(&Versions { name: "a.c", original, old: old.trim_start_matches(BYTE_ORDER_MARK), new }, 1, 2, false)
    }

    #[test]
    fn a_patch_quotes_the_file_as_it_was_saved() {
        let files: [(&[u8], &str, &str); 3] = [
            (
                b"a\r\nb",
                "a\r\nc",
                "@@ -1,2 +1,2 @@\n a\r\n-b\n\\ No newline at end of file\n+c\n\\ No newline at end of file\n",
            ),
            (b"\xef\xbb\xbfa\n", "b\n", "@@ -1 +1 @@\n-\u{feff}a\n+\u{feff}b\n"),
            (b"\xe9\na\nb\n", "\u{fffd}\na\nc\n", "@@ -2,2 +2,2 @@\n a\n-b\n+c\n"),
        ];
        for (original, new, hunks) in files {
            assert_eq!(fix_of(original, new).patch, format!("--- a.c\n+++ a.c\n{hunks}"));
        }
    }

    #[test]
    fn the_description_names_the_lines() {
        assert_eq!(
            fix_of(b"a\nb\nc\n", "b\nd\n").description,
            "with this change to lines 1 and 3 it passes all 2 cases"
        );
        assert!(fix_of(b"\xe9\n", "a\n").description.contains("edit by hand"));
    }
}
