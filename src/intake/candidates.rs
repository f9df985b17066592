//! Which of a student's source files are programs, and which are their modules.

use super::owners::Item;
use crate::basics::files::{FileError, without_txt};
use crate::build::language::Languages;
use crate::build::{Neighbours, Source, is_program};
use std::path::Path;

/// Beyond this, a student's folder is a whole code base, and is not searched for programs.
pub const MOST_SOURCES: usize = 200;

pub struct Candidate<'a> {
    pub item: &'a Item,
    pub source: Result<Source, FileError>,
    origin: &'a Path,
    has_entry: bool,
}

impl Candidate<'_> {
    fn uses(&self, other: &Self) -> bool {
        self.source.as_ref().is_ok_and(|source| source.files[1..].iter().any(|file| file.origin == other.origin))
    }

    fn is_program_among(&self, all: &[Self]) -> bool {
        let programs = || all.iter().filter(|other| other.has_entry);
        // A file that is named for a problem stays a program, even if the other problem's uses it.
        let is_for_same = |other: &Self| self.item.problem.is_none() || other.item.problem == self.item.problem;
        if self.has_entry {
            return !programs().any(|other| is_for_same(other) && other.uses(self) && !self.uses(other));
        }
        // A file without `main` is judged, and fails to compile, only where nothing better is there.
        !programs().any(|other| is_for_same(other) || other.uses(self))
    }
}

/// The programs among the files of one attempt, or `None` if there are too many sources.
pub fn programs<'a>(files: &[(&'a Item, &'a Path)], languages: &Languages) -> Option<Vec<Candidate<'a>>> {
    let name = |item: &'a Item| without_txt(&item.path);
    let sources: Vec<_> = files
        .iter()
        .filter_map(|&(item, origin)| Some((item, origin, languages.of_file(name(item).as_ref())?)))
        .collect();
    if sources.len() > MOST_SOURCES {
        return None;
    }
    let neighbours = Neighbours::among(files.iter().map(|&(item, origin)| (name(item).to_owned(), origin.to_owned())));
    let all: Vec<_> = (sources.into_iter())
        .map(|(item, origin, language)| Candidate {
            item,
            source: Source::gather(language, name(item), origin, &neighbours),
            origin,
            has_entry: is_program(language, origin),
        })
        .collect();
    let are_programs: Vec<_> = all.iter().map(|candidate| candidate.is_program_among(&all)).collect();
    Some(
        all.into_iter()
            .zip(are_programs)
            .filter_map(|(candidate, is_program)| is_program.then_some(candidate))
            .collect(),
    )
}
