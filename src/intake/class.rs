//! A download as rows to judge: one for each student and problem.

use super::choose::{Portfolio, is_foreign_work};
use super::owners::Listed;
use super::plan::{Entry, Plan};
use super::platform;
use super::unpack::Unpacker;
use crate::basics::files::{self, AtPath, FileError, without_txt};
use crate::basics::parallel;
use crate::judge::Judge;
use crate::problem::{Catalogue, Tutor, builtin};
use crate::results::Verdict;
use std::io;
use std::path::{Path, PathBuf};

/// A folder or zip with a class's work, and how to read it.
pub struct Download<'a> {
    pub path: &'a Path,
    /// The one student whose files it all is.
    pub student: Option<&'a str>,
    /// The teacher's own files and folders, which may lie inside it.
    pub skipped: &'a [PathBuf],
    /// The teacher named the problems, so each gets its rows even if nobody handed it in.
    pub are_problems_set: bool,
    /// Part K of N.
    pub shard: Option<(usize, usize)>,
}

pub fn plan(reading: &Download, catalogue: &Catalogue, judge: &Judge) -> Result<Plan, FileError> {
    let Download { path: download, student, skipped, are_problems_set, shard } = *reading;
    let (languages, interrupt) = (judge.languages(), judge.interrupt());
    let given = match &catalogue.problems[..] {
        [only] if are_problems_set => only.tutor,
        _ => None,
    };
    let is_source = |name: &str| languages.of_file(without_txt(name).as_ref()).is_some();
    let is_needed = |name: &str| {
        let is_receipt = || platform::blackboard(name).is_some_and(|label| label.file.is_empty());
        let is_header = || languages.0.iter().any(|language| language.is_header(without_txt(name).as_ref()));
        is_source(name) || is_header() || is_receipt()
    };
    let scratch = files::private_folder()?;
    let entries = Unpacker { scratch: scratch.path(), is_needed: &is_needed, skipped, interrupt }.list(download)?;
    let whole_path = std::path::absolute(download).at(download)?;
    let name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let is_work = |name: &str| is_source(name) || is_foreign_work(name);
    let listed = Listed { name: &name, entries: &entries, given, is_work: &is_work };
    let roster = student.map_or_else(|| listed.roster(), |student| listed.roster_of_one(student));
    let students: Vec<_> = roster.students.iter().collect();
    let portfolios = parallel::map(&students, |(_, items)| Portfolio::new(items, languages));

    let is_graded = |&problem: &&'static dyn Tutor| match given {
        Some(given) => given == problem,
        None => are_problems_set || portfolios.iter().flat_map(Portfolio::problems).any(|own| own == problem),
    };
    let problems: Vec<_> = builtin::ALL.into_iter().filter(is_graded).collect();
    let columns: Vec<_> = if problems.is_empty() { vec![None] } else { problems.iter().copied().map(Some).collect() };
    let mut rows = Vec::new();
    for ((student, _), portfolio) in students.iter().zip(&portfolios) {
        rows.extend(columns.iter().map(|&problem| portfolio.row(student, problem)));
    }
    if student.is_none() && rows.iter().all(|row| matches!(row.entry, Entry::Refused(Verdict::Missing, _))) {
        let cause = format!(
            "no submissions here. Give a folder or zip with a folder or a source file ({}) for each student",
            languages.extensions()
        );
        return Err(io::Error::other(cause)).at(download);
    }
    let mut plan = Plan { rows, skipped: roster.skipped, shard: None };
    if let Some((number, of)) = shard {
        plan.keep_shard(number, of);
    }
    Ok(plan)
}
