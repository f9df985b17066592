//! Generated cases: the same for the same seed on every machine.

use crate::basics::files::{self, AtPath};
use crate::basics::limits::Bounds;
use crate::basics::random::Random;
use crate::basics::{cache, parallel};
use crate::cases::CaseError;
use crate::problem::{Scale, Tutor};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Tries at an input that is new. After half of them a shape has run dry, and any input will do.
const TRIES: usize = 16;
const BATCH: usize = 128;

/// An endless run of named inputs that goes through the shapes in turn, at one scale or at all.
pub fn inputs(tutor: &dyn Tutor, seed: u64, scale: Option<Scale>) -> impl Iterator<Item = (String, String)> + use<> {
    let (shapes, scales) = (tutor.facts().shapes, Scale::ALL);
    let mut seen = HashSet::new();
    (0..).map(move |index| {
        let (round, turn) = (index / shapes.len(), index % shapes.len());
        let mut random = Random::new(seed, index as u64);
        let (mut shape, mut size) = (&shapes[turn], scale.unwrap_or(scales[(round + turn) % scales.len()]));
        let mut input = String::new();
        for attempt in 0..TRIES {
            if attempt == TRIES / 2 {
                (shape, size) = (&shapes[0], scale.unwrap_or(Scale::Full));
            }
            input = (shape.make)(&mut random, size);
            if seen.insert(cache::key(&input)) {
                break;
            }
        }
        (format!("{:03}-{}", index + 1, shape.name), input)
    })
}

type FileAction<'a> = &'a (dyn Fn(&Path, &[u8]) -> Result<(), CaseError> + Sync);

/// Writes `count` cases. If any would replace a different file, it writes none.
pub fn write_cases(
    tutor: &dyn Tutor,
    folder: &Path,
    seed: u64,
    scale: Option<Scale>,
    count: usize,
    advance: &(dyn Fn(usize) + Sync),
) -> Result<(), CaseError> {
    let each_file = |action: FileAction| {
        let mut inputs = inputs(tutor, seed, scale).take(count).peekable();
        while inputs.peek().is_some() {
            let batch: Vec<_> = inputs.by_ref().take(BATCH).collect();
            let done = parallel::map(&batch, |(name, input)| {
                let paths = CasePaths::new(folder, name);
                let solved = (tutor.solve(input.as_bytes(), Bounds::Statement))
                    .map_err(|error| CaseError::Illegal { path: paths.input.clone(), error })?;
                action(&paths.input, &solved.input)?;
                action(&paths.answer, &solved.answer)
            });
            done.into_iter().collect::<Result<(), _>>()?;
        }
        Ok::<(), CaseError>(())
    };
    fs::create_dir_all(folder).at(folder)?;
    if fs::read_dir(folder).at(folder)?.next().is_some() {
        each_file(&|path, content| Ok(is_there(path, content).map(drop)?))?;
    }
    each_file(&|path, content| {
        advance(usize::from(files::extension(path) == "in"));
        Ok(create_unless_there(path, content)?)
    })
}

pub struct CasePaths {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl CasePaths {
    pub fn new(folder: &Path, name: &str) -> Self {
        Self { input: folder.join(format!("{name}.in")), answer: folder.join(format!("{name}.out")) }
    }
}

pub fn create_unless_there(path: &Path, content: &[u8]) -> Result<(), files::FileError> {
    if is_there(path, content)? { Ok(()) } else { files::create(path, content) }
}

/// Whether the file exists with this content. Other content is an error.
fn is_there(path: &Path, content: &[u8]) -> Result<bool, files::FileError> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Ok(old) if old != content => {
            Err(io::Error::other("a different file is already there, and is left alone. Choose another folder"))
                .at(path)
        }
        read => read.map(|_| true).at(path),
    }
}
