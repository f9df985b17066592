//! From what was handed in to a plan, by two rules: a guess never gives a zero, and every file is accounted for.
//!
//! `unpack` lists the files, `layout` finds the names in their paths, `students` makes a class of those, and
//! `programs` finds each student's program for each problem. `class` takes these steps in turn.

mod class;
mod layout;
mod names;
mod plan;
mod problems;
mod programs;
mod rows;
mod settling;
mod students;
mod unpack;

pub use class::Download;
pub use plan::{Entry, LeftOut, Plan, Row};

use crate::basics::files::FileError;
use crate::basics::interrupt::Interrupted;
use crate::course::{Assignment, AssignmentError};
use crate::judge::{Judge, Observer};
use crate::problem::Catalogue;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum IntakeError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

pub enum HandedIn<'a> {
    Class(Download<'a>),
    Program { path: &'a Path, problem: &'a str },
    Outputs { folder: &'a Path, problem: &'a str },
}

#[derive(Clone, Copy)]
pub struct Intake<'a> {
    /// The problems that can be graded, with their cases.
    pub catalogue: &'a Catalogue,
    pub assignment: &'a Assignment,
    pub judge: &'a Judge,
    /// Follows the runs that find a program's problem.
    pub observer: Observer<'a>,
}

impl Intake<'_> {
    pub fn plan(&self, handed_in: &HandedIn) -> Result<Plan, IntakeError> {
        match handed_in {
            HandedIn::Class(download) => class::plan(download, self),
            HandedIn::Program { path, problem } => Ok(Plan::of_program(path, problem, self.judge.languages())?),
            HandedIn::Outputs { folder, problem } => Ok(Plan::of_outputs(folder, problem)),
        }
    }
}
