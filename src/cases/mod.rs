//! Cases: found in a folder or in the binary, solved once, and checked against their expected files.

mod discover;
pub mod naming;
mod spool;

pub use discover::{CaseFiles, Found, discover, walk};

use crate::basics::cache::{self, Key};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::limits::{Bounds, MAX_FILE_BYTES};
use crate::basics::parallel;
use crate::basics::text::{self, InputError};
use crate::problem::{Problem, Solved};
use spool::{Spool, Stored};
use std::io::BufReader;
use std::path::{Path, PathBuf};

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
}

impl CaseError {
    /// For commands that have no `--beyond-statement`.
    pub fn without_remedy(self) -> Self {
        match self {
            Self::BeyondStatement { path, error } => Self::Illegal { path, error },
            other => other,
        }
    }
}

pub struct Case {
    pub name: String,
    /// A hash of all that a result depends on.
    pub digest: Key,
    /// Why the case cannot be judged: its expected file is wrong.
    pub fault: Option<String>,
    stored: Stored,
}

impl Case {
    pub fn new(name: String, solved: Solved) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(cache::key(&solved.part_lines).as_bytes()).update(&solved.input);
        Self { name, digest: hasher.finalize(), fault: None, stored: Stored::Here(solved) }
    }

    pub fn solved(&self) -> std::io::Result<std::borrow::Cow<'_, Solved>> {
        self.stored.fetch()
    }
}

/// All the cases of one problem, in natural order of their names.
pub struct CaseSet {
    pub problem: &'static dyn Problem,
    pub cases: Vec<Case>,
    /// Files that look meant as cases, but follow no convention.
    pub strays: Vec<PathBuf>,
    /// Where they really lie, which programs must not see.
    pub locations: Vec<PathBuf>,
}

impl CaseSet {
    /// The cases of a folder or of one file, or else the bundled ones.
    pub fn load(problem: &'static dyn Problem, path: Option<&Path>, bounds: Bounds) -> Result<Self, CaseError> {
        let Some(path) = path else {
            return Self::bundled(problem);
        };
        let found = discover(path, problem)?;
        let spool = Spool::default();
        let cases = parallel::map(&found.cases, |files| {
            let solved = read_input(problem, &files.input, bounds)?;
            let fault = stale_answers(problem, &solved, files)?.first().map(|(path, cause)| {
                format!(
                    "{}: the expected output is wrong ({cause}). `bfsjudge answers --force` rewrites it",
                    files::label(path)
                )
            });
            let case = Case::new(files.name.clone(), solved);
            let stored = spool.keep(case.stored).at(&std::env::temp_dir())?;
            Ok(Case { fault, stored, ..case })
        });
        let cases = cases.into_iter().collect::<Result<_, CaseError>>()?;
        Ok(Self { problem, cases, strays: found.strays, locations: found.locations })
    }

    fn bundled(problem: &'static dyn Problem) -> Result<Self, CaseError> {
        let inputs = problem.facts().cases.dirs().flat_map(include_dir::Dir::files);
        let inputs: Vec<_> = inputs.filter(|file| files::extension(file.path()) == "in").collect();
        let cases = parallel::map(&inputs, |file| {
            let solved = (problem.solve(file.contents(), Bounds::Statement))
                .map_err(|error| CaseError::Illegal { path: file.path().to_owned(), error })?;
            Ok(Case::new(file.path().with_extension("").to_string_lossy().into_owned(), solved))
        });
        let mut cases = cases.into_iter().collect::<Result<Vec<_>, CaseError>>()?;
        cases.sort_by(|left, right| text::natural_order(&left.name, &right.name));
        Ok(Self { problem, cases, strays: Vec::new(), locations: Vec::new() })
    }

    /// A hash of the cases' names and inputs.
    pub fn digest(&self) -> String {
        let cases: Vec<_> = self.cases.iter().map(|case| (&case.name, case.digest.as_bytes())).collect();
        cache::short(&cache::key(&cases))
    }
}

/// Reads and solves one input file.
pub fn read_input(problem: &dyn Problem, path: &Path, bounds: Bounds) -> Result<Solved, CaseError> {
    let file = text::decoded(files::open(path, MAX_FILE_BYTES)?);
    problem.solve(BufReader::new(file), bounds).map_err(|error| {
        let is_only_large =
            bounds == Bounds::Statement && path.is_file() && read_input(problem, path, Bounds::Solver).is_ok();
        match is_only_large {
            true => CaseError::BeyondStatement { path: path.to_owned(), error },
            false => CaseError::Illegal { path: path.to_owned(), error },
        }
    })
}

/// Those of a case's expected files that the checker rejects, and why.
pub fn stale_answers<'a>(
    problem: &dyn Problem,
    solved: &Solved,
    case: &'a CaseFiles,
) -> Result<Vec<(&'a Path, String)>, FileError> {
    let mut stale = Vec::new();
    for path in &case.answers {
        if let Err(rejection) = problem.check_expected(solved, &files::read_text(path)?) {
            stale.push((path.as_path(), rejection.message));
        }
    }
    Ok(stale)
}
