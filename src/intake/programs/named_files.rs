//! The files that the teacher names in a student's `files`.

use super::tester::Tester;
use super::{code_among, item};
use crate::basics::files::{self, without_txt};
use crate::basics::text::did_you_mean;
use crate::build::language::Language;
use crate::build::{MAX_SOURCE_BYTES, Solution, Source, Variant, is_program};
use crate::course::{Assignment, AssignmentError, StudentRules};
use crate::intake::layout::HandIn;
use crate::intake::problems::ProblemRef;
use crate::intake::unpack::{Entry, Holds, Kind, path_within};
use relative_path::{RelativePath, RelativePathBuf};
use std::path::Path;
use std::sync::Arc;

pub struct NamedFile {
    pub problem: ProblemRef,
    pub shown: String,
    /// Where it lies, if that is in the download.
    pub in_download: Option<RelativePathBuf>,
    pub solution: Solution,
}

pub struct Finder<'a> {
    pub assignment: &'a Assignment,
    pub download: &'a Path,
    /// Sorted by path.
    pub entries: &'a [Entry],
    pub hand_ins: &'a [HandIn<'a>],
    pub tester: &'a Tester<'a>,
}

impl Finder<'_> {
    /// Those for problems that are not graded now are left out.
    pub fn files_of(&self, rules: &StudentRules) -> Result<Vec<NamedFile>, AssignmentError> {
        let problems = self.tester.problems;
        let typed = problems.graded().filter_map(|problem| Some((problem, rules.files.get(problems.id(problem))?)));
        typed
            .map(|(problem, typed)| {
                self.find(problem, typed).map_err(|cause| self.assignment.error_at(rules.line, cause))
            })
            .collect()
    }

    fn find(&self, problem: ProblemRef, typed: &Path) -> Result<NamedFile, String> {
        let beside = self.assignment.folder.join(typed);
        let inside = match beside.canonicalize() {
            Ok(real) => self.download.canonicalize().ok().and_then(|root| path_within(&root, &real)),
            Err(_) => Some(RelativePath::new(&files::label(typed).replace('\\', "/")).normalize()),
        };
        let place = inside.and_then(|path| self.entries.binary_search_by(|entry| entry.path.cmp(&path)).ok());
        let (shown, solution) = match place.map(|place| &self.entries[place]) {
            Some(entry) => (entry.path.to_string(), Solution::Source(self.source_of(entry, problem)?)),
            None if beside.exists() => {
                let solution = Solution::open(&beside, self.tester.judge.languages());
                (files::label(typed), solution.map_err(|error| error.to_string())?)
            }
            None => return Err(self.not_found(typed)),
        };
        Ok(NamedFile { problem, shown, in_download: place.map(|place| self.entries[place].path.clone()), solution })
    }

    fn not_found(&self, typed: &Path) -> String {
        let folder = typed.parent().unwrap_or(typed);
        let on_disk = std::fs::read_dir(Path::new(".").join(&self.assignment.folder).join(folder));
        let on_disk: Vec<_> =
            on_disk.into_iter().flatten().flatten().map(|file| files::label(&folder.join(file.file_name()))).collect();
        let known = self.entries.iter().map(|entry| entry.path.as_str()).chain(on_disk.iter().map(String::as_str));
        let typed = files::label(typed);
        format!("there is no `{typed}`, from this file's folder or in the download{}", did_you_mean(&typed, known))
    }

    fn source_of(&self, entry: &Entry, problem: ProblemRef) -> Result<Source, String> {
        let refuse = |cause: &str| {
            format!("{} cannot be judged: {cause}. Save the program as a file, and name that", entry.path)
        };
        let (language, origin) = match &entry.kind {
            Kind::Source(origin) => (self.tester.judge.languages().of_file(without_txt(entry.name()).as_ref()), origin),
            Kind::Unknown(origin, Holds::Code | Holds::Prose) => (self.language_that_compiles(origin, problem), origin),
            _ => return Err(refuse(entry.description())),
        };
        let language = language.ok_or_else(|| refuse("it compiles in no known language"))?;

        let is_beside = |hand_in: &&HandIn, owner: &HandIn| hand_in.label.who == owner.label.who;
        let owner = self.hand_ins.iter().find(|hand_in| entry.path.starts_with(hand_in.node.path));
        let theirs: Vec<_> =
            self.hand_ins.iter().filter(|other| owner.is_some_and(|owner| is_beside(other, owner))).collect();
        let items = item::items(&theirs, self.tester.problems);
        let source = match items.iter().find(|item| item.entry.path == entry.path) {
            Some(item) => item.gather(language, origin, &code_among(&items)),
            None => files::read(origin, MAX_SOURCE_BYTES).map(|text| Source::of_text(language, entry.name(), text)),
        };
        source.map_err(|error| refuse(&error.source.to_string()))
    }

    /// For a file whose extension is missing or mistyped.
    fn language_that_compiles(&self, origin: &Path, problem: ProblemRef) -> Option<&Arc<Language>> {
        let (judge, limits) = (self.tester.judge, self.tester.problems.get(problem).limits);
        let text = files::read(origin, MAX_SOURCE_BYTES).ok()?;
        let mut languages =
            judge.languages().0.iter().filter(|own| !own.compile.0.is_empty() && is_program(own, origin));
        languages.find(|language| {
            let build =
                judge.builder().build(&Source::of_text(language, "", text.clone()), Variant::Ordinary(None), limits);
            build.is_ok_and(|build| build.program.is_some())
        })
    }
}
