//! Names for files and folders that each belong to one student.

use crate::basics::cache;
use crate::course::fold_name;
use crate::results::Outcome;
use std::collections::HashMap;

/// In characters, of up to four bytes each, where a file's name has at most 255 bytes.
const LONGEST_NAME: usize = 56;

/// A name that no other student can have. It is the same in every run and shard.
pub fn unique_stem(student: &Outcome) -> String {
    let hash = cache::short(&cache::key(&(&student.name, &student.id)));
    format!("{}_{}", safe(&student.student()), &hash[..8])
}

fn safe(name: &str) -> String {
    let is_safe = |&symbol: &char| symbol.is_alphanumeric() || " -_.,'()".contains(symbol);
    let safe: String = name.chars().filter(is_safe).take(LONGEST_NAME).collect();
    safe.trim_start_matches(['-', '.', ' ']).to_owned()
}

/// Each student's own name, unless it is unsafe or some file system would take it for another's.
pub fn stems(students: &[&Outcome]) -> Vec<String> {
    let mut uses = HashMap::new();
    for student in students {
        for stem in [student.student(), unique_stem(student)] {
            *uses.entry(fold_name(&stem)).or_insert(0) += 1;
        }
    }
    let stem = |student: &&Outcome| match student.student() {
        name if !name.is_empty() && safe(&name) == name && uses[&fold_name(&name)] == 1 => name,
        _ => unique_stem(student),
    };
    students.iter().map(stem).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Verdict;

    #[test]
    fn a_name_does_not_depend_on_who_comes_first() {
        let rows = ["S1", "s1", "s1-2", "../s2"]
            .map(|name| Outcome { name: name.into(), ..Outcome::new(Verdict::Missing, String::new()) });
        let found = stems(&rows.each_ref());
        assert_eq!(found, [unique_stem(&rows[0]), unique_stem(&rows[1]), "s1-2".into(), unique_stem(&rows[3])]);
        assert!(found[3].starts_with("s2_") && found[0].to_lowercase() != found[1]);
    }
}
