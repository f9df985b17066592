//! Writing the expected outputs that a folder lacks.

use super::{Tutor, reference};
use crate::basics::files;
use crate::basics::limits::Bounds;
use crate::cases::{CaseError, CaseFiles, Found};
use std::path::PathBuf;

pub enum Answered {
    Wrote(PathBuf),
    /// It is right, and was left as it is.
    Kept(PathBuf),
    /// It was there, and nothing was run to see whether it is right.
    Untried(PathBuf),
    Replaced(PathBuf),
    /// It is wrong for this reason, and was left because there was no `force`.
    Stale(PathBuf, String),
}

pub struct Answers<'a> {
    pub tutor: &'a dyn Tutor,
    pub found: &'a Found,
    pub bounds: Bounds,
    pub force: bool,
}

impl Answers<'_> {
    /// What was done for each case, in order. A bad input does not hold up the others.
    pub fn write(&self, advance: &(dyn Fn(usize) + Sync)) -> Vec<Result<Answered, CaseError>> {
        let usual = self.found.usual_extension();
        crate::basics::parallel::map(&self.found.cases, |case| {
            advance(1);
            self.answer(case, usual)
        })
    }

    fn answer(&self, case: &CaseFiles, usual_extension: Option<&str>) -> Result<Answered, CaseError> {
        let solved = reference::read_input(self.tutor, &case.input, self.bounds)?;
        let Some(first) = case.answers.first() else {
            let path = self.found.answer_path(case, usual_extension)?;
            files::create(&path, &solved.answer)?;
            return Ok(Answered::Wrote(path));
        };
        let mut done = Answered::Kept(first.clone());
        for (path, cause) in reference::stale_answers(self.tutor, &solved, case)? {
            if !self.force {
                return Ok(Answered::Stale(path.to_owned(), cause));
            }
            files::write(path, |out| out.write_all(&solved.answer))?;
            done = Answered::Replaced(path.to_owned());
        }
        Ok(done)
    }
}
