//! Listing a download as plain files, with every archive in it opened.
//!
//! What comes out of an archive is stored under a number, never under its own name, so no name can lead anywhere.

mod archive;
mod entry;
mod kinds;
mod members;

#[cfg(test)]
pub use entry::listing;
pub use entry::{Entry, Holds, Kind, Node, Skip, stem};

use super::IntakeError;
use crate::basics::files::{AtPath, FileError};
use crate::basics::interrupt::Interrupt;
use crate::basics::limits::MIB;
use crate::basics::text::visible;
use crate::build::language::Languages;
use bytesize::ByteSize;
use kinds::ByName;
use relative_path::{RelativePath, RelativePathBuf};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const WHOLE_DOWNLOAD: Amount = Amount { files: 200_000, bytes: 2048 * MIB };
const DEEPEST_PATH: usize = 32;
/// So much of a file is enough to tell what it is.
const START_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Default)]
struct Amount {
    files: usize,
    /// Only of what is unpacked, which documents are not.
    bytes: u64,
}

impl Amount {
    fn check(self, limit: Self) -> io::Result<()> {
        if self.files <= limit.files && self.bytes <= limit.bytes {
            return Ok(());
        }
        let (files, size) = (limit.files, ByteSize(limit.bytes));
        Err(io::Error::other(format!("it holds more than the limit of {files} files or {size}")))
    }
}

#[derive(Clone, Copy)]
pub struct Unpacker<'a> {
    pub scratch: &'a Path,
    pub languages: &'a Languages,
    /// The teacher's own files and folders, which may lie among the students'.
    pub teachers_own: &'a [PathBuf],
    pub is_own_report: fn(&Path) -> bool,
    /// Whether a learning platform gave a file or folder this name.
    pub is_labelled: &'a dyn Fn(&str) -> bool,
    pub interrupt: &'a Interrupt,
}

/// An unpacking under way.
struct Listing<'a> {
    unpacker: Unpacker<'a>,
    entries: Vec<Entry>,
    /// What was written to the scratch folder, in order.
    stored: Vec<PathBuf>,
    used: Amount,
}

impl Unpacker<'_> {
    /// Every file of a folder or an archive, sorted by path.
    pub fn list(self, download: &Path) -> Result<Vec<Entry>, IntakeError> {
        let mut listing = Listing { unpacker: self, entries: Vec::new(), stored: Vec::new(), used: Amount::default() };
        let listed = match fs::metadata(download).at(download)?.is_dir() {
            true => listing.add_folder(download),
            false => listing.add_members(download, RelativePath::new(""), 0).at(download),
        };
        self.interrupt.check()?;
        listed?;
        Ok(tidied(listing.entries))
    }
}

/// A path on disk as the download's entries have it.
pub fn path_within(root: &Path, path: &Path) -> Option<RelativePathBuf> {
    Some(path.strip_prefix(root).ok()?.iter().map(|part| visible(part.as_encoded_bytes())).collect())
}

fn too_deep() -> Kind {
    Kind::Unreadable(format!("folders are nested past the limit of {DEEPEST_PATH} here"))
}

impl Listing<'_> {
    fn add_folder(&mut self, download: &Path) -> Result<(), FileError> {
        let root = fs::canonicalize(download).at(download)?;
        let teachers_own: Vec<_> = self.unpacker.teachers_own.iter().flat_map(fs::canonicalize).collect();
        // In order, so that the same archives meet the download's limit on every machine.
        let mut walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
        while let Some(found) = walk.next() {
            let found = match found {
                Ok(found) => found,
                Err(error) if error.depth() == 0 => return Err(error).at(download),
                Err(error) => {
                    let path = error.path().and_then(|path| path_within(&root, path)).unwrap_or_default();
                    self.add(path, Kind::Unreadable(io::Error::from(error).kind().to_string())).at(download)?;
                    continue;
                }
            };
            let path = path_within(&root, found.path()).unwrap_or_default();
            let is_teachers = teachers_own.iter().any(|own| own == found.path());
            let kind = if is_teachers { Kind::Skipped(Skip::Teachers) } else { self.kind_on_disk(&found, &path) };
            if found.file_type().is_dir() && kind != Kind::EmptyFolder {
                walk.skip_current_dir();
            }
            self.add(path, kind).at(download)?;
        }
        Ok(())
    }

    fn kind_on_disk(&mut self, found: &DirEntry, path: &RelativePath) -> Kind {
        let has_sign = || kinds::ENVIRONMENT_SIGNS.iter().any(|sign| found.path().with_file_name(sign).exists());
        match (kinds::skip(path, has_sign), found.file_type()) {
            (Some(skip), _) => Kind::Skipped(skip),
            _ if found.depth() > DEEPEST_PATH => too_deep(),
            (_, form) if form.is_symlink() && self.by_name(path) != ByName::Document => Kind::SymbolicLink,
            (_, form) if form.is_file() => self.kind_of_file(path, found.path(), 0),
            (_, form) if !form.is_dir() => Kind::Document,
            _ if (self.unpacker.is_own_report)(found.path()) => Kind::Skipped(Skip::OwnReport),
            _ => Kind::EmptyFolder,
        }
    }

    fn by_name(&self, path: &RelativePath) -> ByName {
        kinds::by_name(path.file_name().unwrap_or_default(), self.unpacker.languages)
    }

    /// An archive's members are added on the way. `nesting` is the number of archives around the file.
    fn kind_of_file(&mut self, path: &RelativePath, file: &Path, nesting: usize) -> Kind {
        match self.by_name(path) {
            ByName::Source => Kind::Source(file.to_owned()),
            ByName::Header => Kind::Header(file.to_owned()),
            ByName::Foreign => Kind::Foreign,
            _ if (self.unpacker.is_own_report)(file) => Kind::Skipped(Skip::OwnReport),
            ByName::Document => Kind::Document,
            ByName::Archive => self.open_inner_archive(path, file, nesting + 1),
            ByName::Unknown => {
                let mut start = Vec::new();
                match File::open(file).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)) {
                    Ok(_) => Kind::Unknown(file.to_owned(), kinds::by_content(&start)),
                    Err(error) => Kind::Unreadable(error.kind().to_string()),
                }
            }
        }
    }

    /// A student's archive that cannot be opened is that student's trouble, and no one else's.
    fn open_inner_archive(&mut self, path: &RelativePath, file: &Path, nesting: usize) -> Kind {
        let (entries, stored, used) = (self.entries.len(), self.stored.len(), self.used);
        let Err(error) = self.add_members(file, path, nesting) else { return Kind::EmptyFolder };
        self.entries.truncate(entries);
        self.stored.drain(stored..).for_each(|file| _ = fs::remove_file(file));
        self.used = used;
        Kind::Unreadable(error.to_string())
    }

    fn add(&mut self, path: RelativePathBuf, kind: Kind) -> io::Result<()> {
        self.unpacker.interrupt.check().map_err(io::Error::other)?;
        self.used.files += usize::from(!matches!(kind, Kind::Skipped(_)));
        self.entries.push(Entry { path, kind });
        self.used.check(WHOLE_DOWNLOAD)
    }
}

/// Sorted, with each path once, and without the folders that turned out to hold something.
fn tidied(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    let mut tidy: Vec<Entry> = Vec::with_capacity(entries.len());
    for entry in entries {
        tidy.pop_if(|last| last.kind == Kind::EmptyFolder && entry.path.starts_with(&last.path));
        match tidy.last_mut().filter(|last| last.path == entry.path) {
            None => tidy.push(entry),
            Some(twin) if entry.kind == Kind::EmptyFolder || is_same(&twin.kind, &entry.kind) => {}
            Some(twin) => twin.kind = Kind::Unreadable("the archive holds two different files at this path".into()),
        }
    }
    tidy
}

/// The same, as far as judging goes.
fn is_same(one: &Kind, other: &Kind) -> bool {
    match (one, other) {
        (Kind::Source(one), Kind::Source(other)) | (Kind::Header(one), Kind::Header(other)) => {
            fs::read(one).is_ok_and(|one| fs::read(other).is_ok_and(|other| one == other))
        }
        (Kind::Unknown(_, one), Kind::Unknown(_, other)) => one == other,
        _ => one == other,
    }
}
