//! Making the answers that a teacher's own problem lacks, with its own solution.

use super::pace::Pace;
use super::{Judge, Referee, run};
use crate::basics::limits::MAX_FILE_BYTES;
use crate::basics::{files, parallel};
use crate::build::{Program, Solution};
use crate::cases::{self, Case, CaseError, CaseFiles, Found};
use crate::problem::Problem;
use crate::problem::answers::Answered;
use crate::problem::own::{Own, program};
use crate::results::{Placement, Visibility};
use std::path::PathBuf;

pub struct OwnAnswers<'a> {
    pub judge: &'a Judge,
    pub problem: &'a Problem,
    pub own: &'a Own,
    pub found: &'a Found,
    /// Also replaces an answer that the solution's output is not accepted against.
    pub force: bool,
}

/// The solution, ready to run.
struct Solver<'a> {
    path: PathBuf,
    program: Program,
    pace: Pace,
    usual_extension: Option<&'a str>,
}

impl<'a> OwnAnswers<'a> {
    /// What was done for each case, in order. A run that fails does not hold up the others.
    pub fn write(&self, advance: &(dyn Fn(usize) + Sync)) -> Result<Vec<Result<Answered, CaseError>>, CaseError> {
        let is_open = |case: &CaseFiles| self.force || case.answers.is_empty();
        let solver = self.found.cases.iter().any(is_open).then(|| self.solver()).transpose()?;
        Ok(parallel::map_on(self.judge.jobs, 1, &self.found.cases, |case| {
            advance(1);
            match solver.as_ref().filter(|_| is_open(case)) {
                Some(solver) => self.answer(solver, case),
                None => Ok(Answered::Untried(case.answers[0].clone())),
            }
        }))
    }

    /// The first solution whose language is installed.
    fn solver(&self) -> Result<Solver<'a>, CaseError> {
        let Judge { builder, languages, .. } = self.judge;
        let solutions = self.own.solutions(languages)?;
        let can_run = |path: &&PathBuf| match program::open(path, languages) {
            Ok(Solution::Source(source)) => builder.tools(&source.language).is_ok(),
            _ => true,
        };
        let path = solutions.iter().find(can_run).or(solutions.first()).cloned().ok_or_else(|| {
            let cause = "there is no solution to make answers with. Add one, as `solution.cpp` or in another language, or under submissions/accepted/";
            CaseError::unusable(self.own.named(), cause.into())
        })?;
        let program = program::build(&path, &self.own.folder, builder, languages, self.problem.limits)?;
        Ok(Solver { path, program, pace: Pace::default(), usual_extension: self.found.usual_extension() })
    }

    fn answer(&self, solver: &Solver, files: &CaseFiles) -> Result<Answered, CaseError> {
        let input = cases::read_plain(&files.input)?;
        let failed = |cause: String| {
            let solution = files::label(&self.own.folder.shown(&solver.path));
            CaseError::unusable(&files.input, format!("no answer was written, since {solution} failed: {cause}"))
        };
        let most = self.own.output_limit().unwrap_or(MAX_FILE_BYTES);
        let output = run::output_of(self.judge, &solver.program, &solver.pace, &input, most).map_err(failed)?;
        let check_against = |answer: Vec<u8>| {
            let placement = Placement::of_name(files.name.clone(), Visibility::Secret);
            let case = Case::of_texts(placement, input.clone(), answer);
            let case = self.own.with_arguments(self.problem, case, &files.input)?;
            Ok::<_, CaseError>(Referee::new(self.judge, self.problem).check(&case, &output))
        };
        if let Some(old) = files.answers.first()
            && check_against(cases::read_plain(old)?)?.is_ok()
        {
            return Ok(Answered::Kept(old.clone()));
        }
        if self.problem.has_checker_program() {
            check_against(output.clone())?.map_err(|rejection| failed(rejection.message))?;
        }
        self.save(files, &output, solver.usual_extension)
    }

    fn save(&self, case: &CaseFiles, answer: &[u8], usual_extension: Option<&str>) -> Result<Answered, CaseError> {
        if let Some(old) = case.answers.first().cloned() {
            files::write(&old, |out| out.write_all(answer))?;
            return Ok(Answered::Replaced(old));
        }
        let path = self.found.answer_path(case, usual_extension)?;
        files::create(&path, answer)?;
        Ok(Answered::Wrote(path))
    }
}
