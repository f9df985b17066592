//! A table as a spreadsheet or a platform saves it, which can be written back with only some cells changed.

use crate::basics::text::guess_encoding;
use csv_core::ReadFieldResult;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::collections::HashMap;
use std::ops::Range;

/// Of two that fit equally, the later wins.
const SEPARATORS: [u8; 4] = *b"|,;\t";
/// So many rows tell the separator.
const ROWS_SAMPLED: usize = 50;

pub struct Table {
    /// With its byte-order mark, if it has one.
    text: String,
    encoding: &'static Encoding,
    pub separator: u8,
    /// Those that hold something.
    pub rows: Vec<TableRow>,
}

pub struct TableRow {
    pub line: usize,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub text: String,
    /// Where it stands in the file, with its quotation marks.
    span: Range<usize>,
}

/// A new text for one cell. The row is a place in [`Table::rows`].
pub struct Change {
    pub row: usize,
    pub column: usize,
    pub text: String,
}

impl TableRow {
    /// Empty for a cell that the row is too short to have.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.text.trim())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.trim())
    }
}

/// Spreadsheets save in the system's code page, and do not say which that is.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or_else(|| guess_encoding(bytes, None), |(encoding, _)| encoding)
}

impl Table {
    pub fn parse(bytes: &[u8]) -> Self {
        let encoding = encoding_of(bytes);
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        let separator = SEPARATORS.into_iter().max_by_key(|&separator| fit(&text, separator)).unwrap_or(b',');
        let rows = rows(&text, separator).collect();
        Self { text, encoding, separator, rows }
    }

    /// The file's bytes with these cells changed. A cell that was in quotation marks stays in them.
    pub fn with_changes(&self, mut changes: Vec<Change>) -> Vec<u8> {
        changes.sort_by_key(|change| (change.row, change.column));
        let (mut text, mut copied_to) = (String::new(), 0);
        for changes in changes.chunk_by(|one, next| one.row == next.row) {
            let cells = &self.rows[changes[0].row].cells;
            let mut last_column = cells.len() - 1;
            for change in changes {
                let end = cells[cells.len() - 1].span.end;
                let span = cells.get(change.column).map_or(end..end, |cell| cell.span.clone());
                text += &self.text[copied_to..span.start];
                // Some programs leave out the empty cells at the end of a row.
                text.extend((last_column..change.column).map(|_| char::from(self.separator)));
                last_column = last_column.max(change.column);
                let needs_quotes = change.text.contains(['"', '\r', '\n', char::from(self.separator)]);
                if needs_quotes || self.text[span.clone()].starts_with('"') {
                    text += &format!("\"{}\"", change.text.replace('"', "\"\""));
                } else {
                    text += &change.text;
                }
                copied_to = span.end;
            }
        }
        self.encode(&(text + &self.text[copied_to..]))
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            little if little == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            big if big == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            other => other.encode(text).0.into_owned(),
        }
    }
}

/// How many rows a separator splits into the same number of cells, and then that number.
fn fit(text: &str, separator: u8) -> (usize, usize) {
    let mut rows_by_width = HashMap::new();
    let mut row_count = 0;
    for row in rows(text, separator).take(ROWS_SAMPLED) {
        *rows_by_width.entry(row.cells.len()).or_insert(0) += 1;
        row_count += 1;
    }
    let splits = rows_by_width.into_iter().filter(|&(width, _)| width > 1).map(|(width, rows)| (rows, width));
    // A comma in a few names does not make a single column into two.
    splits.max().filter(|&(rows, _)| 3 * rows > row_count).unwrap_or_default()
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = TableRow> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let mut position = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut buffer = vec![0; text.len() + 1];
    let (mut line, mut counted_to) = (1, 0);
    let next_row = move || {
        let mut cells = Vec::new();
        loop {
            let (start, mut length) = (position, 0);
            let (is_last, has_terminator) = loop {
                let (result, read, written) = reader.read_field(&text.as_bytes()[position..], &mut buffer[length..]);
                (position, length) = (position + read, length + written);
                match result {
                    ReadFieldResult::Field { record_end } => break (record_end, read > 0),
                    ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                    ReadFieldResult::InputEmpty => {}
                }
            };
            // The reader takes the line breaks before a row with its first cell.
            let end = position - usize::from(has_terminator);
            let span = end - text[start..end].trim_start_matches(['\r', '\n']).len()..end;
            cells.push(Cell { text: String::from_utf8_lossy(&buffer[..length]).into_owned(), span });
            if is_last {
                line += text[counted_to..cells[0].span.start].matches('\n').count();
                counted_to = cells[0].span.start;
                return Some(TableRow { line, cells });
            }
        }
    };
    std::iter::from_fn(next_row).filter(|row| row.texts().any(|text| !text.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(text: &[u8], row: usize, column: usize, cell: &str) -> Vec<u8> {
        Table::parse(text).with_changes(vec![Change { row, column, text: cell.into() }])
    }

    #[test]
    fn only_the_changed_cell_differs() {
        let tables = [
            ("a,b\r\n\r\nx,\r\ny,2", "a,b\r\n\r\nx,\"9,5\"\r\ny,2"),
            ("\u{feff}a;b;c\nx, y;1;\"q\"\"\"\n", "\u{feff}a;b;c\nx, y;9,5;\"q\"\"\"\n"),
            ("\"a\"\t\"b\"\n\"x\ny\"\t\"\"", "\"a\"\t\"b\"\n\"x\ny\"\t\"9,5\""),
            ("a;b\nx\ny;\n", "a;b\nx;9,5\ny;\n"),
            ("a;b\nx;", "a;b\nx;9,5"),
        ];
        for (before, after) in tables {
            assert_eq!(String::from_utf8(filled(before.as_bytes(), 1, 1, "9,5")).unwrap(), after);
        }
    }

    #[test]
    fn the_encoding_is_kept() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(filled(&utf16("\u{feff}a\tb\né\t\n"), 1, 1, "1"), utf16("\u{feff}a\tb\né\t1\n"));
        assert_eq!(filled(b"a;b\nR\xe9sum\xe9;\n", 1, 1, "1"), b"a;b\nR\xe9sum\xe9;1\n");
    }

    #[test]
    fn rows_know_their_lines() {
        let lines: Vec<_> = Table::parse(b"a,b\r\n,\r\n\"x\ny\",1\r\nz,2").rows.iter().map(|row| row.line).collect();
        assert_eq!(lines, [1, 3, 5]);
    }
}
