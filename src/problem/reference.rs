//! A built-in problem's cases: solved by the reference, and checked against their expected files.

use super::{Catalogue, Tutor};
use crate::basics::files::{self, FileError};
use crate::basics::limits::{Bounds, MAX_FILE_BYTES};
use crate::basics::{parallel, text};
use crate::cases::{Case, CaseError, CaseFiles, CaseSet, FolderUse, Found, Search, Solved, Spool};
use crate::results::{Placement, Visibility};
use std::io::BufReader;
use std::path::Path;

/// The files of a problem's cases, without those in a folder that is named for another problem.
pub fn discover(tutor: &dyn Tutor, path: &Path) -> Result<Found, CaseError> {
    let catalogue = Catalogue::builtin();
    let use_of = |folder: &str| match catalogue.named_in_words(folder) {
        Some(named) if named.id == tutor.facts().id => FolderUse::ThisProblem,
        Some(_) => FolderUse::PassedOver,
        None => FolderUse::Group,
    };
    Search { use_of: &use_of, is_out_an_answer: true }.at(path)
}

pub fn load_cases(tutor: &dyn Tutor, path: &Path, bounds: Bounds) -> Result<CaseSet, CaseError> {
    let found = discover(tutor, path)?;
    let spool = Spool::default();
    let cases = parallel::map(&found.cases, |files| {
        let solved = read_input(tutor, &files.input, bounds)?;
        let fault = stale_answers(tutor, &solved, files)?.first().map(|(path, cause)| {
            format!(
                "{}: the expected output is wrong ({cause}). `bfsjudge answers --force` rewrites it",
                files::label(&found.folder.shown(path))
            )
        });
        let mut case = Case::new(Placement::of_name(files.name.clone(), Visibility::Secret), solved);
        case.fault = fault;
        Ok(case.kept_in(&spool)?)
    });
    let all = cases.into_iter().collect::<Result<_, CaseError>>().map_err(|error| error.shown_in(&found.folder))?;
    Ok(CaseSet::new(all, found))
}

pub fn bundled_cases(tutor: &dyn Tutor) -> Result<CaseSet, CaseError> {
    let inputs = tutor.facts().cases.dirs().flat_map(include_dir::Dir::files);
    let inputs: Vec<_> = inputs.filter(|file| files::extension(file.path()) == "in").collect();
    let cases = parallel::map(&inputs, |file| {
        let solved = (tutor.solve(file.contents(), Bounds::Statement))
            .map_err(|error| CaseError::Illegal { path: file.path().to_owned(), error })?;
        Ok(Case::public(file.path().with_extension("").to_string_lossy().into_owned(), solved))
    });
    let mut all = cases.into_iter().collect::<Result<Vec<_>, CaseError>>()?;
    all.sort_by(|left, right| text::natural_order(left.name(), right.name()));
    Ok(CaseSet { all, ..CaseSet::default() })
}

/// Reads and solves one input file.
pub fn read_input(tutor: &dyn Tutor, path: &Path, bounds: Bounds) -> Result<Solved, CaseError> {
    let file = text::decoded(files::open(path, MAX_FILE_BYTES)?);
    tutor.solve(BufReader::new(file), bounds).map_err(|error| {
        let is_only_large =
            bounds == Bounds::Statement && path.is_file() && read_input(tutor, path, Bounds::Solver).is_ok();
        match is_only_large {
            true => CaseError::BeyondStatement { path: path.to_owned(), error },
            false => CaseError::Illegal { path: path.to_owned(), error },
        }
    })
}

/// Those of a case's expected files that the checker rejects, and why.
pub fn stale_answers<'a>(
    tutor: &dyn Tutor,
    solved: &Solved,
    case: &'a CaseFiles,
) -> Result<Vec<(&'a Path, String)>, FileError> {
    let mut stale = Vec::new();
    for path in &case.answers {
        if let Err(rejection) = tutor.check_expected(solved, &files::read_text(path)?) {
            stale.push((path.as_path(), rejection.message));
        }
    }
    Ok(stale)
}

/// The reference decides, so an empty answer is no loss. A wrong one is the jury's fault.
pub fn check_jury(tutor: &dyn Tutor, solved: &Solved, answer: &Path) -> Result<(), String> {
    let expected = files::read_text(answer).map_err(|error| error.to_string())?;
    if expected.trim_ascii().is_empty() {
        return Ok(());
    }
    (tutor.check_expected(solved, &expected))
        .map_err(|rejection| format!("the jury's answer, {}, is wrong: {}", files::label(answer), rejection.message))
}
