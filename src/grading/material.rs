//! Adds to results the programs and cases that they are about, so that a report needs nothing else.

use crate::basics::files::{AtPath, FileError};
use crate::build::Source;
use crate::intake::Plan;
use crate::problem::{Catalogue, Problem};
use crate::results::Results;
use crate::results::material::{CaseText, MAX_CASE_TEXT_BYTES, ProgramFile};
use std::collections::HashSet;

/// `results` has a row for each of the plan's, in the same order.
pub fn attach(mut results: Results, plan: &Plan, catalogue: &Catalogue) -> Result<Results, FileError> {
    for (outcome, row) in results.results.iter_mut().zip(&plan.rows) {
        outcome.files = row.source().map(program_files).unwrap_or_default();
    }
    for problem in &catalogue.problems {
        keep_failed_cases(&mut results, problem)?;
    }
    Ok(results)
}

fn program_files(source: &Source) -> Vec<ProgramFile> {
    let files = source.files.iter().map(|file| ProgramFile {
        name: file.own_path.to_string(),
        text: String::from_utf8_lossy(&file.content).into_owned(),
    });
    files.collect()
}

/// Each case is kept whole, or not at all if there is no room left for it.
fn keep_failed_cases(results: &mut Results, problem: &Problem) -> Result<(), FileError> {
    let rows = results.results.iter().filter(|row| row.problem == problem.id);
    let failed: HashSet<_> = rows.flat_map(|row| row.failures()).map(|case| case.name.as_str()).collect();
    let mut room = MAX_CASE_TEXT_BYTES;
    for case in problem.cases.all.iter().filter(|case| failed.contains(case.name())) {
        let size = case.input().length() + case.answer().length();
        let Some(left) = room.checked_sub(size as usize) else { continue };
        room = left;
        let solved = case.solved().at(&std::env::temp_dir())?;
        let text = CaseText {
            input: String::from_utf8_lossy(&solved.input).into_owned(),
            answer: String::from_utf8_lossy(&solved.answer).into_owned(),
        };
        results.failed_cases.insert(&problem.id, case.name(), text);
    }
    Ok(())
}
