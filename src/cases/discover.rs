//! Finding the cases in a folder or zip.

use super::folder::{Folder, Listed, Listing};
use super::naming::{self, Role};
use super::{CaseError, package};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::text;
use relative_path::RelativePath;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Found {
    /// What was searched. For a single file, the folder that holds it.
    pub folder: Folder,
    /// The folder that names are relative to.
    root: PathBuf,
    is_package: bool,
    pub cases: Vec<CaseFiles>,
    /// Files that look meant as cases, but follow no convention.
    pub strays: Vec<PathBuf>,
    /// The folder, and the targets of the links in it.
    pub locations: Vec<PathBuf>,
}

pub struct CaseFiles {
    pub name: String,
    pub input: PathBuf,
    /// `NAME.out` comes last, since beside another answer it is likely some program's output.
    pub answers: Vec<PathBuf>,
}

/// What the name of a folder at the top says about the cases in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FolderUse {
    /// If it holds all the cases, its name is no part of theirs.
    ThisProblem,
    PassedOver,
    Group,
}

/// How one problem reads a folder.
pub struct Search<'a> {
    pub use_of: &'a dyn Fn(&str) -> FolderUse,
    /// In a package of format 2025-09, `NAME.out` is only there to be shown.
    pub is_out_an_answer: bool,
}

impl Found {
    /// Answers are written beside their inputs, which cannot be done in a zip.
    pub fn require_folder(self) -> Result<Self, CaseError> {
        match self.folder.zip() {
            Some(zip) => Err(CaseError::unusable(
                zip,
                "answers are not written into a zip. Unpack it, and name the folder".into(),
            )),
            None => Ok(self),
        }
    }

    /// The extension that most answers here have.
    pub fn usual_extension(&self) -> Option<&str> {
        let mut uses = BTreeMap::new();
        let answers = self.cases.iter().flat_map(|case| &case.answers);
        for extension in answers.filter_map(|path| answer_extension(path)) {
            *uses.entry(extension).or_insert(0) += 1;
        }
        let usual = uses.into_iter().max_by_key(|&(_, count)| count).map(|(extension, _)| extension);
        usual.or(self.is_package.then_some("ans"))
    }

    /// Where a case's missing answer goes.
    pub fn answer_path(&self, case: &CaseFiles, usual_extension: Option<&str>) -> Result<PathBuf, FileError> {
        let relative = case.input.strip_prefix(&self.root).ok().and_then(Path::to_str);
        match relative.filter(|_| !files::is_standard_stream(&case.input)) {
            Some(relative) => Ok(naming::answer_path(relative.as_ref(), usual_extension).to_path(&self.root)),
            None => {
                Err(io::Error::other("an answer can only be written for a file whose name is UTF-8")).at(&case.input)
            }
        }
    }
}

fn answer_extension(path: &Path) -> Option<&str> {
    naming::answer_extension(path.file_name()?.to_str()?.as_ref())
}

impl Search<'_> {
    /// The cases in a folder or zip. Any other file is one case.
    pub fn at(&self, path: &Path) -> Result<Found, CaseError> {
        if Folder::is_at(path) { self.in_folder(&Folder::open(path)?) } else { single_case(path) }
    }

    /// Like `at`, but where there is a folder for each of several problems, only in the one that `is_wanted`.
    pub fn in_part_named(&self, path: &Path, is_wanted: &dyn Fn(&str) -> bool) -> Result<Found, CaseError> {
        if !Folder::is_at(path) {
            return single_case(path);
        }
        let mut folder = Folder::open(path)?;
        if let Some(part) = folder.subfolders().into_iter().find(|name| is_wanted(name)) {
            folder.path.push(part);
        }
        self.in_folder(&folder)
    }

    /// In natural order, or in a package's own, which is lexicographic.
    pub fn in_folder(&self, folder: &Folder) -> Result<Found, CaseError> {
        let Listing { mut files, locations } = folder.list()?;
        let mut root = folder.path.clone();
        files.retain(|file| file.top_folder().map(self.use_of) != Some(FolderUse::PassedOver));
        let is_for_problem = |top: &String| (self.use_of)(top) == FolderUse::ThisProblem;
        if let Some(top) = folder_of_all_cases(&files).filter(|top| !package::is_at(&root) && is_for_problem(top)) {
            enter(&mut root, &mut files, &top);
        }
        let is_package = package::is_at(&root);
        let mut strays = Vec::new();
        if is_package {
            enter(&mut root, &mut files, package::DATA);
            strays = package::keep_judged(&mut files, self.is_out_an_answer);
        }
        let is_stray =
            |file: &&Listed| naming::looks_like_a_case(&file.relative) && naming::read(&file.relative).is_none();
        strays.extend(files.iter().filter(is_stray).map(|file| file.path.clone()));
        let strays = strays.iter().map(|stray| folder.shown(stray)).collect();

        let mut cases = pair(files).map_err(|error| error.shown_in(folder))?;
        if cases.is_empty() {
            return Err(CaseError::NoCases(folder.shown(&root)));
        }
        cases.sort_by(|left, right| match is_package {
            true => RelativePath::new(&left.name).cmp(right.name.as_ref()),
            false => text::natural_order(&left.name, &right.name),
        });
        Ok(Found { folder: folder.clone(), root, is_package, cases, strays, locations })
    }
}

/// The one folder at the top that holds every case, if there is one.
fn folder_of_all_cases(files: &[Listed]) -> Option<String> {
    // A loose file with no extension is more likely a program than a case.
    let is_case = |file: &&Listed| {
        naming::read(&file.relative).is_some_and(|naming| naming.role != Role::Bare || file.top_folder().is_some())
    };
    let mut folders = files.iter().filter(is_case).map(Listed::top_folder);
    let first = folders.next()??;
    folders.all(|folder| folder == Some(first)).then(|| first.to_owned())
}

/// Keeps only what is in `folder`.
fn enter(root: &mut PathBuf, files: &mut Vec<Listed>, folder: &str) {
    root.push(folder);
    files.retain_mut(|file| match file.relative.strip_prefix(folder) {
        Ok(inner) => {
            file.relative = inner.to_owned();
            true
        }
        Err(_) => false,
    });
}

fn single_case(input: &Path) -> Result<Found, CaseError> {
    if !files::is_standard_stream(input) {
        fs::metadata(input).at(input)?;
    }
    let file = input.file_name().unwrap_or_default().to_string_lossy();
    let beside =
        |extension| input.with_file_name(naming::answer_path(RelativePath::new(&file), Some(extension)).as_str());
    let mut answers = Vec::from(["ans", "a", "out"].map(beside));
    answers.retain(|answer| answer != input && answer.is_file());
    answers.dedup();
    let locations = answers.iter().cloned().chain([input.to_owned()]).collect();
    let name = files::label(input.file_stem().unwrap_or_default().as_ref());
    let cases = vec![CaseFiles { name, input: input.to_owned(), answers }];
    let root = input.parent().unwrap_or(input).to_owned();
    Ok(Found { folder: Folder::plain(&root), root, is_package: false, cases, strays: Vec::new(), locations })
}

fn pair(files: Vec<Listed>) -> Result<Vec<CaseFiles>, CaseError> {
    // A compiler's `a.out` is no answer, unless `a.in` is there and it holds text.
    let is_program = |path: &Path| path.ends_with("a.out") && files::is_executable_format(path);
    let named = files.into_iter().filter_map(|file| Some((naming::read(&file.relative)?, file.path)));
    let (answers, inputs): (Vec<_>, Vec<_>) = named.partition(|(naming, _)| naming.role == Role::Answer);
    let mut answers_by_key: HashMap<_, Vec<_>> = HashMap::with_capacity(answers.len());
    for (naming, path) in answers.into_iter().filter(|(_, path)| !is_program(path)) {
        answers_by_key.entry(naming.key).or_default().push(path);
    }
    let mut cases: Vec<CaseFiles> = Vec::with_capacity(inputs.len());
    let mut index_by_key = HashMap::with_capacity(inputs.len());
    let (bare, marked): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|(naming, _)| naming.role == Role::Bare);
    for (naming, input) in marked.into_iter().chain(bare) {
        let mut answers = answers_by_key.remove(&naming.key).unwrap_or_default();
        answers.sort_by_key(|path| answer_extension(path).is_some_and(|letters| letters.eq_ignore_ascii_case("out")));
        let is_numbered = naming.name.file_name().unwrap_or_default().bytes().all(|byte| byte.is_ascii_digit());
        if naming.role == Role::Bare && answers.is_empty() && !is_numbered {
            continue;
        }
        if let Some(twin) = index_by_key.insert(naming.key, cases.len()) {
            return Err(CaseError::Twins(cases.swap_remove(twin).input, input));
        }
        cases.push(CaseFiles { name: naming.name.into_string(), input, answers });
    }
    match answers_by_key.into_values().flatten().filter(|path| !files::is_executable_format(path)).min() {
        Some(orphan) => Err(CaseError::Orphan(orphan)),
        None => Ok(cases),
    }
}
