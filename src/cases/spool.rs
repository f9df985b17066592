//! Keeps large cases in a nameless file, so that memory does not grow with their size.

use super::Solved;
use crate::basics::parallel::lock;
use crate::sandbox::Stdin;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex};

/// Cases stay in memory until they come to this much.
const MEMORY_BYTES: usize = 12 << 20;
const PIECE_BYTES: usize = 128 << 10;

#[derive(Clone)]
pub enum Stored {
    Here(Solved),
    Spooled { input: Stretch, answer: Stretch, part_lines: Vec<usize> },
}

/// A part of the spool's file. Writing adds to its end, and reading takes from its start.
#[derive(Clone)]
pub struct Stretch {
    file: Arc<File>,
    start: u64,
    end: u64,
}

#[derive(Default)]
pub struct Spool(Mutex<Filled>);

#[derive(Default)]
struct Filled {
    in_memory: usize,
    file: Option<Arc<File>>,
    end: u64,
}

impl Spool {
    pub fn keep(&self, stored: Stored) -> io::Result<Stored> {
        let Stored::Here(mut solved) = stored else {
            return Ok(stored);
        };
        let size = solved.input.len() + solved.answer.len();
        let mut filled = lock(&self.0);
        if filled.in_memory + size <= MEMORY_BYTES {
            filled.in_memory += size;
            solved.input.shrink_to_fit();
            solved.answer.shrink_to_fit();
            return Ok(Stored::Here(solved));
        }
        drop(filled);
        let spooled = |text: &[u8]| {
            let mut stretch = self.reserve(text.len() as u64)?;
            stretch.write_all(text).map(|()| stretch)
        };
        let (input, answer) = (spooled(&solved.input)?, spooled(&solved.answer)?);
        Ok(Stored::Spooled { input, answer, part_lines: solved.part_lines })
    }

    /// An empty stretch with room for `most` bytes. What is not used takes no space on disk.
    pub fn reserve(&self, most: u64) -> io::Result<Stretch> {
        let mut filled = lock(&self.0);
        let file = match &filled.file {
            Some(file) => Arc::clone(file),
            None => Arc::clone(filled.file.insert(Arc::new(tempfile::tempfile()?))),
        };
        let start = filled.end;
        filled.end += most;
        Ok(Stretch { file, start, end: start })
    }
}

impl Stretch {
    pub fn length(&self) -> u64 {
        self.end - self.start
    }

    pub fn fetch(&self) -> io::Result<Vec<u8>> {
        let mut text = vec![0; self.length() as usize];
        self.file.read_exact_at(&mut text, self.start).map(|()| text)
    }
}

impl Write for Stretch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_at(bytes, self.end).inspect(|&written| self.end += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Stretch {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.length() as usize);
        self.file.read_at(&mut buffer[..most], self.start).inspect(|&read| self.start += read as u64)
    }
}

impl Stored {
    pub fn fetch(&self) -> io::Result<Cow<'_, Solved>> {
        Ok(match self {
            Self::Here(solved) => Cow::Borrowed(solved),
            Self::Spooled { input, answer, part_lines } => {
                Cow::Owned(Solved { input: input.fetch()?, answer: answer.fetch()?, part_lines: part_lines.clone() })
            }
        })
    }

    pub fn input(&self) -> Text<'_> {
        match self {
            Self::Here(solved) => Text::Here(&solved.input),
            Self::Spooled { input, .. } => Text::Spooled(input),
        }
    }

    pub fn answer(&self) -> Text<'_> {
        match self {
            Self::Here(solved) => Text::Here(&solved.answer),
            Self::Spooled { answer, .. } => Text::Spooled(answer),
        }
    }
}

/// A case's input or answer, which need not be brought into memory to be passed on.
#[derive(Clone, Copy)]
pub enum Text<'a> {
    Here(&'a [u8]),
    Spooled(&'a Stretch),
}

impl<'a> Text<'a> {
    pub fn length(self) -> u64 {
        match self {
            Self::Here(text) => text.len() as u64,
            Self::Spooled(stretch) => stretch.length(),
        }
    }

    pub fn fetch(self) -> io::Result<Cow<'a, [u8]>> {
        match self {
            Self::Here(text) => Ok(Cow::Borrowed(text)),
            Self::Spooled(stretch) => stretch.fetch().map(Cow::Owned),
        }
    }

    pub fn equals(self, other: &[u8]) -> io::Result<bool> {
        let mut stretch = match self {
            Self::Here(text) => return Ok(text == other),
            Self::Spooled(stretch) => stretch.clone(),
        };
        if stretch.length() != other.len() as u64 {
            return Ok(false);
        }
        let mut piece = vec![0; PIECE_BYTES];
        for wanted in other.chunks(PIECE_BYTES) {
            stretch.read_exact(&mut piece[..wanted.len()])?;
            if piece[..wanted.len()] != *wanted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn copy_to(self, target: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Here(text) => target.write_all(text),
            Self::Spooled(stretch) => {
                io::copy(&mut io::BufReader::with_capacity(PIECE_BYTES, stretch.clone()), target).map(drop)
            }
        }
    }
}

impl Stdin for Text<'_> {
    fn write_to(&self, mut file: &File) -> io::Result<()> {
        self.copy_to(&mut file)?;
        file.rewind()
    }
}
