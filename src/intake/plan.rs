//! What intake hands on: who is judged, on which problem, and with what.

use super::unpack;
use crate::basics::files::{self, FileError};
use crate::build::language::Languages;
use crate::build::{Solution, Source};
use crate::results::{Delivery, Shard, Verdict};
use relative_path::{RelativePath, RelativePathBuf};
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Plan {
    /// One for each student and problem. A student's rows are together.
    pub rows: Vec<Row>,
    /// Every file of the download that no row uses.
    pub left_out: Vec<LeftOut>,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Student {
    pub name: String,
    pub id: String,
}

pub struct Row {
    pub student: Student,
    /// The problem's id.
    pub problem: String,
    /// Where the entry lies, for messages.
    pub shown: String,
    pub entry: Entry,
    /// Why this program is taken for this problem.
    pub reason: String,
    /// The files of the download that the program is made of.
    pub files: Vec<RelativePathBuf>,
    /// How many of its runs were made while finding its problem.
    pub runs_made: usize,
    pub notes: Vec<String>,
    pub delivery: Delivery,
}

/// A file, or a folder with all that is in it.
pub struct LeftOut {
    pub path: RelativePathBuf,
    /// `None` if it is nobody's.
    pub student: Option<Student>,
    pub reason: String,
    /// It is litter, a report or the teacher's own, which nobody would miss.
    pub is_expected: bool,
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
        Self { rows: vec![Row { shown: files::label(path), ..Row::new(student, problem, entry) }], ..Self::default() }
    }
}

impl LeftOut {
    pub(super) fn new(entry: &unpack::Entry, student: Option<&Student>, reason: Option<String>) -> Self {
        Self {
            path: entry.path.clone(),
            student: student.cloned(),
            reason: reason.unwrap_or_else(|| entry.description().to_owned()),
            is_expected: matches!(entry.kind, unpack::Kind::Skipped(_)),
        }
    }
}

impl fmt::Display for Student {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.id.is_empty() || self.id == self.name {
            true => out.write_str(&self.name),
            false => write!(out, "{} ({})", self.name, self.id),
        }
    }
}

impl Row {
    pub(super) fn new(student: Student, problem: &str, entry: Entry) -> Self {
        Self {
            student,
            problem: problem.to_owned(),
            shown: String::new(),
            entry,
            reason: String::new(),
            files: Vec::new(),
            runs_made: 0,
            notes: Vec::new(),
            delivery: Delivery::default(),
        }
    }

    pub(super) fn uses(&self, path: &RelativePath) -> bool {
        self.files.iter().any(|file| file == path)
    }

    pub fn solution(&self) -> Option<&Solution> {
        match &self.entry {
            Entry::Program(solution) => Some(solution),
            Entry::Outputs(_) | Entry::Refused(..) => None,
        }
    }

    /// The verdict that it has without being judged.
    pub fn refusal(&self) -> Option<Verdict> {
        match self.entry {
            Entry::Refused(verdict, _) => Some(verdict),
            Entry::Program(_) | Entry::Outputs(_) => None,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.solution()?.source()
    }
}
