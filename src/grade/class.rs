//! A download as rows to judge: one for each student and problem.

use super::choose::{Handed, Portfolio, is_foreign_work, source_name};
use super::platform::{self, Student};
use super::roster::roster;
use super::unpack::Unpacker;
use crate::files::{AtPath, FileError};
use crate::interrupt::Interrupt;
use crate::language::Languages;
use crate::outcome::Shard;
use crate::problem::Problem;
use crate::{cache, parallel, problems};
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

impl Class {
    /// `skipped` are the teacher's own folders, which may lie inside the download.
    pub fn read(
        download: &Path,
        given: Option<&'static dyn Problem>,
        languages: &Languages,
        skipped: &[PathBuf],
        scratch: &Path,
        interrupt: &Interrupt,
    ) -> Result<Self, FileError> {
        let is_source = |name: &str| languages.of_file(source_name(name)).is_some();
        let is_needed = |name: &str| {
            let is_receipt =
                || name.ends_with(".txt") && platform::label(name.rsplit('/').next().unwrap_or(name)).is_some();
            is_source(name) || languages.0.iter().any(|language| language.is_header(source_name(name))) || is_receipt()
        };
        let entries = Unpacker { scratch, is_needed: &is_needed, skipped, interrupt }.list(download)?;
        let roster = roster(download, &entries, &|name| is_source(name) || is_foreign_work(name));
        let students: Vec<_> = roster.students.iter().collect();
        let portfolios = parallel::map(&students, |(_, items)| Portfolio::new(items, languages, given));

        let is_graded = |problem: &&dyn Problem| match given {
            Some(given) => given.facts().id == problem.facts().id,
            None => portfolios.iter().flat_map(Portfolio::problems).any(|own| own.facts().id == problem.facts().id),
        };
        let problems: Vec<_> = problems::ALL.into_iter().filter(is_graded).collect();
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
        if rows.iter().all(|row| row.handed.is_missing()) {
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
