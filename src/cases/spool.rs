//! Keeps large cases in a nameless file, so that memory does not grow with their size.

use super::Solved;
use crate::basics::parallel::lock;
use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex};

/// Cases stay in memory until they come to this much.
const MEMORY_BYTES: usize = 12 << 20;

pub enum Stored {
    Here(Solved),
    Spooled { file: Arc<File>, offset: u64, input_length: usize, answer_length: usize, part_lines: Vec<usize> },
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
        let (input_length, answer_length) = (solved.input.len(), solved.answer.len());
        let size = input_length + answer_length;
        let mut filled = lock(&self.0);
        if filled.in_memory + size <= MEMORY_BYTES {
            filled.in_memory += size;
            solved.input.shrink_to_fit();
            return Ok(Stored::Here(solved));
        }
        let file = match &filled.file {
            Some(file) => Arc::clone(file),
            None => Arc::clone(filled.file.insert(Arc::new(tempfile::tempfile()?))),
        };
        let offset = filled.end;
        filled.end += size as u64;
        drop(filled);
        file.write_all_at(&solved.input, offset)?;
        file.write_all_at(&solved.answer, offset + input_length as u64)?;
        Ok(Stored::Spooled { file, offset, input_length, answer_length, part_lines: solved.part_lines })
    }
}

impl Stored {
    pub fn fetch(&self) -> io::Result<Cow<'_, Solved>> {
        match self {
            Self::Here(solved) => Ok(Cow::Borrowed(solved)),
            Self::Spooled { file, offset, input_length, answer_length, part_lines } => {
                let mut input = vec![0; input_length + answer_length];
                file.read_exact_at(&mut input, *offset)?;
                let answer = input.split_off(*input_length);
                Ok(Cow::Owned(Solved { input, answer, part_lines: part_lines.clone() }))
            }
        }
    }
}
