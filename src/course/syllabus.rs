//! Which problems a class is graded on. The teacher decides that, and not what was handed in.

use crate::cases::{CaseError, Folder};
use crate::problem::{Catalogue, Changes, Problem, ProblemError};

#[derive(Debug, thiserror::Error)]
pub enum SyllabusError {
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Cases(#[from] CaseError),
    #[error(
        "the cases fit no problem. For {0}. Give --cases a subfolder for each problem, named by its id, or pass --problem"
    )]
    NoFit(String),
}

pub struct Syllabus {
    /// With their cases.
    pub catalogue: Catalogue,
    /// False if nothing was said, and these are merely all the built-in problems.
    pub is_set: bool,
}

impl Syllabus {
    /// The problem that is named, or else those that there are cases for.
    pub fn choose(named: Option<&str>, changes: Changes) -> Result<Self, SyllabusError> {
        let problems = match named {
            Some(name) => vec![Problem::find(name)?.loaded(changes)?],
            None => with_cases(changes)?,
        };
        Ok(Self { catalogue: Catalogue { problems }, is_set: named.is_some() })
    }
}

fn with_cases(changes: Changes) -> Result<Vec<Problem>, SyllabusError> {
    let builtin = Catalogue::builtin();
    let folder =
        changes.cases.filter(|path| Folder::is_at(path)).map(Folder::open).transpose().map_err(CaseError::from)?;
    let subfolders = folder.iter().flat_map(Folder::subfolders);
    let named: Vec<_> = subfolders.filter_map(|name| Some(builtin.named_in_words(&name)?.id.clone())).collect();
    let (mut problems, mut misfits) = (Vec::new(), Vec::new());
    for problem in builtin.problems {
        let id = problem.id.clone();
        match problem.loaded(changes) {
            Ok(problem) => problems.push(problem),
            Err(CaseError::NoCases(_)) if !named.is_empty() && !named.contains(&id) => {}
            // Cases outside a problem's folder belong to the problem that they are legal for.
            Err(error @ (CaseError::Illegal { .. } | CaseError::BeyondStatement { .. })) if !named.contains(&id) => {
                misfits.push(format!("{id}, {error}"));
            }
            Err(error) => return Err(error.into()),
        }
    }
    if problems.is_empty() || !(named.is_empty() || misfits.is_empty()) {
        return Err(SyllabusError::NoFit(misfits.join(". For ")));
    }
    Ok(problems)
}
