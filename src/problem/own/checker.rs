//! Finding out how a teacher's problem is checked.

use super::program::{self, entries};
use super::settings::{self, Format, Settings, Validation};
use super::{CASE_FOLDERS, unsupported};
use crate::basics::cache::{self, Key};
use crate::basics::files;
use crate::basics::limits::Limits;
use crate::cases::{CaseError, Folder};
use crate::problem::Checker;
use crate::problem::compare::Comparison;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// How a checker is called, and what its exit codes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Convention {
    Icpc,
    Testlib,
}

pub struct CustomChecker {
    /// Files or folders. Every one must accept.
    pub programs: Vec<PathBuf>,
    /// The problem's, which holds them.
    pub folder: Folder,
    pub convention: Convention,
    /// They come before a case's own arguments.
    pub flags: Vec<String>,
    pub limits: Limits,
    /// A hash of all the above, with the programs' content.
    pub digest: Key,
}

/// Files that go with a program, and are none.
const NO_PROGRAM: [&str; 14] =
    ["h", "hpp", "o", "exe", "class", "pyc", "md", "txt", "pdf", "yaml", "log", "in", "out", "ans"];
/// Programs that other judges would use. Passing over one would judge wrongly.
const FOREIGN_PROGRAMS: [&str; 3] = ["interactor", "spj", "chk"];

pub fn find(folder: &Folder, settings: &Settings) -> Result<Checker, CaseError> {
    let root = &folder.path;
    let in_settings = |cause| CaseError::unusable(&root.join(settings::FILE), cause);
    let (programs, convention) = match icpc_validators(root, settings)? {
        validators if validators.is_empty() => (Vec::from_iter(testlib_checker(root)?), Convention::Testlib),
        validators => (validators, Convention::Icpc),
    };
    let (flags, limits) = (settings.flags.clone(), settings.checker_limits);
    if programs.is_empty() && settings.validation == Validation::Custom {
        return Err(in_settings("it says `validation: custom`, but `output_validators/` holds no program".into()));
    }
    if programs.is_empty() || settings.validation == Validation::Default {
        let base = if settings.format == Format::Plain { Comparison::AS_BUILT_IN } else { Comparison::ICPC };
        return base.with_flags(&flags).map(Checker::Tokens).map_err(in_settings);
    }
    let contents = programs.iter().map(|path| program::content(path)).collect::<Result<Vec<_>, _>>()?;
    let digest = cache::key(&(contents, convention, &flags, limits.time, limits.memory));
    Ok(Checker::Program(CustomChecker { programs, folder: folder.clone(), convention, flags, limits, digest }))
}

/// Whether there is a checker that `problem.yaml` leaves switched off.
pub fn is_unused(root: &Path, checker: &Checker) -> bool {
    let has_validators = ["output_validator", "output_validators"].iter().any(|name| has_entries(&root.join(name)));
    matches!(checker, Checker::Tokens(_)) && (has_validators || matches!(testlib_checker(root), Ok(Some(_))))
}

fn has_entries(folder: &Path) -> bool {
    entries(folder).is_ok_and(|entries| !entries.is_empty())
}

fn may_be_a_program(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = Path::new(files::without_txt(&name));
    let is_note = name.extension().is_none() && files::extension(path) == "txt";
    path.is_dir() || !(is_note || NO_PROGRAM.contains(&files::extension(name).as_str()))
}

fn icpc_validators(root: &Path, settings: &Settings) -> Result<Vec<PathBuf>, CaseError> {
    let (one, several) = (root.join("output_validator"), root.join("output_validators"));
    if has_entries(&one) {
        return Ok(vec![one]);
    }
    if settings.format == Format::Legacy && settings.validation != Validation::Custom {
        return Ok(Vec::new());
    }
    if program::has_scripts(&several) {
        return Ok(vec![several]);
    }
    Ok(entries(&several)?.into_iter().filter(|path| may_be_a_program(path)).collect())
}

/// `checker.cpp`, or Polygon's `check.cpp`, beside the cases.
fn testlib_checker(root: &Path) -> Result<Option<PathBuf>, CaseError> {
    let mut found = Vec::new();
    for folder in [root.to_owned()].into_iter().chain(CASE_FOLDERS.map(|name| root.join(name))) {
        for path in entries(&folder)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let name = files::without_txt(&name);
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            if FOREIGN_PROGRAMS.contains(&&*stem) && may_be_a_program(&path) {
                let remedy = ". A checker is called `checker.cpp`, and takes INPUT OUTPUT ANSWER as testlib's do";
                return Err(CaseError::unusable(&path, unsupported(&format!("a program called `{stem}`")) + remedy));
            }
            if (stem == "checker" || name == "check.cpp") && may_be_a_program(&path) {
                found.push(path);
            }
        }
    }
    // What was compiled by hand gives way to its source.
    if found.len() > 1 {
        found.retain(|path| !files::is_executable_format(path));
    }
    match &found[..] {
        [one, other, ..] => {
            let other = files::label(other.strip_prefix(root).unwrap_or(other));
            Err(CaseError::unusable(one, format!("{other} is a checker too. Remove or rename one")))
        }
        _ => Ok(found.pop()),
    }
}
