//! The files that a source may draw on.

use relative_path::{RelativePath, RelativePathBuf};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What one folder holds, by the paths among the student's files.
#[derive(Clone, Default)]
pub struct Listing {
    /// Each with the place where it really lies.
    pub files: BTreeMap<RelativePathBuf, PathBuf>,
    pub folders: BTreeSet<RelativePathBuf>,
}

pub struct Neighbours {
    /// The folder on disk to list on demand, if the files were not given.
    root: Option<PathBuf>,
    by_folder: RefCell<HashMap<RelativePathBuf, Rc<Listing>>>,
}

impl Neighbours {
    /// What lies in `folder` and below it. Links are not followed.
    pub fn under(folder: &Path) -> Self {
        Self { root: fs::canonicalize(Path::new(".").join(folder)).ok(), by_folder: RefCell::default() }
    }

    pub fn among(files: impl IntoIterator<Item = (String, PathBuf)>) -> Self {
        let mut by_folder: HashMap<RelativePathBuf, Rc<Listing>> = HashMap::new();
        for (path, origin) in files {
            let path = RelativePathBuf::from(path);
            for folder in folders_above(&path).filter(|folder| folder.parent().is_some()) {
                let listing = by_folder.entry(folder_of(folder).to_owned()).or_default();
                Rc::make_mut(listing).folders.insert(folder.to_owned());
            }
            Rc::make_mut(by_folder.entry(folder_of(&path).to_owned()).or_default()).files.insert(path, origin);
        }
        Self { root: None, by_folder: RefCell::new(by_folder) }
    }

    pub(super) fn list(&self, folder: &RelativePath) -> Rc<Listing> {
        let mut by_folder = self.by_folder.borrow_mut();
        Rc::clone(by_folder.entry(folder.to_owned()).or_insert_with(|| Rc::new(self.read(folder))))
    }

    fn read(&self, folder: &RelativePath) -> Listing {
        let mut listing = Listing::default();
        for entry in self.root.iter().flat_map(|root| fs::read_dir(folder.to_path(root))).flatten().flatten() {
            let (Ok(kind), Ok(name)) = (entry.file_type(), entry.file_name().into_string()) else { continue };
            if kind.is_file() {
                listing.files.insert(folder.join(name), entry.path());
            } else if kind.is_dir() {
                listing.folders.insert(folder.join(name));
            }
        }
        listing
    }

    /// The file at a normalised path, in other letter case if need be, as on Windows.
    /// It goes down through the listings, so no path leads out of the top or through a link.
    pub(super) fn find(&self, path: &RelativePath) -> Option<(RelativePathBuf, PathBuf)> {
        let mut folder = RelativePathBuf::new();
        for name in folder_of(path).iter() {
            folder = most_alike(self.list(&folder).folders.iter(), name)?.clone();
        }
        let listing = self.list(&folder);
        let found = most_alike(listing.files.keys(), path.file_name()?)?;
        Some((found.clone(), listing.files.get(found)?.clone()))
    }
}

fn most_alike<'a>(paths: impl Iterator<Item = &'a RelativePathBuf>, name: &str) -> Option<&'a RelativePathBuf> {
    let alike = paths.filter(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
    alike.min_by_key(|path| path.file_name() != Some(name))
}

pub fn folder_of(path: &RelativePath) -> &RelativePath {
    path.parent().unwrap_or(RelativePath::new(""))
}

/// From the one that holds `path` up to the top.
pub fn folders_above(path: &RelativePath) -> impl Iterator<Item = &RelativePath> {
    std::iter::successors(path.parent(), |folder| folder.parent())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_found_in_any_case_but_never_outside() {
        let neighbours = Neighbours::among(["a.h", "A.h", "Lib/b.h"].map(|path| (path.to_owned(), PathBuf::new())));
        let paths =
            [("a.h", Some("a.h")), ("A.h", Some("A.h")), ("lib/B.h", Some("Lib/b.h")), ("../a.h", None), ("b.h", None)];
        for (path, expected) in paths {
            assert_eq!(neighbours.find(path.as_ref()).map(|(found, _)| found), expected.map(Into::into), "{path}");
        }
    }
}
