//! The cases of a teacher's own problem.

use super::groups::{Arguments, Groups};
use super::settings::Format;
use super::{CASE_FOLDERS, Own};
use crate::basics::files::{self, FileError};
use crate::basics::{cache, parallel};
use crate::cases::{Case, CaseError, CaseFiles, CaseSet, FolderUse, Found, Search, Spool, package};
use crate::problem::{Checker, Problem, as_typed, plain_name};
use crate::results::{Placement, Visibility};
use std::path::{Path, PathBuf};

/// The parts of a problem that are not its cases, though they may hold files that are named like some.
const OTHER_PARTS: [&str; 15] = [
    "answer_validators",
    "attachments",
    "checker",
    "generators",
    "input_format_validators",
    "input_validators",
    "input_visualizer",
    "output_validator",
    "output_validators",
    "output_visualizer",
    "problem_statement",
    "solution",
    "solutions",
    "statement",
    "submissions",
];

impl Own {
    /// The files of the problem's own cases, or of those at `elsewhere`.
    pub fn find_cases(&self, problem: &Problem, elsewhere: Option<&Path>) -> Result<Found, CaseError> {
        let is_named_for_it = |folder: &str| problem.names.contains(&plain_name(folder));
        let use_of = |folder: &str| {
            if OTHER_PARTS.contains(&folder) || package::NOT_JUDGED.contains(&folder) {
                FolderUse::PassedOver
            } else if CASE_FOLDERS.contains(&folder.to_lowercase().as_str()) || is_named_for_it(folder) {
                FolderUse::ThisProblem
            } else {
                FolderUse::Group
            }
        };
        let search = Search { use_of: &use_of, is_out_an_answer: self.settings.format != Format::Current };
        match elsewhere {
            None => search.in_folder(&self.folder),
            Some(path) => search.in_part_named(path, &is_named_for_it),
        }
    }

    /// All that leads to the problem's files.
    pub fn locations(&self) -> Result<Vec<PathBuf>, FileError> {
        Ok(self.folder.list()?.locations)
    }

    pub(in crate::problem) fn load_cases(
        &self,
        problem: &Problem,
        elsewhere: Option<&Path>,
    ) -> Result<CaseSet, CaseError> {
        let found = self.find_cases(problem, elsewhere)?;
        let all =
            self.read_cases(&problem.checker, &found, elsewhere).map_err(|error| error.shown_in(&found.folder))?;
        let mut set = CaseSet::new(all, found);
        if elsewhere.is_some() {
            set.locations.extend(self.locations()?);
        }
        Ok(set)
    }

    fn read_cases(&self, checker: &Checker, found: &Found, elsewhere: Option<&Path>) -> Result<Vec<Case>, CaseError> {
        let mut groups = self.groups(checker, elsewhere.unwrap_or(&found.folder.path), &found.folder.path)?;
        let mut complete = Vec::with_capacity(found.cases.len());
        for files in &found.cases {
            let arguments = groups.of_case(&files.input)?;
            complete.push((files, files.answers.first().ok_or_else(|| self.unanswered(files, elsewhere))?, arguments));
        }
        let (spool, rules) = (Spool::default(), cache::key(&(checker.digest().as_bytes(), self.output_limit())));
        let cases = parallel::map(&complete, |(files, answer, arguments)| {
            let placement = Placement::of_name(files.name.clone(), Visibility::Secret);
            Ok(Case::of_files(placement, &files.input, answer, &spool)?.checked_by(&rules, arguments.clone()))
        });
        cases.into_iter().collect()
    }

    /// The groups around `path`, up to the problem's folder or else to `top`.
    /// A case from outside the problem's data is checked like its secret ones, unless its own group says otherwise.
    pub(super) fn groups<'a>(
        &self,
        checker: &'a Checker,
        path: &'a Path,
        top: &'a Path,
    ) -> Result<Groups<'a>, CaseError> {
        let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
        let own_real = real(&self.folder.path);
        let own_top = path.ancestors().find(|folder| real(folder) == own_real);
        if let Some(top) = own_top.filter(|top| path == *top || path.starts_with(top.join(package::DATA))) {
            return Ok(Groups::new(top, checker, Arguments::default()));
        }
        let secret = self.folder.path.join(package::DATA).join("secret");
        let of_secret = Groups::new(&self.folder.path, checker, Arguments::default()).of_folder(&secret);
        Ok(Groups::new(own_top.unwrap_or(top), checker, of_secret.map_err(|error| error.shown_in(&self.folder))?))
    }

    fn unanswered(&self, case: &CaseFiles, elsewhere: Option<&Path>) -> CaseError {
        let mut command = files::label(&as_typed(self.named()));
        command.extend(elsewhere.map(|cases| format!(" {}", files::label(cases))));
        let cause = format!("this input has no answer. Add it, or make it with `bfsjudge answers {command}`");
        CaseError::unusable(&case.input, cause)
    }
}
