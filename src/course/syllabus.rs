//! Which problems a class is graded on. The teacher decides that, and not what was handed in.

use super::assignment::ProblemRules;
use super::{Assignment, AssignmentError};
use crate::basics::limits::LimitChanges;
use crate::cases::CaseError;
use crate::problem::{Catalogue, Changes, Problem, ProblemError, plain_name};

#[derive(Debug, thiserror::Error)]
pub enum SyllabusError {
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Cases(#[from] CaseError),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error("`{0}` is not one of the assignment's problems")]
    NotAssigned(String),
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
    /// The problem that is named, or else the assignment's, or else those that there are cases for.
    /// `changes` come from the command line, and win over the assignment.
    pub fn choose(named: Option<&str>, assignment: &Assignment, changes: Changes) -> Result<Self, SyllabusError> {
        let mut assigned: Vec<_> = assignment.problems.iter().collect();
        let is_set = named.is_some() || changes.cases.is_some() || !assigned.is_empty();
        let problems = match named {
            None if assigned.is_empty() => with_cases(changes)?,
            Some(name) if assigned.is_empty() => vec![Problem::find(name)?.loaded(changes)?],
            _ => {
                if let Some(name) = named {
                    let id = Problem::find(name).ok().map(|problem| problem.id);
                    assigned
                        .retain(|rules| plain_name(&rules.key) == plain_name(name) || Some(&rules.key) == id.as_ref());
                    assigned.first().ok_or_else(|| SyllabusError::NotAssigned(name.to_owned()))?;
                }
                assigned.into_iter().map(|rules| load(rules, assignment, changes)).collect::<Result<_, _>>()?
            }
        };
        Ok(Self { catalogue: Catalogue { problems }, is_set })
    }
}

fn load(rules: &ProblemRules, assignment: &Assignment, changes: Changes) -> Result<Problem, SyllabusError> {
    let mut problem = match &rules.path {
        Some(path) => Problem::open(&assignment.existing(path, rules.line)?, &rules.key)?,
        None => Problem::find(&rules.key)?,
    };
    problem.names.extend(rules.names.iter().map(|name| plain_name(name)));
    let own_cases = rules.cases.as_ref().map(|cases| assignment.existing(cases, rules.line)).transpose()?;
    let limits = LimitChanges {
        time: changes.limits.time.or(rules.limits().time),
        memory: changes.limits.memory.or(rules.limits().memory),
    };
    Ok(problem.loaded(Changes { cases: changes.cases.or(own_cases.as_deref()), limits, ..changes })?)
}

fn with_cases(changes: Changes) -> Result<Vec<Problem>, SyllabusError> {
    let builtin = Catalogue::builtin();
    let (mut problems, mut misfits) = (Vec::new(), Vec::new());
    for problem in Catalogue::builtin().problems {
        let id = problem.id.clone();
        let is_in_its_folder = |path: &std::path::Path| {
            let inside = changes.cases.and_then(|cases| path.strip_prefix(cases).ok()).unwrap_or(path);
            let named = |folder: &std::ffi::OsStr| builtin.named_in_words(folder.to_str()?);
            inside.iter().filter_map(named).any(|named| named.id == id)
        };
        match problem.loaded(changes) {
            Ok(problem) => problems.push(problem),
            // Cases outside a problem's own folder belong to the problem that they are legal for.
            Err(error) => match &error {
                CaseError::NoCases(path)
                | CaseError::Illegal { path, .. }
                | CaseError::BeyondStatement { path, .. }
                    if !is_in_its_folder(path) =>
                {
                    misfits.push(format!("{id}, {error}"))
                }
                _ => return Err(error.into()),
            },
        }
    }
    if problems.is_empty() { Err(SyllabusError::NoFit(misfits.join(". For "))) } else { Ok(problems) }
}
