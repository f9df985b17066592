//! One case from an input that the user gives, for judging one output.

use super::{NotBuiltin, Problem, reference};
use crate::basics::limits::Bounds;
use crate::basics::text::{self, InputError};
use crate::cases::{Case, CaseError};
use std::io::BufReader;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum SingleError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Case(#[from] CaseError),
    #[error(transparent)]
    NotBuiltin(#[from] NotBuiltin),
    #[error("{0}. The second file is a legal input: are the two swapped? INPUT comes before OUTPUT")]
    Swapped(CaseError),
}

/// The files of one check. One of them may be `-`.
#[derive(Clone, Copy)]
pub struct CheckFiles<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

impl Problem {
    /// A jury's answer that a built-in problem finds wrong becomes the case's fault.
    pub fn case_of_files(&self, files: CheckFiles) -> Result<Case, SingleError> {
        if let Some(own) = &self.own {
            return Ok(own.case_of_files(self, files.input, files.answer)?);
        }
        let tutor = self.require_tutor()?;
        let is_legal = |path: &Path| path.is_file() && reference::read_input(tutor, path, Bounds::Solver).is_ok();
        let solved = reference::read_input(tutor, files.input, Bounds::Solver).map_err(|error| match error {
            CaseError::Illegal { .. } if is_legal(files.output) => SingleError::Swapped(error),
            _ => error.into(),
        })?;
        let fault = files.answer.and_then(|answer| reference::check_jury(tutor, &solved, answer).err());
        let mut case = Case::public(String::new(), solved);
        case.fault = fault;
        Ok(case)
    }

    /// For a teacher's own problem, the input must be that of one of its cases.
    pub fn case_of_text(&self, input: &[u8]) -> Result<Case, SingleError> {
        if let Some(own) = &self.own {
            return Ok(own.case_of_text(self, input)?);
        }
        let solved = self.require_tutor()?.solve(BufReader::new(text::decoded(input)), Bounds::Solver)?;
        Ok(Case::public(String::new(), solved))
    }
}
