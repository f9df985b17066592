//! A download as rows to judge: one for each student and problem.

use super::choose::{Handed, Portfolio, is_foreign_work};
use super::layout::without_txt;
use super::owners::Download;
use super::platform::{self, Student};
use super::unpack::Unpacker;
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::interrupt::Interrupt;
use crate::basics::{cache, parallel};
use crate::build::language::Languages;
use crate::problem::{Problem, builtin};
use crate::results::outcome::Shard;
use std::io;
use std::path::{Path, PathBuf};

pub struct Row {
    pub student: Student,
    /// `None` if no program's problem can be told.
    pub problem: Option<&'static dyn Problem>,
    pub handed: Handed,
}

pub struct Class {
    /// Those that someone handed in.
    pub problems: Vec<&'static dyn Problem>,
    /// Each student's rows are together.
    pub rows: Vec<Row>,
    /// Loose files that are nobody's submission.
    pub skipped: Vec<String>,
    pub shard: Option<Shard>,
}

/// How to read a download.
pub struct Reading<'a> {
    /// The one problem to grade.
    pub problem: Option<&'static dyn Problem>,
    /// The one student whose files it all is.
    pub student: Option<&'a str>,
    pub languages: &'a Languages,
    /// The teacher's own files and folders, which may lie inside it.
    pub skipped: &'a [PathBuf],
    pub interrupt: &'a Interrupt,
}

impl Class {
    pub fn read(download: &Path, reading: &Reading) -> Result<Self, FileError> {
        let Reading { problem: given, student, languages, skipped, interrupt } = *reading;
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
        let listed = Download { name: &name, entries: &entries, given, is_work: &is_work };
        let roster = student.map_or_else(|| listed.roster(), |student| listed.roster_of_one(student));
        let students: Vec<_> = roster.students.iter().collect();
        let portfolios = parallel::map(&students, |(_, items)| Portfolio::new(items, languages));

        let is_graded = |&problem: &&'static dyn Problem| match given {
            Some(given) => given == problem,
            None => portfolios.iter().flat_map(Portfolio::problems).any(|own| own == problem),
        };
        let problems: Vec<_> = builtin::ALL.into_iter().filter(is_graded).collect();
        let columns: Vec<_> =
            if problems.is_empty() { vec![None] } else { problems.iter().copied().map(Some).collect() };
        let mut rows = Vec::new();
        for ((student, _), portfolio) in students.iter().zip(&portfolios) {
            rows.extend(columns.iter().map(|&problem| Row {
                student: (*student).clone(),
                problem,
                handed: portfolio.handed_in(problem),
            }));
        }
        if student.is_none() && rows.iter().all(|row| row.handed.is_missing()) {
            let cause = format!(
                "no submissions here. Give a folder or zip with a folder or a source file ({}) for each student",
                languages.extensions()
            );
            return Err(io::Error::other(cause)).at(download);
        }
        Ok(Self { problems, rows, skipped: roster.skipped, shard: None })
    }

    /// Keeps every `of`th student, from student `number` on, in the order of their names' bytes.
    pub fn keep_shard(&mut self, number: usize, of: usize) {
        let identities: Vec<_> =
            self.rows.iter().map(|row| (&row.student, row.problem.map(|problem| problem.facts().id))).collect();
        self.shard = Some(Shard { number, of, class: cache::short(&cache::key(&identities)) });
        let rows_each = self.problems.len().max(1);
        let mut is_kept = (0..).map(|index| index / rows_each % of == number - 1);
        self.rows.retain(|_| is_kept.next() == Some(true));
    }
}
