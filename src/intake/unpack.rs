//! Listing a download as plain files, with every zip in it opened.
//!
//! What comes out of a zip is stored under a number, never under its own name, so no name can
//! lead anywhere.

use crate::basics::files::{self, AtPath, FileError};
use crate::basics::interrupt::Interrupt;
use crate::basics::limits::MIB;
use crate::build::MAX_SOURCE_BYTES;
use bytesize::ByteSize;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::ZipArchive;

const WHOLE_DOWNLOAD: Allowance = Allowance { entries: 200_000, bytes: 2048 * MIB };
const ONE_INNER_ZIP: Allowance = Allowance { entries: 10_000, bytes: 64 * MIB };
const DEEPEST_ZIP: usize = 3;
/// Folders of other people's code that tools put into a project.
const GENERATED: [&str; 4] = ["cmakefiles", "node_modules", "site-packages", "venv"];

#[derive(Clone, Debug)]
pub struct Entry {
    /// From the top of the download. A zip counts as a folder.
    pub path: Vec<String>,
    pub kind: Kind,
}

impl Entry {
    /// Whether the part of the path at `depth` is a folder or a zip.
    pub fn is_folder_at(&self, depth: usize) -> bool {
        self.path.len() > depth + 1 || matches!(self.kind, Kind::Folder)
    }
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A file that may be needed, and where to read it.
    File(PathBuf),
    /// A file of no use to the judge.
    Document,
    Folder,
    Link,
    Unreadable(String),
}

#[derive(Clone, Copy)]
struct Allowance {
    entries: usize,
    bytes: u64,
}

pub struct Unpacker<'a> {
    pub scratch: &'a Path,
    /// Whether a file of this name may be needed.
    pub is_needed: &'a dyn Fn(&str) -> bool,
    /// The teacher's own folders, which may lie among the students'.
    pub skipped: &'a [PathBuf],
    pub interrupt: &'a Interrupt,
}

struct Listing {
    entries: Vec<Entry>,
    files_stored: usize,
    left: Allowance,
}

fn is_litter(name: &str, depth: usize) -> bool {
    files::is_litter(name.as_ref()) || (depth > 0 && GENERATED.contains(&name.to_lowercase().as_str()))
}

pub fn is_zip(name: &str) -> bool {
    files::extension(name.as_ref()) == "zip"
}

impl Unpacker<'_> {
    pub fn list(&self, download: &Path) -> Result<Vec<Entry>, FileError> {
        let mut listing = Listing { entries: Vec::new(), files_stored: 0, left: WHOLE_DOWNLOAD };
        if fs::metadata(download).at(download)?.is_dir() {
            self.list_folder(&fs::canonicalize(download).at(download)?, &mut listing)?;
        } else {
            self.list_zip(download, &[], 0, WHOLE_DOWNLOAD, &mut listing).at(download)?;
        }
        listing.entries.sort_by(|left, right| left.path.cmp(&right.path));
        Ok(listing.entries)
    }

    fn list_folder(&self, root: &Path, listing: &mut Listing) -> Result<(), FileError> {
        let skipped: Vec<_> = self.skipped.iter().flat_map(fs::canonicalize).collect();
        let parts = |path: &Path| -> Vec<_> {
            path.strip_prefix(root)
                .unwrap_or(path)
                .iter()
                .map(|part| crate::basics::text::visible(part.as_encoded_bytes()))
                .collect()
        };
        let walk = WalkDir::new(root).min_depth(1).into_iter().filter_entry(|found| {
            !is_litter(&found.file_name().to_string_lossy(), found.depth() - 1)
                && !skipped.iter().any(|path| path == found.path())
        });
        for found in walk {
            let (path, kind) = match found {
                Err(error) if error.depth() == 0 => return Err(error).at(root),
                Err(error) => {
                    (parts(error.path().unwrap_or(root)), Kind::Unreadable(io::Error::from(error).kind().to_string()))
                }
                // A folder that only holds one of the teacher's is no student.
                Ok(found) if skipped.iter().any(|path| path.starts_with(found.path())) => continue,
                Ok(found) => {
                    let name = found.file_name().to_string_lossy();
                    let kind = match found.file_type() {
                        kind if kind.is_dir() => Kind::Folder,
                        kind if kind.is_symlink() => Kind::Link,
                        kind if kind.is_file() && (is_zip(&name) || (self.is_needed)(&name)) => {
                            Kind::File(found.path().to_owned())
                        }
                        _ => Kind::Document,
                    };
                    (parts(found.path()), kind)
                }
            };
            self.add(Entry { path, kind }, 0, listing).at(root)?;
        }
        Ok(())
    }

    /// A student's zip that cannot be opened is that student's trouble, and no one else's.
    fn add(&self, mut entry: Entry, depth: usize, listing: &mut Listing) -> io::Result<()> {
        self.interrupt.check().map_err(io::Error::other)?;
        listing.left.entries = listing.left.entries.checked_sub(1).ok_or_else(|| too_much(WHOLE_DOWNLOAD))?;
        if let (Kind::File(zip), Some(name)) = (&entry.kind, entry.path.last())
            && is_zip(name)
        {
            let (known, left) = (listing.entries.len(), listing.left);
            let opened = self.list_zip(zip, &entry.path, depth + 1, ONE_INNER_ZIP, listing);
            if depth > 0 {
                fs::remove_file(zip)?;
            }
            entry.kind = match opened {
                Ok(()) => Kind::Folder,
                Err(error) => {
                    for dropped in listing.entries.drain(known..) {
                        if let Kind::File(stored) = dropped.kind {
                            fs::remove_file(stored)?;
                        }
                    }
                    listing.left = left;
                    Kind::Unreadable(error.to_string())
                }
            };
        }
        listing.entries.push(entry);
        Ok(())
    }

    fn list_zip(
        &self,
        zip: &Path,
        inside: &[String],
        depth: usize,
        allowed: Allowance,
        listing: &mut Listing,
    ) -> io::Result<()> {
        if depth > DEEPEST_ZIP {
            return Err(io::Error::other(format!("zips are nested more than {DEEPEST_ZIP} deep")));
        }
        let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))
            .map_err(|error| io::Error::other(format!("this is not a zip that can be read ({error})")))?;
        if archive.len() > allowed.entries {
            return Err(too_much(allowed));
        }
        let (names, before) = (names(&mut archive)?, listing.left);
        for (index, name) in names.iter().enumerate() {
            let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            let path: Vec<_> = inside.iter().cloned().chain(parts.map(crate::basics::text::visible)).collect();
            if path.len() == inside.len() || path.iter().enumerate().any(|(depth, part)| is_litter(part, depth)) {
                continue;
            }
            let kind = if name.ends_with(['/', '\\']) {
                Kind::Folder
            } else if archive.by_index_raw(index)?.is_symlink() {
                Kind::Link
            } else if is_zip(name) || (self.is_needed)(name) {
                // One byte past its limit is enough for a file to be refused later.
                let most = if is_zip(name) { ONE_INNER_ZIP.bytes } else { MAX_SOURCE_BYTES } + 1;
                listing.files_stored += 1;
                let stored = self.scratch.join(listing.files_stored.to_string());
                let mut target = File::create(&stored)?;
                match archive
                    .by_index(index)
                    .map_err(io::Error::from)
                    .and_then(|file| io::copy(&mut file.take(most), &mut target))
                {
                    Ok(length) if is_zip(name) && length == most => {
                        Kind::Unreadable(too_much(ONE_INNER_ZIP).to_string())
                    }
                    Ok(length) => {
                        listing.left.bytes =
                            listing.left.bytes.checked_sub(length).ok_or_else(|| too_much(WHOLE_DOWNLOAD))?;
                        Kind::File(stored)
                    }
                    Err(error) => Kind::Unreadable(error.to_string()),
                }
            } else {
                Kind::Document
            };
            self.add(Entry { path, kind }, depth, listing)?;
            if before.bytes - listing.left.bytes > allowed.bytes
                || before.entries - listing.left.entries > allowed.entries
            {
                return Err(too_much(allowed));
            }
        }
        Ok(())
    }
}

fn too_much(allowed: Allowance) -> io::Error {
    io::Error::other(format!(
        "it holds more than the limit of {} files or {}",
        allowed.entries,
        ByteSize(allowed.bytes)
    ))
}

/// Windows writes names in the system's code page, and does not say which that is.
fn names(archive: &mut ZipArchive<impl Read + io::Seek>) -> io::Result<Vec<String>> {
    let raw = (0..archive.len()).map(|index| Ok(archive.by_index_raw(index)?.name_raw().to_vec()));
    let raw: Vec<Vec<u8>> = raw.collect::<io::Result<_>>()?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for name in raw.iter().filter(|name| str::from_utf8(name).is_err()) {
        detector.feed(name, false);
        detector.feed(b"\n", false);
    }
    detector.feed(b"", true);
    // A few short names are thin evidence, and these two problems are mostly set in China.
    let code_page: &Encoding = detector.guess(Some(b"cn"), Utf8Detection::Deny);
    let decode = |name| String::from_utf8(name).unwrap_or_else(|name| code_page.decode(name.as_bytes()).0.into_owned());
    Ok(raw.into_iter().map(decode).collect())
}
