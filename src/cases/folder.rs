//! A folder of the teacher's, which may have come as a zip.

use super::naming::{self, Role};
use super::unzip::unzip;
use crate::basics::files::{self, AtPath, FileError};
use relative_path::RelativePathBuf;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;
use walkdir::WalkDir;

#[derive(Clone)]
pub struct Folder {
    /// Where its files can be read.
    pub path: PathBuf,
    zip: Option<Arc<Unpacked>>,
}

struct Unpacked {
    zip: PathBuf,
    into: TempDir,
}

pub struct Listing {
    /// In the order of their paths.
    pub files: Vec<Listed>,
    /// The folder, its zip, and the links in it: all that leads to its files.
    pub locations: Vec<PathBuf>,
}

pub struct Listed {
    pub relative: RelativePathBuf,
    pub path: PathBuf,
}

impl Listed {
    pub fn top_folder(&self) -> Option<&str> {
        self.relative.parent()?.iter().next()
    }
}

impl Folder {
    pub fn plain(path: &Path) -> Self {
        Self { path: path.to_owned(), zip: None }
    }

    /// Whether `path` is a folder or a zip. ICPC packages may be called `.kpp`.
    pub fn is_at(path: &Path) -> bool {
        !files::is_standard_stream(path) && (path.is_dir() || ["zip", "kpp"].contains(&files::extension(path).as_str()))
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        if fs::metadata(path).at(path)?.is_dir() {
            return Ok(Self::plain(path));
        }
        let into = files::private_folder()?;
        unzip(path, into.path()).at(path)?;
        let top = wrapping_folder(into.path()).unwrap_or_else(|| into.path().to_owned());
        Ok(Self { path: top, zip: Some(Arc::new(Unpacked { zip: path.to_owned(), into })) })
    }

    /// The zip that it came as.
    pub fn zip(&self) -> Option<&Path> {
        Some(&self.zip.as_ref()?.zip)
    }

    /// What the user would call a file of this folder: `cases.zip/1.in`, and not its unpacked copy.
    pub fn shown(&self, file: &Path) -> PathBuf {
        let in_zip = |unpacked: &Unpacked| Some(unpacked.zip.join(file.strip_prefix(&unpacked.into).ok()?));
        self.zip.as_deref().and_then(in_zip).unwrap_or_else(|| file.to_owned())
    }

    /// The names of the folders at its top.
    pub fn subfolders(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.path().is_dir());
        let mut names: Vec<_> = folders.filter_map(|folder| folder.file_name().into_string().ok()).collect();
        names.sort_unstable();
        names
    }

    /// Lists it at any depth, without litter. Links are followed, but not round a loop.
    pub fn list(&self) -> Result<Listing, FileError> {
        let mut listing = Listing { files: Vec::new(), locations: vec![self.path.clone()] };
        listing.locations.extend(self.zip().map(Path::to_owned));
        let relative = |path: &Path| -> RelativePathBuf {
            path.strip_prefix(&self.path).unwrap_or(path).to_string_lossy().into_owned().into()
        };
        let entries = WalkDir::new(&self.path).follow_links(true).into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !files::is_litter(entry.file_name())) {
            match entry {
                Ok(entry) => {
                    if entry.path_is_symlink() {
                        listing.locations.push(entry.path().to_owned());
                    }
                    if entry.file_type().is_file() {
                        listing.files.push(Listed { relative: relative(entry.path()), path: entry.into_path() });
                    }
                }
                Err(error) => {
                    let path = error.path().unwrap_or(&self.path).to_owned();
                    // A broken link matters only if it is named like part of a case.
                    let is_stray_link = error.depth() > 0
                        && path.is_symlink()
                        && naming::read(&relative(&path)).is_none_or(|naming| naming.role == Role::Bare);
                    if let Some(cause) = error.into_io_error().filter(|_| !is_stray_link) {
                        return Err(cause).at(&self.shown(&path));
                    }
                }
            }
        }
        listing.files.sort_unstable_by(|left, right| left.relative.as_str().cmp(right.relative.as_str()));
        Ok(listing)
    }
}

/// The folder that was zipped whole. A group's own folder is not one, since its name says who may see its cases.
fn wrapping_folder(top: &Path) -> Option<PathBuf> {
    let mut entries = fs::read_dir(top).ok()?.flatten().filter(|entry| !files::is_litter(&entry.file_name()));
    let only = entries.next().filter(|_| entries.next().is_none())?;
    let is_group = ["sample", "secret"].iter().any(|group| only.file_name().eq_ignore_ascii_case(group));
    Some(only.path()).filter(|path| path.is_dir() && !is_group)
}
