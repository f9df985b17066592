//! Feedback as a text file for each student.

use crate::basics::files::{self, AtPath, FileError};
use crate::basics::text::{count, listed};
use crate::report::file_names::{stems, unique_stem};
use crate::report::recognise::{ReportKind, report_kind, start_of};
use crate::results::Results;
use crate::results::marks::{Marks, StudentMarks};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

const LEFTOVERS_NAMED: usize = 20;

/// Returns a notice if the folder holds feedback for students who are not in the results.
pub fn write(results: &Results, folder: &Path, reveals: bool) -> Result<Option<String>, FileError> {
    fs::create_dir_all(folder).at(folder)?;
    let students = Marks::of(results).students;
    let first_rows: Vec<_> = students.iter().map(StudentMarks::first).collect();
    let mut written = HashSet::new();
    for (student, stem) in students.iter().zip(stems(&first_rows)) {
        let [usual, unique] = [stem, unique_stem(student.first())].map(|stem| folder.join(stem + ".txt"));
        let path = if is_free_for(student, &usual) { usual } else { unique };
        if !is_free_for(student, &path) {
            return Err(io::Error::other("this is not this student's earlier feedback, and is left alone")).at(&path);
        }
        files::write(&path, |out| out.write_all(super::text(student, reveals).as_bytes()))?;
        written.insert(path);
    }
    // The other shards may write to the same folder.
    if results.shard.is_some() {
        return Ok(None);
    }
    let entries = fs::read_dir(folder).at(folder)?.flatten().map(|entry| entry.path());
    let is_leftover = |path: &PathBuf| !written.contains(path) && report_kind(path) == Some(ReportKind::Feedback);
    let leftovers: BTreeSet<_> = entries.filter(is_leftover).collect();
    Ok((!leftovers.is_empty()).then(|| {
        let names = listed(leftovers.iter().map(|path| files::label(path)), LEFTOVERS_NAMED);
        format!("{} from an earlier grading, and not from this one: {names}", count(leftovers.len(), "feedback file"))
    }))
}

fn is_free_for(student: &StudentMarks, path: &Path) -> bool {
    let is_their_own =
        || report_kind(path) == Some(ReportKind::Feedback) && start_of(path).starts_with(&super::heading(student));
    fs::metadata(path).map_or(true, |file| file.len() == 0 || is_their_own())
}
