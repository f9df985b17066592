//! Problems as data: what they are called, their limits and cases, and how an output is checked.

pub mod answers;
pub mod builtin;
mod catalogue;
pub mod generate;
pub mod reference;
mod slips;
mod tutor;

pub use catalogue::{Catalogue, UnknownProblem};
pub use tutor::{Facts, Mistake, Part, Prediction, Scale, Shape, Tutor};

use crate::basics::limits::{Bounds, LimitChanges, Limits};
use crate::cases::{CaseError, CaseSet, Solved};
use crate::results::Rejection;
use std::path::Path;

pub struct Problem {
    pub id: String,
    /// What students call it, as [`plain_name`] gives it.
    pub names: Vec<String>,
    /// Before any language's allowances.
    pub limits: Limits,
    /// Empty until they are loaded, which commands on a single input never do.
    pub cases: CaseSet,
    pub checker: Checker,
    pub tutor: Option<&'static dyn Tutor>,
}

pub enum Checker {
    Builtin(&'static dyn Tutor),
}

/// What the user changes about a problem.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    /// A folder or file of cases, in place of its own.
    pub cases: Option<&'a Path>,
    pub bounds: Bounds,
    pub limits: LimitChanges,
}

#[derive(Debug, thiserror::Error)]
#[error("this command needs a built-in problem, and `{0}` is not one")]
pub struct NotBuiltin(String);

/// A name in lower case and without punctuation, as it is compared.
pub fn plain_name(name: &str) -> String {
    name.to_lowercase().chars().filter(|symbol| symbol.is_alphanumeric()).collect()
}

impl Problem {
    fn builtin(tutor: &'static dyn Tutor) -> Self {
        let facts = tutor.facts();
        Self {
            id: facts.id.to_owned(),
            names: facts.nicknames.iter().map(|&name| name.to_owned()).collect(),
            limits: facts.limits,
            cases: CaseSet::default(),
            checker: Checker::Builtin(tutor),
            tutor: Some(tutor),
        }
    }

    /// The problem ready to judge on.
    pub fn loaded(self, changes: Changes) -> Result<Self, CaseError> {
        let Checker::Builtin(tutor) = self.checker;
        let cases = match changes.cases {
            Some(path) => reference::load_cases(tutor, path, changes.bounds)?,
            None => reference::bundled_cases(tutor)?,
        };
        Ok(Self { cases, limits: self.limits.changed(changes.limits), ..self })
    }

    pub fn require_tutor(&self) -> Result<&'static dyn Tutor, NotBuiltin> {
        self.tutor.ok_or_else(|| NotBuiltin(self.id.clone()))
    }

    pub fn check(&self, case: &Solved, output: &[u8]) -> Result<(), Rejection> {
        match self.checker {
            Checker::Builtin(tutor) => tutor.check(case, output),
        }
    }
}
