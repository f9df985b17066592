//! Making an array that ran full much larger, to see whether its size is the mistake.

use crate::basics::text::pattern;
use regex_lite::Regex;
use std::collections::BTreeSet;

/// A smaller array is no queue or list, and a wider one is a table.
const LEAST_LENGTH: u64 = 20;
const MOST_COLUMNS: u64 = 8;

/// `text` with the arrays that `line` uses declared with `length` places. `None` unless `message`
/// says that a list was filled to just past its end.
pub fn enlarged(text: &str, line: &str, message: &str, length: u64) -> Option<String> {
    let report = pattern!(r"^index (\d+) out of bounds for type '.*?\[(\d+)\](?:\[(\d+)\])?'").captures(message)?;
    let number = |group| report.get(group)?.as_str().parse::<u64>().ok();
    let (index, old_length, columns) = (number(1)?, number(2)?, number(3));
    if index != old_length || !(LEAST_LENGTH..length).contains(&old_length) || columns > Some(MOST_COLUMNS) {
        return None;
    }
    let names: BTreeSet<_> = pattern!(r"(\w+)\s*\[").captures_iter(line).map(|used| used[1].to_owned()).collect();
    let mut changed = text.to_owned();
    for name in names {
        // In C and C++ a name's first mention is its declaration.
        let declaration = Regex::new(&format!(r"\b{name}\s*\[([^\]]+)\](\s*\[)?")).ok()?;
        let Some(found) = declaration.captures(&changed) else { continue };
        if found.get(2).is_some() == columns.is_some() {
            changed.replace_range(found.get(1)?.range(), &length.to_string());
        }
    }
    (changed != text).then_some(changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_list_that_ran_full_is_enlarged() {
        let text = "int q[N + 5], seen[100][100], pairs[50][2];";
        let table = [
            ("q[t++] = seen[a][b];", "105", "[105]", Some("int q[999], seen[100][100], pairs[50][2];")),
            ("pairs[t][0] = a;", "50", "[50][2]", Some("int q[N + 5], seen[100][100], pairs[999][2];")),
            ("seen[a][b] = 1;", "100", "[100][100]", None),
            ("q[a * b] = 1;", "700", "[105]", None),
            ("other[t++] = 1;", "105", "[105]", None),
        ];
        for (line, index, sizes, expected) in table {
            let message = format!("index {index} out of bounds for type 'int {sizes}'");
            assert_eq!(enlarged(text, line, &message, 999).as_deref(), expected, "{line}");
        }
    }
}
