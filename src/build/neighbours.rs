//! The files that a source may draw on, by relative paths with `/`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Files by their relative path and their real one.
type Listing = Rc<Vec<(String, PathBuf)>>;

pub struct Neighbours {
    /// The folder on disk to list on demand, if the files were not given.
    root: Option<PathBuf>,
    by_folder: RefCell<HashMap<String, Listing>>,
}

impl Neighbours {
    /// What lies in `folder` and below it. Links are not followed.
    pub fn under(folder: &Path) -> Self {
        Self { root: fs::canonicalize(Path::new(".").join(folder)).ok(), by_folder: RefCell::default() }
    }

    pub fn among(files: impl IntoIterator<Item = (String, PathBuf)>) -> Self {
        let mut by_folder: HashMap<String, Listing> = HashMap::new();
        for file in files {
            Rc::make_mut(by_folder.entry(folder_of(&file.0).to_owned()).or_default()).push(file);
        }
        Self { root: None, by_folder: RefCell::new(by_folder) }
    }

    pub fn list(&self, folder: &str) -> Listing {
        let mut by_folder = self.by_folder.borrow_mut();
        let listing = by_folder.entry(folder.to_owned()).or_insert_with(|| {
            let on_disk = self.root.iter().map(|root| root.join(folder));
            let entries = on_disk.filter(|path| fs::canonicalize(path).is_ok_and(|real| real == *path));
            let mut files: Vec<_> = (entries.flat_map(fs::read_dir).flatten().flatten())
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
                .filter_map(|entry| Some((joined(folder, entry.file_name().to_str()?)?, entry.path())))
                .collect();
            files.sort_unstable();
            Rc::new(files)
        });
        Rc::clone(listing)
    }

    pub fn find(&self, path: &str, in_any_case: bool) -> Option<PathBuf> {
        let listing = self.list(folder_of(path));
        let exact = listing.iter().find(|(name, _)| name == path);
        let similar = || listing.iter().find(|(name, _)| in_any_case && name.eq_ignore_ascii_case(path));
        exact.or_else(similar).map(|(_, origin)| origin.clone())
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// `path` from `folder`, or `None` if that is absolute or leads out of the top.
pub fn joined(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    (!path.starts_with('/')).then(|| parts.join("/"))
}
