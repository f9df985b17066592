//! Feedback as a zip, with the names that Moodle or Canvas takes in bulk.

use crate::basics::text::count;
use crate::course::Roster;
use crate::report::file_names::stems;
use crate::report::recognise::FEEDBACK_ZIP_COMMENT;
use crate::results::marks::{Marks, StudentMarks};
use crate::results::{Platform, Results};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const NAMES_SHOWN: usize = 5;

/// Returns a notice if some students have no name that their platform would take.
pub fn write(
    results: &Results,
    roster: Option<&Roster>,
    reveals: bool,
    out: &mut dyn Write,
) -> io::Result<Option<String>> {
    let students = Marks::of(results).students;
    let first_rows: Vec<_> = students.iter().map(StudentMarks::first).collect();
    let platform = results
        .results
        .iter()
        .filter_map(|row| row.delivery.platform)
        .find(|platform| matches!(platform, Platform::Canvas | Platform::Moodle));
    let has_worksheet = roster.is_some_and(|roster| roster.platform() == Some(Platform::Moodle));
    let (mut entries, mut left_out) = (BTreeMap::new(), Vec::new());
    for (student, stem) in students.iter().zip(stems(&first_rows)) {
        let names = match platform {
            Some(Platform::Canvas) => canvas_name(student).into_iter().collect(),
            Some(Platform::Moodle) => moodle_names(student, has_worksheet),
            _ => BTreeSet::from([stem + ".txt"]),
        };
        left_out.extend(names.is_empty().then(|| student.first().student()));
        entries.extend(names.into_iter().map(|name| (name, student)));
    }
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    zip.set_comment(FEEDBACK_ZIP_COMMENT)?;
    for (name, student) in entries {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(super::text(student, reveals).as_bytes())?;
    }
    out.write_all(zip.finish()?.get_ref())?;
    Ok((!left_out.is_empty()).then(|| {
        let (number, names) =
            (count(left_out.len(), "student"), left_out[..left_out.len().min(NAMES_SHOWN)].join(", "));
        format!("the zip has no feedback for {number} with no upload of their own to attach it to, such as {names}")
    }))
}

fn is_number(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

/// Canvas splits the name at underscores, and takes the first two numbers for the user and the attachment.
fn canvas_name(student: &StudentMarks) -> Option<String> {
    let deliveries = student.rows.iter().map(|row| &row.outcome.delivery);
    // The attachment of a group's work belongs to one member, whose id stands in the download.
    let mut own = deliveries.filter(|delivery| {
        !delivery.is_by_group || delivery.known_as.iter().any(|alias| alias.id == student.first().id)
    });
    own.find_map(|delivery| {
        let alias = delivery.known_as.iter().find(|alias| is_number(&alias.id) && alias.name != "anon")?;
        let name: String = alias.name.chars().filter(|symbol| symbol.is_alphabetic()).collect();
        let name = if name.is_empty() { "student" } else { &name };
        Some(format!("{name}_{}_{}_feedback.txt", alias.id, delivery.attachment.as_ref()?))
    })
}

/// Moodle looks only at the participant number, and wants no underscore before it.
fn moodle_names(student: &StudentMarks, has_worksheet: bool) -> BTreeSet<String> {
    let deliveries = student.rows.iter().map(|row| &row.outcome.delivery);
    let in_download = deliveries.filter(|delivery| !delivery.is_by_group).flat_map(|delivery| &delivery.known_as);
    // A group's number would be taken for some participant's, but the worksheet has each member's own.
    let in_worksheet = (has_worksheet && student.total.is_some()).then_some(&student.first().id);
    let name = student.first().name.replace(['_', '/', '\\'], " ");
    let name = name.trim_start_matches(['.', '~']);
    let numbers = in_download.map(|alias| &alias.id).chain(in_worksheet).filter(|number| is_number(number));
    numbers.map(|number| format!("{name}_{number}_assignsubmission_file/feedback.txt")).collect()
}
