//! Checking outputs, which for a teacher's own problem may mean running its checker in the sandbox.

mod programs;
mod reply;
mod workspace;

pub use programs::CheckerPrograms;

use super::Judge;
use crate::cases::Case;
use crate::problem::Problem;
use crate::problem::own::CustomChecker;
use crate::results::Rejection;
use reply::Reply;
use workspace::Workspace;

/// A checker that passes its time limit on so many cases in a row is not waited for again.
const MOST_TIME_OUTS: usize = 3;

/// Checks one worker's outputs for one problem, and keeps the checker's helper from case to case.
pub struct Referee<'a> {
    judge: &'a Judge,
    problem: &'a Problem,
    workspace: Option<Workspace<'a>>,
    time_outs: usize,
}

impl<'a> Referee<'a> {
    pub fn new(judge: &'a Judge, problem: &'a Problem) -> Self {
        Self { judge, problem, workspace: None, time_outs: 0 }
    }

    pub fn check(&mut self, case: &Case, output: &[u8]) -> Result<(), Rejection> {
        self.problem.check(case, output, |checker| self.ask(checker, case, output))
    }

    fn ask(&mut self, checker: &CustomChecker, case: &Case, output: &[u8]) -> Result<(), Rejection> {
        if self.time_outs >= MOST_TIME_OUTS {
            let cause =
                format!("the checker was not run, since it passed its time limit on {MOST_TIME_OUTS} cases in a row");
            return Err(Rejection::judge_error(cause));
        }
        let reply = self.run(checker, case, output).map_err(Rejection::judge_error)?;
        self.time_outs = if reply.is_time_out { self.time_outs + 1 } else { 0 };
        reply.checked
    }

    /// After a fault the workspace is not put back, so that the next case gets a new one.
    fn run(&mut self, checker: &CustomChecker, case: &Case, output: &[u8]) -> Result<Reply, String> {
        let programs = self.judge.checkers.built(self.judge, checker)?;
        let fault = |error| format!("the checker could not be run: {error}");
        let mut workspace = match self.workspace.take().filter(|workspace| workspace.suits(case)) {
            Some(workspace) => workspace,
            None => Workspace::new(&self.judge.sandbox, checker, programs, case).map_err(fault)?,
        };
        let reply = workspace.ask(case, output).map_err(fault)?;
        self.workspace = Some(workspace);
        Ok(reply)
    }
}

/// Checks one output. A judge is only started if there is a checker to run.
pub fn check_one(
    problem: &Problem,
    case: &Case,
    output: &[u8],
    start_judge: impl FnOnce() -> Result<Judge, String>,
) -> Result<(), Rejection> {
    problem.check(case, output, |_| {
        let judge = start_judge().map_err(Rejection::judge_error)?;
        Referee::new(&judge, problem).check(case, output)
    })
}
