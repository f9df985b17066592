//! A table that Excel opens correctly.

use crate::basics::text::visible;
use crate::results::Results;
use crate::results::marks::Marks;
use std::io::{self, Write};

const COLUMNS: [&str; 17] = [
    "name",
    "id",
    "problem",
    "verdict",
    "score",
    "passed",
    "total",
    "source",
    "first_failure",
    "message",
    "hint",
    "notes",
    "points",
    "out_of",
    "student_points",
    "reason",
    "comment",
];

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    // Without this mark Excel reads the file in the system's code page.
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    table.write_record(COLUMNS)?;
    let marks = Marks::of(results);
    let number = |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
    let points = |points: Option<f64>| number(points.filter(|_| marks.are_assigned));
    for (student, marked) in
        marks.students.iter().flat_map(|student| student.rows.iter().map(move |row| (student, row)))
    {
        let (row, mark) = (marked.outcome, &marked.mark);
        let cells: [&str; COLUMNS.len()] = [
            &row.name,
            &row.id,
            &row.problem,
            row.verdict.code(),
            &number(row.score),
            &row.passed.to_string(),
            &row.total.to_string(),
            &row.source,
            row.deciding_case().map_or("", |case| &case.name),
            row.reason(),
            row.hint.as_deref().unwrap_or_default(),
            &row.all_notes().collect::<Vec<_>>().join("; "),
            &points(mark.points),
            &points(Some(mark.maximum())),
            &points(student.total),
            &mark.question.clone().unwrap_or_else(|| mark.reasons.join("; ")),
            mark.comment.as_deref().unwrap_or_default(),
        ];
        table.write_record(cells.map(inert))?;
    }
    table.flush()
}

/// Puts an apostrophe before what could start a formula: at the start of a cell, and after a
/// semicolon, where Excel starts a new cell in much of Europe.
fn inert(cell: &str) -> String {
    let is_formula =
        |text: &str| text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let cell = visible(cell.replace('\n', " "));
    let parts = cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(";")
}
