//! What each student is told, about that student alone.

pub mod archive;
pub mod folder;

use super::{explain, redact, style};
use crate::basics::text::visible;
use crate::results::marks::{MarkedRow, StudentMarks};

/// A spreadsheet's cell holds 32,767 characters, and escaping makes text longer.
const LONGEST_IN_A_CELL: usize = 5_000;

/// The first line of a student's feedback, which says whose it is.
fn heading(student: &StudentMarks) -> String {
    format!("Feedback for {}\n", visible(student.first().student()))
}

/// The total, and then the teacher's comment.
pub(super) fn points_and_comment(student: &StudentMarks) -> String {
    let total = student.total.map_or("not marked yet".to_owned(), |total| format!("{total} of {}", student.out_of));
    let comment = student.comment().into_iter().flat_map(str::lines).map(|line| visible(line) + "\n");
    format!("Points: {total}\n{}", comment.collect::<String>())
}

/// A line with a row's points and their reasons, if an assignment gave it any.
pub(super) fn points_of(row: &MarkedRow) -> String {
    let Some(points) = row.mark.points.filter(|_| row.outcome.mark.is_some()) else { return String::new() };
    let reasons: String = row.mark.reasons.iter().map(|reason| format!("; {}", visible(reason))).collect();
    format!("{points} of {} points{reasons}\n", row.mark.maximum())
}

fn body(student: &StudentMarks, reveals: bool) -> String {
    let mut text = points_and_comment(student);
    for marked in &student.rows {
        let row = redact::for_student(marked.outcome, reveals);
        let title: Vec<_> = [row.problem.as_str(), &row.source].into_iter().filter(|part| !part.is_empty()).collect();
        text += &format!("\n== {} ==\n{}{}", visible(title.join(": ")), points_of(marked), explain::summary(&row));
        let details = explain::outcome(&row, 0, false);
        text.extend((!details.is_empty()).then(|| format!("\n{}\n", details.trim_end())));
    }
    style::plain(&text)
}

fn text(student: &StudentMarks, reveals: bool) -> String {
    heading(student) + &body(student, reveals)
}

/// For a gradebook's feedback column, which the platforms show as HTML.
pub fn html(student: &StudentMarks, reveals: bool) -> String {
    let mut text = body(student, reveals);
    if let Some((end, _)) = text.char_indices().nth(LONGEST_IN_A_CELL) {
        text.replace_range(end.., "\n… the rest is left out");
    }
    maud::html! { pre { @for line in text.lines() { (line) br; } } }.0
}
