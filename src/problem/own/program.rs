//! A problem's own programs, its checker and its solutions: each is one file, or a folder.

use crate::basics::files::{self, AtPath, FileError};
use crate::basics::limits::{Limits, MAX_FILE_BYTES};
use crate::basics::text::clipped;
use crate::build::language::Languages;
use crate::build::{BUILD_SCRIPT, Build, BuildError, Builder, Program, RUN_SCRIPT, Solution, Variant};
use crate::cases::{CaseError, Folder};
use std::fs;
use std::path::{Path, PathBuf};

/// What a folder holds at its top, in order and without litter. One that is not there holds nothing.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.at(folder)?;
    paths.retain(|path| !path.file_name().is_some_and(files::is_litter));
    paths.sort_unstable();
    Ok(paths)
}

/// Whether a folder says itself how it is built and run.
pub fn has_scripts(folder: &Path) -> bool {
    [BUILD_SCRIPT, RUN_SCRIPT].iter().any(|script| folder.join(script).is_file())
}

/// `path`, or the folder in it if it holds nothing else.
fn unwrapped(path: &Path) -> Result<PathBuf, FileError> {
    Ok(match &entries(path)?[..] {
        [only] if only.is_dir() => only.clone(),
        _ => path.to_owned(),
    })
}

pub fn open(path: &Path, languages: &Languages) -> Result<Solution, FileError> {
    Solution::open(&unwrapped(path)?, languages)
}

/// Builds the program at `path`, which lies in the problem's `folder`.
pub fn build(
    path: &Path,
    folder: &Folder,
    builder: &Builder,
    languages: &Languages,
    limits: Limits,
) -> Result<Program, CaseError> {
    let error = match attempt(&unwrapped(path)?, builder, languages, limits) {
        Ok(Build { program: Some(program), .. }) => return Ok(program),
        Ok(Build { remarks, .. }) => CaseError::unusable(path, why_it_failed(&remarks.diagnostics)),
        Err(BuildError::File(error)) => error.into(),
        Err(error) => CaseError::unusable(path, error.to_string()),
    };
    Err(error.shown_in(folder))
}

fn attempt(path: &Path, builder: &Builder, languages: &Languages, limits: Limits) -> Result<Build, BuildError> {
    if has_scripts(path) {
        let files = Folder::plain(path).list()?.files.into_iter();
        let read = files.map(|file| Ok((file.relative.into_string(), files::read(&file.path, MAX_FILE_BYTES)?)));
        return builder.build_by_scripts(read, limits);
    }
    match Solution::open(path, languages)? {
        Solution::Executable(path) => {
            Ok(Build { remarks: Default::default(), program: Some(Program::of_executable(&path, limits)) })
        }
        Solution::Source(source) => {
            let mut build = builder.build(&source, Variant::Ordinary(None), limits)?;
            build.remarks.diagnostics = source.with_own_names(&build.remarks.diagnostics);
            Ok(build)
        }
    }
}

fn why_it_failed(diagnostics: &str) -> String {
    let is_error = |line: &&str| line.to_lowercase().contains("error") || line.contains("undefined reference");
    let line = diagnostics.lines().find(is_error).unwrap_or(diagnostics);
    let remedy = if line.contains("testlib.h: No such") { ". Put a copy of testlib.h beside it" } else { "" };
    format!("it does not compile ({}){remedy}", clipped(line.trim().as_bytes(), 300))
}

/// A hash of each of the program's files, by name.
pub fn content(path: &Path) -> Result<Vec<(String, [u8; 32])>, FileError> {
    let hashed = |name: &str, content: &[u8]| (name.to_owned(), blake3::hash(content).into());
    if path.is_dir() {
        let files = Folder::plain(path).list()?.files.into_iter();
        return files
            .map(|file| Ok(hashed(file.relative.as_str(), &files::read(&file.path, MAX_FILE_BYTES)?)))
            .collect();
    }
    match Languages::load(None).ok().and_then(|languages| Solution::open(path, &languages).ok()) {
        Some(Solution::Source(source)) => {
            Ok(source.files.iter().map(|file| hashed(&file.path, &file.content)).collect())
        }
        _ => Ok(vec![hashed(&files::extension(path), &files::read(path, MAX_FILE_BYTES)?)]),
    }
}
