//! A text file for each student, about that student alone.

use super::{explain, redact, statistics, style};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::text::visible;
use crate::results::Results;
use std::collections::HashSet;
use std::path::Path;

const LONGEST_NAME: usize = 60;

pub fn check_writable(folder: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(folder).at(folder)?;
    files::check_writable(&folder.join("feedback.txt"))
}

pub fn write(results: &Results, folder: &Path, reveals: bool) -> Result<(), FileError> {
    let mut taken = HashSet::new();
    for rows in statistics::by_student(results).values() {
        let student = rows[0].student();
        let mut text = format!("Feedback for {}\n", visible(&student));
        for row in rows.iter().map(|row| redact::for_student(row, reveals)) {
            let title = [row.problem.as_str(), &row.source].into_iter().filter(|part| !part.is_empty());
            text += &format!("\n== {} ==\n{}", visible(title.collect::<Vec<_>>().join(": ")), explain::summary(&row));
            let details = explain::outcome(&row, 0, false);
            text.extend((!details.is_empty()).then(|| format!("\n{}\n", details.trim_end())));
        }
        let base = file_stem(&student);
        // Names that differ only in letter case are one file on some systems.
        let mut names = std::iter::once(base.clone()).chain((2..).map(|number| format!("{base}-{number}")));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        files::write(&folder.join(name + ".txt"), |out| out.write_all(style::plain(&text).as_bytes()))?;
    }
    Ok(())
}

/// A name that had to be changed gets a hash of the original, so that it stays apart in every run.
fn file_stem(student: &str) -> String {
    let is_safe = |&symbol: &char| symbol.is_alphanumeric() || " -_.,'()".contains(symbol);
    let safe: String = student.chars().filter(is_safe).take(LONGEST_NAME).collect();
    match safe.trim_start_matches(['-', '.', ' ']) {
        same if same == student && !same.is_empty() => safe,
        changed => format!("{changed}_{}", &blake3::hash(student.as_bytes()).to_hex()[..8]),
    }
}
