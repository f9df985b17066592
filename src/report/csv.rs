//! A gradebook that Excel opens correctly.

use crate::basics::text::visible;
use crate::results::Results;
use std::io::{self, Write};

const COLUMNS: [&str; 12] = [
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
];

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    // Without this mark Excel reads the file in the system's code page.
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    table.write_record(COLUMNS)?;
    for row in &results.results {
        let cells: [&str; COLUMNS.len()] = [
            &row.name,
            &row.id,
            &row.problem,
            row.verdict.code(),
            &row.score.map(|score| score.to_string()).unwrap_or_default(),
            &row.passed.to_string(),
            &row.total.to_string(),
            &row.source,
            row.deciding_case().map_or("", |case| &case.name),
            row.reason(),
            row.hint.as_deref().unwrap_or_default(),
            &row.notes.join("; "),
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
    let cell = visible(cell);
    let parts = cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(";")
}
