//! What intake hands on: who is judged, on which problem, and with what.

use crate::basics::cache;
use crate::basics::files::{self, FileError};
use crate::build::language::Languages;
use crate::build::{Solution, Source};
use crate::results::{Delivery, Shard, Verdict};
use std::path::{Path, PathBuf};

pub struct Plan {
    /// One for each student and problem. A student's rows are together.
    pub rows: Vec<Row>,
    /// Loose files that are nobody's submission.
    pub skipped: Vec<String>,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Student {
    pub name: String,
    pub id: String,
}

pub struct Row {
    pub student: Student,
    /// The problem's id, or `None` if no program's problem can be told.
    pub problem: Option<String>,
    /// Where the entry lies, for messages.
    pub shown: String,
    pub entry: Entry,
    pub notes: Vec<String>,
    pub delivery: Delivery,
}

/// What a student has for one problem.
pub enum Entry {
    Program(Solution),
    /// A folder of ready-made outputs.
    Outputs(PathBuf),
    /// Nothing to judge, and why.
    Refused(Verdict, String),
}

impl Plan {
    pub fn of_program(path: &Path, problem: &str, languages: &Languages) -> Result<Self, FileError> {
        Ok(Self::of_one(path, problem, Entry::Program(Solution::open(path, languages)?)))
    }

    pub fn of_outputs(folder: &Path, problem: &str) -> Self {
        Self::of_one(folder, problem, Entry::Outputs(folder.to_owned()))
    }

    fn of_one(path: &Path, problem: &str, entry: Entry) -> Self {
        let student = Student { name: files::label(path.file_stem().map_or(path, Path::new)), id: String::new() };
        let row = Row {
            student,
            problem: Some(problem.to_owned()),
            shown: files::label(path),
            entry,
            notes: Vec::new(),
            delivery: Delivery::default(),
        };
        Self { rows: vec![row], skipped: Vec::new(), shard: None }
    }

    /// Keeps every `of`th student, from student `number` on, in the order of their names' bytes.
    pub fn keep_shard(&mut self, number: usize, of: usize) {
        let identities: Vec<_> = self.rows.iter().map(|row| (&row.student, &row.problem)).collect();
        self.shard = Some(Shard { number, of, class: cache::short(&cache::key(&identities)) });
        let students = self.rows.chunk_by(|one, next| one.student == next.student).enumerate();
        let kept: Vec<_> = students.flat_map(|(index, rows)| vec![index % of == number - 1; rows.len()]).collect();
        let mut is_kept = kept.into_iter();
        self.rows.retain(|_| is_kept.next() == Some(true));
    }
}

impl Row {
    pub fn solution(&self) -> Option<&Solution> {
        match &self.entry {
            Entry::Program(solution) => Some(solution),
            Entry::Outputs(_) | Entry::Refused(..) => None,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.solution()?.source()
    }
}
