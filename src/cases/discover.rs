//! Finding the cases in a folder.

use super::CaseError;
use super::naming::{self, Role};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::text;
use relative_path::RelativePath;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Found {
    /// The folder that names are relative to.
    root: PathBuf,
    pub cases: Vec<CaseFiles>,
    /// Files that look meant as cases, but follow no convention.
    pub strays: Vec<PathBuf>,
    /// The folder, and the targets of the links in it.
    pub locations: Vec<PathBuf>,
}

pub struct CaseFiles {
    pub name: String,
    pub input: PathBuf,
    pub answers: Vec<PathBuf>,
}

impl Found {
    /// Where a case's missing answer goes. `usual_extension` is that of the other answers.
    pub fn answer_path(&self, case: &CaseFiles, usual_extension: Option<&str>) -> Result<PathBuf, FileError> {
        let relative = case.input.strip_prefix(&self.root).ok().and_then(Path::to_str);
        match relative.filter(|_| !files::is_standard_stream(&case.input)) {
            Some(relative) => Ok(self.root.join(naming::answer_path(relative, usual_extension))),
            None => Err(std::io::Error::other("an answer can only be written for a file whose name is UTF-8"))
                .at(&case.input),
        }
    }
}

pub struct Walked {
    /// Each file with its path inside the folder.
    pub files: Vec<(String, PathBuf)>,
    links: Vec<PathBuf>,
}

/// Lists a folder at any depth, without litter. Links are followed, but not round a loop.
pub fn walk(root: &Path) -> Result<Walked, FileError> {
    let mut walked = Walked { files: Vec::new(), links: Vec::new() };
    let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let entries = WalkDir::new(root).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !files::is_litter(entry.file_name())) {
        match entry {
            Ok(entry) => {
                if entry.path_is_symlink() {
                    walked.links.push(entry.path().to_owned());
                }
                if entry.file_type().is_file() {
                    walked.files.push((relative(entry.path()), entry.into_path()));
                }
            }
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                // A broken link matters only if it is named like part of a case.
                let is_stray_link = error.depth() > 0
                    && path.is_symlink()
                    && naming::read(&relative(&path)).is_none_or(|naming| naming.role == Role::Bare);
                if let Some(cause) = error.into_io_error().filter(|_| !is_stray_link) {
                    return Err(cause).at(&path);
                }
            }
        }
    }
    Ok(walked)
}

/// What the name of a folder at the top says about the cases in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FolderUse {
    ThisProblem,
    AnotherProblem,
    Group,
}

/// The cases under `path`, in natural order. A single file is one case.
pub fn discover(path: &Path, use_of: &dyn Fn(&str) -> FolderUse) -> Result<Found, CaseError> {
    if files::is_standard_stream(path) || !fs::metadata(path).at(path)?.is_dir() {
        return Ok(single_case(path));
    }
    let Walked { mut files, mut links } = walk(path)?;
    files.sort_unstable();
    let mut root = path.to_owned();
    files.retain(|(relative, _)| top_folder(relative).map(use_of) != Some(FolderUse::AnotherProblem));
    if let Some(folder) = folder_of_all_cases(&files).filter(|folder| use_of(folder) == FolderUse::ThisProblem) {
        enter(&mut root, &mut files, &format!("{folder}/"));
    }
    if root.join("problem.yaml").is_file() {
        enter(&mut root, &mut files, "data/");
    }
    let is_stray = |relative: &str| naming::read(relative).is_none() && naming::looks_like_a_case(relative);
    let strays = files.iter().filter(|(relative, _)| is_stray(relative)).map(|(_, path)| path.clone()).collect();
    let mut cases = pair(files)?;
    if cases.is_empty() {
        return Err(CaseError::NoCases(root));
    }
    cases.sort_by(|left, right| text::natural_order(&left.name, &right.name));
    links.push(path.to_owned());
    Ok(Found { root, cases, strays, locations: links })
}

fn top_folder(relative: &str) -> Option<&str> {
    RelativePath::new(relative).parent()?.iter().next()
}

/// The one folder at the top that holds every case, if there is one.
fn folder_of_all_cases(files: &[(String, PathBuf)]) -> Option<String> {
    // A loose file with no extension is more likely a program than a case.
    let is_case = |relative: &&str| {
        naming::read(relative).is_some_and(|naming| naming.role != Role::Bare || top_folder(relative).is_some())
    };
    let mut folders = files.iter().map(|(relative, _)| relative.as_str()).filter(is_case).map(top_folder);
    let first = folders.next()??;
    folders.all(|folder| folder == Some(first)).then(|| first.to_owned())
}

/// Keeps only what is in `folder`, which ends in a slash.
fn enter(root: &mut PathBuf, files: &mut Vec<(String, PathBuf)>, folder: &str) {
    root.push(folder);
    files.retain(|(relative, _)| relative.starts_with(folder));
    files.iter_mut().for_each(|(relative, _)| relative.replace_range(..folder.len(), ""));
}

fn single_case(input: &Path) -> Found {
    let file = input.file_name().unwrap_or_default().to_string_lossy();
    let answers =
        ["out", "ans", "a"].map(|extension| input.with_file_name(naming::answer_path(&file, Some(extension))));
    let mut answers: Vec<_> = answers.into_iter().filter(|answer| answer != input && answer.is_file()).collect();
    answers.dedup();
    let locations = answers.iter().cloned().chain([input.to_owned()]).collect();
    let case = CaseFiles {
        name: files::label(input.file_stem().unwrap_or_default().as_ref()),
        input: input.to_owned(),
        answers,
    };
    Found { root: input.parent().unwrap_or(input).to_owned(), cases: vec![case], strays: Vec::new(), locations }
}

fn pair(files: Vec<(String, PathBuf)>) -> Result<Vec<CaseFiles>, CaseError> {
    // A compiler's `a.out` is no answer, unless `a.in` is there and it holds text.
    let is_program = |path: &Path| path.ends_with("a.out") && files::is_executable_format(path);
    let named = files.into_iter().filter_map(|(relative, path)| Some((naming::read(&relative)?, path)));
    let (answers, inputs): (Vec<_>, Vec<_>) = named.partition(|(naming, _)| naming.role == Role::Answer);
    let mut answers_by_key: HashMap<_, Vec<_>> = HashMap::with_capacity(answers.len());
    for (naming, path) in answers.into_iter().filter(|(_, path)| !is_program(path)) {
        answers_by_key.entry(naming.key).or_default().push(path);
    }
    let mut cases: Vec<CaseFiles> = Vec::with_capacity(inputs.len());
    let mut index_by_key = HashMap::with_capacity(inputs.len());
    let (bare, marked): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|(naming, _)| naming.role == Role::Bare);
    for (naming, input) in marked.into_iter().chain(bare) {
        let answers = answers_by_key.remove(&naming.key).unwrap_or_default();
        let file = RelativePath::new(&naming.name).file_name().unwrap_or_default();
        let is_numbered = file.bytes().all(|byte| byte.is_ascii_digit());
        if naming.role == Role::Bare && answers.is_empty() && !is_numbered {
            continue;
        }
        if let Some(twin) = index_by_key.insert(naming.key, cases.len()) {
            return Err(CaseError::Twins(cases.swap_remove(twin).input, input));
        }
        cases.push(CaseFiles { name: naming.name, input, answers });
    }
    match answers_by_key.into_values().flatten().min() {
        Some(orphan) => Err(CaseError::Orphan(orphan)),
        None => Ok(cases),
    }
}
