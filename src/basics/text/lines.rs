//! Reading an input line by line, however it was saved.

use super::quoted;
use crate::basics::limits::MAX_LINE_BYTES;
use bstr::ByteSlice;
use std::io::BufRead;

/// An input that is not legal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct InputError {
    /// The line of the fault, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// The lines that hold something, trimmed, with every kind of space made a plain one.
pub struct Lines<'a> {
    reader: &'a mut dyn BufRead,
    line: Vec<u8>,
    /// How much of `line` was given out as words.
    used: usize,
    number: usize,
    breaks: usize,
    after_cr: bool,
}

impl<'a> Lines<'a> {
    pub fn new(reader: &'a mut dyn BufRead) -> Self {
        Self { reader, line: Vec::new(), used: 0, number: 1, breaks: 0, after_cr: false }
    }

    /// The number of the last line that held something.
    pub fn number(&self) -> usize {
        self.number
    }

    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError { line: self.number, cause: cause.into() }
    }

    /// The rest of the current line, or else the next line.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, InputError> {
        let found = self.advance()?;
        let start = std::mem::replace(&mut self.used, self.line.len());
        Ok(found.then(|| self.line[start..].trim_ascii_end()))
    }

    /// The next word as a whole number. `what` names it in errors.
    pub fn next_number(&mut self, what: &str) -> Result<Option<u64>, InputError> {
        if !self.advance()? {
            return Ok(None);
        }
        let rest = &self.line[self.used..];
        let word = rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest);
        self.used += word.len();
        match word.to_str().ok().and_then(|word| word.parse().ok()) {
            Some(number) => Ok(Some(number)),
            None if word.iter().all(u8::is_ascii_digit) => {
                Err(self.error(format!("{what} is {}, which is far too large", quoted(word))))
            }
            None => Err(self.error(format!("expected {what}, a positive whole number, but found {}", quoted(word)))),
        }
    }

    /// Moves to the next byte that is not a space, and says whether there is one.
    fn advance(&mut self) -> Result<bool, InputError> {
        loop {
            self.used = self.line.len() - self.line[self.used..].trim_ascii_start().len();
            if self.used < self.line.len() {
                return Ok(true);
            }
            if !self.read_line()? {
                return Ok(false);
            }
        }
    }

    fn read_line(&mut self) -> Result<bool, InputError> {
        self.line.clear();
        self.used = 0;
        let number = self.breaks + 1;
        let fault = |cause: String| InputError { line: number, cause };
        let ended_by_break = loop {
            let buffer = self.reader.fill_buf().map_err(|error| fault(error.to_string()))?;
            if std::mem::take(&mut self.after_cr) && buffer.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..length]);
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if self.line.len() > MAX_LINE_BYTES {
                return Err(fault(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes")));
            }
            if end.is_some() || length == 0 {
                break end.is_some();
            }
        };
        self.breaks += usize::from(ended_by_break);
        if memchr::memchr(0, &self.line).is_some() {
            return Err(fault(
                "the line holds a NUL byte, so the file is binary, or UTF-16 without a byte-order mark; save it as UTF-8".into(),
            ));
        }
        if !self.line.is_ascii() {
            self.line = plain_spaces(&self.line);
        }
        if !self.line.trim_ascii().is_empty() {
            self.number = number;
        }
        Ok(ended_by_break || !self.line.is_empty())
    }
}

/// Replaces no-break, wide and zero-width spaces, as pasted from web pages, by plain ones.
pub fn plain_spaces(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for (start, end, symbol) in text.char_indices() {
        let odd_space = symbol.is_whitespace() && !symbol.is_ascii();
        if odd_space || matches!(symbol, '\u{200b}' | '\u{feff}') {
            plain.push(b' ');
        } else {
            plain.extend_from_slice(&text[start..end]);
        }
    }
    plain
}
