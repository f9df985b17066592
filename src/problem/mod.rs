//! Problems as data: what they are called, their limits and cases, and how an output is checked.

pub mod answers;
pub mod builtin;
mod catalogue;
mod compare;
pub mod generate;
pub mod own;
pub mod reference;
mod single;
mod slips;
mod tutor;

pub use catalogue::{Catalogue, UnknownProblem};
pub use single::{CheckFiles, SingleError};
pub use tutor::{Facts, Mistake, Part, Prediction, Scale, Shape, Tutor};

use crate::basics::cache::{self, Key};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::limits::{Bounds, LimitChanges, Limits, usual_output_limit};
use crate::basics::text::visible;
use crate::cases::{Case, CaseError, CaseSet, Folder};
use crate::results::Rejection;
use compare::Comparison;
use own::{CustomChecker, Own};
use relative_path::RelativePathBuf;
use std::path::{Path, PathBuf};

pub struct Problem {
    pub id: String,
    pub title: String,
    /// What students call it, as [`plain_name`] gives it.
    pub names: Vec<String>,
    /// Before any language's allowances.
    pub limits: Limits,
    /// Empty until they are loaded, which commands on a single input never do.
    pub cases: CaseSet,
    pub checker: Checker,
    /// Only a built-in problem has one.
    pub tutor: Option<&'static dyn Tutor>,
    /// Only a teacher's own problem has one.
    pub own: Option<Own>,
    /// What the user should be told about it, once it is loaded.
    pub notices: Vec<String>,
}

pub enum Checker {
    Builtin(&'static dyn Tutor),
    Tokens(Comparison),
    Program(CustomChecker),
}

/// What the user changes about a problem.
#[derive(Clone, Copy, Default)]
pub struct Changes<'a> {
    /// A folder, zip or file of cases, in place of its own.
    pub cases: Option<&'a Path>,
    pub bounds: Bounds,
    pub limits: LimitChanges,
}

/// One of the files that students are given.
pub struct StatementFile {
    pub name: RelativePathBuf,
    pub content: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum ProblemError {
    #[error(transparent)]
    Unknown(#[from] UnknownProblem),
    #[error(transparent)]
    Own(#[from] CaseError),
}

#[derive(Debug, thiserror::Error)]
#[error("this command needs a built-in problem, and `{}` is not one", visible(.0))]
pub struct NotBuiltin(pub String);

/// A name in lower case and without punctuation, as it is compared.
pub fn plain_name(name: &str) -> String {
    name.to_lowercase().chars().filter(|symbol| symbol.is_alphanumeric()).collect()
}

pub fn plain_statement(facts: &Facts) -> String {
    format!("{}\n\n{}", facts.title, facts.statement.replace('`', ""))
}

/// A path as it must be typed, so that it is not taken for a built-in problem's name.
fn as_typed(path: &Path) -> PathBuf {
    let is_taken = Catalogue::builtin().named_as_typed(&path.to_string_lossy()).is_some();
    if is_taken { Path::new(".").join(path) } else { path.to_owned() }
}

/// The name of a folder, or of a zip without its extension.
fn id_of(path: &Path) -> Result<String, FileError> {
    let path = if path.file_name().is_some() { path.to_owned() } else { path.canonicalize().at(path)? };
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    Ok(files::label(name.map_or(&*path, Path::new)))
}

impl Problem {
    /// The problem that a user typed: a built-in name, which wins, or the path of a folder or zip.
    pub fn find(typed: &str) -> Result<Self, ProblemError> {
        let (builtin, path) = (Catalogue::builtin(), Path::new(typed));
        if let Some(tutor) = builtin.named_as_typed(typed).and_then(|problem| problem.tutor) {
            return Ok(Self::builtin(tutor));
        }
        if !(Folder::is_at(path) && path.exists()) {
            return Err(builtin.unknown(typed).into());
        }
        Ok(Self::open(path, &id_of(path).map_err(CaseError::from)?)?)
    }

    /// The teacher's own problem in this folder or zip.
    pub fn open(path: &Path, id: &str) -> Result<Self, CaseError> {
        own::open(path, id)
    }

    fn builtin(tutor: &'static dyn Tutor) -> Self {
        let facts = tutor.facts();
        Self {
            id: facts.id.to_owned(),
            title: facts.title.to_owned(),
            names: facts.nicknames.iter().map(|&name| name.to_owned()).collect(),
            limits: facts.limits,
            cases: CaseSet::default(),
            checker: Checker::Builtin(tutor),
            tutor: Some(tutor),
            own: None,
            notices: Vec::new(),
        }
    }

    /// The problem ready to judge on. The `locations` of its cases cover every file of it.
    pub fn loaded(self, changes: Changes) -> Result<Self, CaseError> {
        let cases = match (&self.own, self.tutor, changes.cases) {
            (Some(own), _, elsewhere) => own.load_cases(&self, elsewhere)?,
            (None, Some(tutor), Some(path)) => reference::load_cases(tutor, path, changes.bounds)?,
            (None, Some(tutor), None) => reference::bundled_cases(tutor)?,
            (None, None, _) => CaseSet::default(),
        };
        let notices = self.own.iter().flat_map(|own| own.notices(&self, changes.limits)).collect();
        Ok(Self { cases, notices, limits: self.limits.changed(changes.limits), ..self })
    }

    pub fn require_tutor(&self) -> Result<&'static dyn Tutor, NotBuiltin> {
        self.tutor.ok_or_else(|| NotBuiltin(self.id.clone()))
    }

    /// The statement's files. A teacher's own problem may have none.
    pub fn statement(&self) -> Result<Vec<StatementFile>, FileError> {
        if let Some(own) = &self.own {
            return own.statement();
        }
        let text = self.tutor.map(|tutor| plain_statement(tutor.facts()));
        Ok(Vec::from_iter(text.map(|text| StatementFile { name: "statement.txt".into(), content: text.into() })))
    }

    /// Only a judge can run a checker, so `run_checker` is asked to.
    pub fn check(
        &self,
        case: &Case,
        output: &[u8],
        run_checker: impl FnOnce(&CustomChecker) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let unreadable = |error| Rejection::judge_error(format!("the case cannot be read back: {error}"));
        let checked = match &self.checker {
            Checker::Builtin(tutor) => return tutor.check(&*case.solved().map_err(unreadable)?, output),
            Checker::Tokens(_) if case.answer().equals(output).map_err(unreadable)? => Ok(()),
            Checker::Tokens(comparison) => {
                let comparison = comparison.with_flags(&case.checker_arguments).map_err(Rejection::judge_error)?;
                comparison.check(&case.answer().fetch().map_err(unreadable)?, output)
            }
            Checker::Program(checker) => run_checker(checker),
        };
        let Err(mut rejection) = checked else { return Ok(()) };
        rejection.exhibits.insert(0, case.input_exhibit().map_err(unreadable)?.into());
        Err(rejection)
    }

    /// How much a program may print on a case.
    pub fn output_limit(&self, case: &Case) -> u64 {
        let stated = self.own.as_ref().and_then(Own::output_limit);
        stated.unwrap_or(usual_output_limit(case.answer().length()))
    }

    pub fn checker_program(&self) -> Option<&CustomChecker> {
        match &self.checker {
            Checker::Program(checker) => Some(checker),
            Checker::Builtin(_) | Checker::Tokens(_) => None,
        }
    }

    pub fn has_checker_program(&self) -> bool {
        self.checker_program().is_some()
    }
}

impl Checker {
    /// A hash of all that its verdicts depend on.
    pub fn digest(&self) -> Key {
        match self {
            Self::Builtin(tutor) => cache::key(&tutor.facts().id),
            Self::Tokens(comparison) => cache::key(comparison),
            Self::Program(program) => program.digest,
        }
    }
}
