//! Feedback as a zip, with the names that Moodle or Canvas takes in bulk.

use crate::basics::text::listed;
use crate::course::Roster;
use crate::report::file_names::stems;
use crate::report::recognise::FEEDBACK_ZIP_COMMENT;
use crate::results::marks::{Marks, StudentMarks};
use crate::results::{Outcome, Platform, Results};
use std::collections::{BTreeSet, HashMap};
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
    let mut platforms = results.results.iter().filter_map(|row| row.delivery.platform);
    let platform = platforms.find(|platform| matches!(platform, Platform::Canvas | Platform::Moodle));
    let accounts =
        Accounts::new(&students, roster.filter(|roster| platform.is_some() && roster.platform() == platform));
    let (mut zip, mut left_out) = (ZipWriter::new(io::Cursor::new(Vec::new())), Vec::new());
    zip.set_comment(FEEDBACK_ZIP_COMMENT)?;
    for (student, stem) in students.iter().zip(stems(&first_rows)) {
        let names = match platform {
            Some(Platform::Canvas) => canvas_name(student, &accounts.of(student)).into_iter().collect(),
            Some(Platform::Moodle) => {
                accounts.of(student).into_iter().map(|number| moodle_name(student, number)).collect()
            }
            _ => vec![stem + ".txt"],
        };
        left_out.extend(names.is_empty().then(|| student.first().student()));
        for name in names {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(super::text(student, reveals).as_bytes())?;
        }
    }
    out.write_all(zip.finish()?.get_ref())?;
    Ok((!left_out.is_empty()).then(|| {
        format!(
            "the zip has no feedback for {}, with no upload of their own to attach it to",
            listed(left_out, NAMES_SHOWN)
        )
    }))
}

/// Which of the platform's numbers are a student's own. Feedback under another's would go to that other student.
struct Accounts<'a> {
    /// The platform's own export, which has each student's number even if their work came under another.
    export: Option<&'a Roster>,
    /// How many students have work under each number.
    users: HashMap<&'a str, usize>,
}

fn numbers_in_download<'a>(student: &StudentMarks<'a>) -> BTreeSet<&'a str> {
    let deliveries = student.rows.iter().map(|row| &row.outcome.delivery).filter(|delivery| !delivery.is_by_group);
    // An anonymous id may happen to be all digits.
    let aliases = deliveries.flat_map(|delivery| &delivery.known_as).filter(|alias| alias.name != "anon");
    aliases.map(|alias| alias.id.as_str()).filter(|id| id.parse::<u64>().is_ok()).collect()
}

impl<'a> Accounts<'a> {
    fn new(students: &[StudentMarks<'a>], export: Option<&'a Roster>) -> Self {
        let mut users = HashMap::new();
        students.iter().flat_map(numbers_in_download).for_each(|number| *users.entry(number).or_insert(0) += 1);
        Self { export, users }
    }

    fn of(&self, student: &StudentMarks<'a>) -> BTreeSet<&'a str> {
        let Outcome { name, id, .. } = student.first();
        if let Some(export) = self.export {
            let is_listed = export.with_cell(id).iter().any(|person| person.id == *id && person.name == *name);
            return is_listed.then_some(id.as_str()).into_iter().collect();
        }
        numbers_in_download(student).into_iter().filter(|&number| self.users[number] == 1 || number == id).collect()
    }
}

/// Canvas splits the name at underscores, and takes the first two numbers for the user and one of their attachments.
fn canvas_name(student: &StudentMarks, own_numbers: &BTreeSet<&str>) -> Option<String> {
    student.rows.iter().map(|row| &row.outcome.delivery).find_map(|delivery| {
        let alias = delivery.known_as.iter().find(|alias| own_numbers.contains(alias.id.as_str()))?;
        let name: String = alias.name.chars().filter(|symbol| symbol.is_alphabetic()).collect();
        let name = if name.is_empty() { "student" } else { &name };
        Some(format!("{name}_{}_{}_feedback.txt", alias.id, delivery.attachment.as_ref()?))
    })
}

/// Moodle looks only at the participant number, and wants no underscore before it.
fn moodle_name(student: &StudentMarks, number: &str) -> String {
    let name = student.first().name.replace(['_', '/', '\\'], " ");
    format!("{}_{number}_assignsubmission_file/feedback.txt", name.trim_start_matches(['.', '~']))
}
