//! Cases: how their files are named and found, and how they are held.

mod discover;
mod folder;
pub mod naming;
pub mod package;
mod spool;
mod unzip;
mod verbatim;

pub use discover::{CaseFiles, FolderUse, Found, Search};
pub use folder::Folder;
pub use spool::{Spool, Text};
pub use verbatim::{plain_text, read_plain};

use crate::basics::cache::{self, Key};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::text::InputError;
use crate::results::exhibit::Exhibit;
use crate::results::{Placement, Visibility};
use spool::Stored;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub enum CaseError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {error}", files::label(path))]
    Illegal { path: PathBuf, error: InputError },
    #[error("{}: {error}. To use such a case all the same, pass --beyond-statement", files::label(path))]
    BeyondStatement { path: PathBuf, error: InputError },
    #[error("{}: no cases here. A case is a file NAME.in, with an optional NAME.out", files::label(.0))]
    NoCases(PathBuf),
    #[error("{}: this answer file has no input. Add the input, or remove the file", files::label(.0))]
    Orphan(PathBuf),
    #[error("{} and {} are the same case. Remove or rename one", files::label(.0), files::label(.1))]
    Twins(PathBuf, PathBuf),
    /// Something is wrong with a teacher's own problem, or is beyond bfsjudge.
    #[error("{}: {cause}", files::label(path))]
    Unusable { path: PathBuf, cause: String },
}

impl CaseError {
    pub fn unusable(path: &Path, cause: String) -> Self {
        Self::Unusable { path: path.to_owned(), cause }
    }

    /// With the files of `folder` called what the user would call them.
    pub fn shown_in(mut self, folder: &Folder) -> Self {
        let paths = match &mut self {
            Self::File(FileError { path, .. })
            | Self::Illegal { path, .. }
            | Self::BeyondStatement { path, .. }
            | Self::Unusable { path, .. }
            | Self::NoCases(path)
            | Self::Orphan(path) => vec![path],
            Self::Twins(one, other) => vec![one, other],
        };
        paths.into_iter().for_each(|path| *path = folder.shown(path));
        self
    }

    /// For commands that have no `--beyond-statement`.
    pub fn without_remedy(self) -> Self {
        match self {
            Self::BeyondStatement { path, error } => Self::Illegal { path, error },
            other => other,
        }
    }
}

/// An input with its answer.
#[derive(Clone, Debug, Default)]
pub struct Solved {
    /// For a built-in problem, re-rendered with LF and single spaces.
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// Where each part began in the original file.
    pub part_lines: Vec<usize>,
}

#[derive(Clone)]
pub struct Case {
    pub placement: Placement,
    /// A hash of all that a result depends on.
    pub digest: Key,
    /// Why the case cannot be judged: its expected file is wrong.
    pub fault: Option<String>,
    /// What its group or its own settings tell the checker.
    pub checker_arguments: Arc<[String]>,
    stored: Stored,
}

impl Case {
    pub fn new(placement: Placement, solved: Solved) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(cache::key(&solved.part_lines).as_bytes()).update(&solved.input);
        let stored = Stored::Here(solved);
        Self { placement, digest: hasher.finalize(), fault: None, checker_arguments: Arc::default(), stored }
    }

    /// A case that anyone could make for themselves.
    pub fn public(name: String, solved: Solved) -> Self {
        Self::new(Placement::of_name(name, Visibility::Public), solved)
    }

    /// The same case, moved out of memory if `spool` has had its share.
    pub fn kept_in(self, spool: &Spool) -> Result<Self, FileError> {
        Ok(Self { stored: spool.keep(self.stored).at(&std::env::temp_dir())?, ..self })
    }

    pub fn name(&self) -> &str {
        &self.placement.name
    }

    pub fn input(&self) -> Text<'_> {
        self.stored.input()
    }

    pub fn answer(&self) -> Text<'_> {
        self.stored.answer()
    }

    /// The start of the input, to show with a failure.
    pub fn input_exhibit(&self) -> std::io::Result<Exhibit> {
        const LINES_SHOWN: usize = 6;
        Ok(Exhibit::head("input", &self.input().fetch()?, LINES_SHOWN))
    }

    /// Brings both into memory.
    pub fn solved(&self) -> std::io::Result<std::borrow::Cow<'_, Solved>> {
        self.stored.fetch()
    }
}

/// All the cases of one problem, in the order that they are judged in.
#[derive(Default)]
pub struct CaseSet {
    pub all: Vec<Case>,
    /// Files that look meant as cases, but follow no convention.
    pub strays: Vec<PathBuf>,
    /// Where they really lie, which programs must not see.
    pub locations: Vec<PathBuf>,
    /// The folder that was searched, and the inputs that were found.
    pub searched: PathBuf,
    pub inputs: Vec<PathBuf>,
}

impl CaseSet {
    pub fn new(all: Vec<Case>, found: Found) -> Self {
        let inputs = found.cases.into_iter().map(|case| case.input).collect();
        Self { all, strays: found.strays, locations: found.locations, searched: found.folder.path, inputs }
    }

    /// Fails if `download` lies inside the folder of cases, and some student's files were taken for a case.
    pub fn require_apart_from(&self, download: &Path) -> Result<(), CaseError> {
        let (Ok(download), Ok(searched)) = (download.canonicalize(), self.searched.canonicalize()) else {
            return Ok(());
        };
        if download == searched || !download.starts_with(searched) {
            return Ok(());
        }
        let is_students = |input: &&PathBuf| input.canonicalize().is_ok_and(|input| input.starts_with(&download));
        let cause =
            "this would be a case, but it lies among the students' work. Keep the class outside the folder of cases";
        self.inputs.iter().find(is_students).map_or(Ok(()), |input| Err(CaseError::unusable(input, cause.into())))
    }

    /// A hash of the cases' names, and of all that their results depend on.
    pub fn digest(&self) -> String {
        let cases: Vec<_> = self.all.iter().map(|case| (case.name(), case.digest.as_bytes())).collect();
        cache::short(&cache::key(&cases))
    }
}
