//! One case of a teacher's own problem, for judging one output.

use super::Own;
use crate::basics::files::{self, AtPath};
use crate::cases::{self, Case, CaseError, CaseFiles, Spool};
use crate::problem::Problem;
use crate::results::{Placement, Visibility};
use std::path::Path;

fn unnamed() -> Placement {
    Placement::of_name(String::new(), Visibility::Public)
}

impl Own {
    /// Without `answer`, that is the file beside the input, or else the answer of the case with the same input.
    pub fn case_of_files(&self, problem: &Problem, input: &Path, answer: Option<&Path>) -> Result<Case, CaseError> {
        if files::is_standard_stream(input) && answer.is_none() {
            return self.case_of_text(problem, &cases::read_plain(input)?);
        }
        let beside = self.find_cases(problem, Some(input))?.cases.into_iter().flat_map(|case| case.answers).next();
        match answer.or(beside.as_deref()) {
            Some(answer) => self.case_at(problem, input, answer),
            None => self.case_with_input(problem, &cases::read_plain(input)?)?.ok_or_else(|| {
                let cause = "no case of the problem has this input, so its answer is not known. Name it after OUTPUT";
                CaseError::unusable(input, cause.into())
            }),
        }
    }

    pub fn case_of_text(&self, problem: &Problem, input: &[u8]) -> Result<Case, CaseError> {
        let case = self.case_with_input(problem, &cases::plain_text(input).at(&self.folder.path)?)?;
        let cause = "no case here has this input and an answer, so the answer is not known";
        case.ok_or_else(|| CaseError::unusable(self.named(), cause.into()))
    }

    /// The first case that has this input, whatever is at its end.
    fn case_with_input(&self, problem: &Problem, input: &[u8]) -> Result<Option<Case>, CaseError> {
        for CaseFiles { input: path, answers, .. } in self.find_cases(problem, None)?.cases {
            if let Some(answer) = answers.first()
                && cases::read_plain(&path)?.trim_ascii_end() == input.trim_ascii_end()
            {
                return self.case_at(problem, &path, answer).map(Some);
            }
        }
        Ok(None)
    }

    fn case_at(&self, problem: &Problem, input: &Path, answer: &Path) -> Result<Case, CaseError> {
        let case = Case::of_files(unnamed(), input, answer, &Spool::default())?;
        self.with_arguments(problem, case, input)
    }

    /// Gives a case the checker's arguments that hold for the input at `path`.
    pub fn with_arguments(&self, problem: &Problem, case: Case, path: &Path) -> Result<Case, CaseError> {
        let mut groups = self.groups(&problem.checker, path, path.parent().unwrap_or(path))?;
        let arguments = groups.of_case(path).map_err(|error| error.shown_in(&self.folder))?;
        Ok(case.checked_by(&problem.checker.digest(), arguments))
    }
}
