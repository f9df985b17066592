//! Telling the teacher who handed in the very same program.

use crate::basics::text::listed;
use crate::results::Outcome;
use std::collections::BTreeMap;

const NAMES_SHOWN: usize = 5;

/// `programs` has a number for each row with a program, which is the same for identical ones.
pub fn note(outcomes: &mut [Outcome], programs: &[Option<usize>]) {
    let mut rows_by_program: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (row, program) in programs.iter().enumerate() {
        if let Some(program) = program {
            rows_by_program.entry(*program).or_default().push(row);
        }
    }
    for rows in rows_by_program.into_values() {
        // The members of a group share one file.
        if rows.iter().all(|&row| outcomes[row].source == outcomes[rows[0]].source) {
            continue;
        }
        let names = listed(rows.iter().map(|&row| outcomes[row].student()), NAMES_SHOWN);
        let note = format!("identical programs for {}: {names}", outcomes[rows[0]].problem);
        rows.into_iter().for_each(|row| outcomes[row].teacher_notes.push(note.clone()));
    }
}
