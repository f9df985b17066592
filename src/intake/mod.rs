//! From what was handed in to a plan.

mod candidates;
mod choose;
mod class;
mod layout;
mod mention;
mod owners;
mod plan;
mod platform;
mod unpack;

pub use class::Download;
pub use plan::{Entry, Plan, Row};

use crate::basics::files::FileError;
use crate::judge::Judge;
use crate::problem::Catalogue;
use std::path::Path;

pub enum HandedIn<'a> {
    Class(Download<'a>),
    Program { path: &'a Path, problem: &'a str },
    Outputs { folder: &'a Path, problem: &'a str },
}

/// `catalogue` holds the problems that can be graded.
pub fn plan(handed_in: &HandedIn, catalogue: &Catalogue, judge: &Judge) -> Result<Plan, FileError> {
    match handed_in {
        HandedIn::Class(download) => class::plan(download, catalogue, judge),
        HandedIn::Program { path, problem } => Plan::of_program(path, problem, judge.languages()),
        HandedIn::Outputs { folder, problem } => Ok(Plan::of_outputs(folder, problem)),
    }
}
