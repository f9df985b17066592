//! The files that were judged, as `PROBLEM/STUDENT/...`, for an appeal or a plagiarism checker.

use super::file_names::stems;
use super::recognise::SOURCES_LIST;
use crate::basics::files::{self, AtPath, FileError};
use crate::intake::Plan;
use crate::results::{Outcome, Results};
use relative_path::{Component, RelativePath};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::{fs, io};

/// The hash of each file that we wrote, by its path inside the folder.
type Written = BTreeMap<String, String>;

fn hash(content: &[u8]) -> String {
    blake3::hash(content).to_hex().to_string()
}

/// Fails unless the folder is new, empty, or one that we wrote.
pub fn check_folder(folder: &Path) -> Result<(), FileError> {
    let is_free = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => true,
        listing => listing.at(folder)?.next().is_none() || folder.join(SOURCES_LIST).is_file(),
    };
    if is_free { Ok(()) } else { Err(io::Error::other("--sources needs a new or empty folder")).at(folder) }
}

/// Replaces or removes only what an earlier grading wrote and nobody has changed since.
pub fn write(plan: &Plan, results: &Results, folder: &Path) -> Result<(), FileError> {
    let wanted = judged_files(plan, results);
    let list = folder.join(SOURCES_LIST);
    let mut written: Written =
        fs::read(&list).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
    let on_disk = |path: &str| fs::read(folder.join(path)).ok().map(|content| hash(&content));
    for (path, content) in &wanted {
        if on_disk(path).is_some_and(|found| Some(&found) != written.get(path) && found != hash(content)) {
            return Err(io::Error::other(
                "this was changed since it was written. Move it away, or name another folder",
            ))
            .at(&folder.join(path));
        }
    }
    // The other shards may write to the same folder.
    if results.shard.is_none() {
        for (path, old) in std::mem::take(&mut written) {
            if !wanted.contains_key(&path) && is_inside(&path) && on_disk(&path) == Some(old) {
                let path = folder.join(path);
                fs::remove_file(&path).at(&path)?;
                path.ancestors()
                    .skip(1)
                    .take_while(|above| *above != folder)
                    .for_each(|above| _ = fs::remove_dir(above));
            }
        }
    }
    for (path, content) in wanted {
        let target = folder.join(&path);
        fs::create_dir_all(target.parent().unwrap_or(folder)).at(&target)?;
        files::write(&target, |out| out.write_all(content))?;
        written.insert(path, hash(content));
    }
    fs::create_dir_all(folder).at(folder)?;
    files::write(&list, |out| Ok(serde_json::to_writer(out, &written)?))
}

fn is_inside(path: &str) -> bool {
    !path.starts_with('/') && RelativePath::new(path).components().all(|part| part != Component::ParentDir)
}

fn judged_files<'a>(plan: &'a Plan, results: &Results) -> BTreeMap<String, &'a [u8]> {
    let students: Vec<_> = results.results.chunk_by(Outcome::is_same_student).map(|rows| &rows[0]).collect();
    let identities = students.iter().map(|student| (&student.name, &student.id));
    let folders: HashMap<_, _> = identities.zip(stems(&students)).collect();
    let mut wanted = BTreeMap::new();
    for row in &plan.rows {
        let folder = folders.get(&(&row.student.name, &row.student.id));
        let (Some(source), Some(folder)) = (row.source(), folder) else { continue };
        let own_folder = RelativePath::new(&row.problem.replace(['/', '.'], "_")).join(folder);
        for file in &source.files {
            let parts = file.own_path.components().filter(|part| matches!(part, Component::Normal(_)));
            let path = parts.fold(own_folder.clone(), |path, part| path.join(part.as_str()));
            wanted.insert(path.into_string(), &*file.original);
        }
    }
    wanted
}
