//! A short diff from the first difference, in time linear in the outputs.

use crate::basics::text::clipped;
use crate::results::exhibit::{Diff, DiffLine, Exhibit, LINE_WIDTH};
use similar::{Algorithm, ChangeTag};

const CONTEXT: usize = 2;
const SHOWN: usize = 12;
/// Only this many lines go to the diff algorithm, which bounds its time.
const COMPARED: usize = 64;

/// Each side gives its lines with their numbers.
pub fn diff<'a>(
    expected: impl Iterator<Item = (usize, &'a [u8])> + Clone,
    actual: impl Iterator<Item = (usize, &'a [u8])> + Clone,
) -> Exhibit {
    let equal = expected.clone().zip(actual.clone()).take_while(|(old, new)| old.1 == new.1);
    let equal_before = equal.count().saturating_sub(CONTEXT);
    let (old_numbers, old, mut expected_after) = window(expected.skip(equal_before));
    let (new_numbers, new, mut actual_after) = window(actual.skip(equal_before));

    // With as many lines on both sides, a line is matched only with the one in its own place.
    let stride = usize::from(expected_after == actual_after);
    let [old_keys, new_keys] =
        [&old, &new].map(|lines| (0..).map(|index| index * stride).zip(lines).collect::<Vec<_>>());
    let operations = similar::capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys);
    let mut lines = Vec::new();
    for operation in &operations {
        let mut changes: Vec<_> = operation.iter_changes(&old, &new).collect();
        // Pair each expected line with its replacement, so that a cut diff still shows both.
        changes.sort_by_key(|change| match change.old_index() {
            Some(index) => index - operation.old_range().start,
            None => change.new_index().unwrap_or(0) - operation.new_range().start,
        });
        for change in changes.iter().take(SHOWN - lines.len()) {
            let old_number = change.old_index().map(|index| old_numbers[index]);
            let new_number = change.new_index().map(|index| new_numbers[index]);
            expected_after -= usize::from(old_number.is_some());
            actual_after -= usize::from(new_number.is_some());
            lines.push(DiffLine {
                sign: match change.tag() {
                    ChangeTag::Equal => ' ',
                    ChangeTag::Delete => '-',
                    ChangeTag::Insert => '+',
                },
                number: new_number.or(old_number).unwrap_or(0),
                text: clipped(change.value(), LINE_WIDTH),
            });
        }
    }
    Exhibit::Diff(Diff { lines, equal_before, expected_after, actual_after })
}

/// The numbers and texts of the first lines, and the count of all.
fn window<'a>(mut lines: impl Iterator<Item = (usize, &'a [u8])>) -> (Vec<usize>, Vec<&'a [u8]>, usize) {
    let (numbers, texts): (Vec<_>, Vec<_>) = lines.by_ref().take(COMPARED).unzip();
    let total = texts.len() + lines.count();
    (numbers, texts, total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diff_starts_just_before_the_first_difference() {
        let pairs = [("a b c d", "a b c x", " b c-d+x"), ("a b c", "a c", " a-b c"), ("a b", "b a", "-a+b-b+a")];
        for (expected, actual, shown) in pairs {
            let numbered = |text: &'static str| (1..).zip(text.split(' ').map(str::as_bytes));
            let Exhibit::Diff(diff) = diff(numbered(expected), numbered(actual)) else { panic!("no diff") };
            assert_eq!(diff.lines.iter().map(|line| format!("{}{}", line.sign, line.text)).collect::<String>(), shown);
        }
    }
}
