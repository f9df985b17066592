//! Checking, before any work is done, that the reports can be written and replace nothing of the user's.

use super::publish::{Destinations, PublishError};
use super::recognise::{is_own_report, report_kind};
use super::sources;
use crate::basics::files::{self, AtPath, FileError};
use crate::build::language::Languages;
use crate::course::gradebook::Gradebook;
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

/// The same for every spelling of one path, even before the file is there.
pub fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let in_real_folder = || Some(real(path.parent()?).join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(in_real_folder).unwrap_or(path)
}

fn refuse(path: &Path, cause: &str) -> Result<(), FileError> {
    Err(io::Error::other(cause)).at(path)
}

fn holds_something(path: &Path) -> bool {
    !files::is_standard_stream(path) && fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// `inputs` are what the command reads.
pub fn check(
    to: &Destinations,
    gradebook: Option<&Gradebook>,
    inputs: &[&Path],
    languages: &Languages,
) -> Result<(), PublishError> {
    check_apart(to, inputs)?;
    for (kind, path) in to.files() {
        files::check_writable(path)?;
        // The baseline is read as results in any case, however it was formatted since.
        if holds_something(path) && report_kind(path) != Some(kind) && !to.is_baseline(path) {
            refuse(
                path,
                "this file is there already, and is no earlier report of that kind. Name another, or remove it",
            )?;
        }
    }
    if let Some((gradebook, path)) = gradebook.zip(to.gradebook.as_deref()) {
        files::check_writable(path)?;
        if holds_something(path) && !gradebook.is_filled_copy(&fs::read(path).at(path)?) {
            refuse(
                path,
                "this file is there already, and was not filled in from this export. Name another, or remove it",
            )?;
        }
    }
    if let Some(folder) = &to.sources {
        sources::check_folder(folder)?;
    }
    if let Some(folder) = to.feedback_folder() {
        check_feedback_folder(folder, languages)?;
    }
    let paths = to.written();
    Ok(paths.iter().try_for_each(|path| inputs.iter().try_for_each(|input| check_not_among_work(path, input)))?)
}

fn check_apart(to: &Destinations, inputs: &[&Path]) -> Result<(), FileError> {
    let mut taken: Vec<_> =
        inputs.iter().filter(|path| !files::is_standard_stream(path)).map(|path| real(path)).collect();
    for path in to.written() {
        let is_old_results = to.is_baseline(path) && to.json.as_deref() != Some(path);
        if (taken.contains(&real(path)) || is_old_results) && path != Path::new("/dev/null") {
            return refuse(path, "this is already an input or another report. Give each report a path of its own");
        }
        taken.push(real(path));
    }
    Ok(())
}

fn check_feedback_folder(folder: &Path, languages: &Languages) -> Result<(), FileError> {
    let nearest = real(folder).ancestors().find(|above| above.exists()).map(Path::to_owned).unwrap_or_default();
    files::check_writable(&nearest.join(".feedback"))
        .map_err(|error| FileError { path: folder.to_owned(), ..error })?;
    let is_work =
        |path: &Path| languages.of_file(path).is_some() || (files::extension(path) == "zip" && !is_own_report(path));
    match WalkDir::new(folder).max_depth(2).into_iter().flatten().find(|entry| is_work(entry.path())) {
        Some(entry) => refuse(
            folder,
            &format!("--feedback needs a folder of its own, and this one holds {}", files::label(entry.path())),
        ),
        None => Ok(()),
    }
}

/// Inside a download, a report may lie at the top or in a folder of reports, but not in a student's folder.
fn check_not_among_work(path: &Path, download: &Path) -> Result<(), FileError> {
    let (real_path, download) = (real(path), real(download));
    let Some(top) = real_path.strip_prefix(&download).ok().and_then(|inside| inside.iter().next()) else {
        return Ok(());
    };
    let top = download.join(top);
    if !top.is_dir() || files::is_standard_stream(path) {
        return Ok(());
    }
    let is_passed_over = |entry: &walkdir::DirEntry| files::is_litter(entry.file_name()) || is_own_report(entry.path());
    let mut entries = WalkDir::new(top).into_iter().filter_entry(|entry| !is_passed_over(entry)).flatten();
    match entries.find(|entry| !entry.file_type().is_dir() && entry.path() != real_path) {
        Some(entry) => refuse(
            path,
            &format!(
                "this is among a student's files, such as {}. Give the report a place of its own",
                files::label(entry.path())
            ),
        ),
        None => Ok(()),
    }
}
