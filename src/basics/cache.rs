//! Builds and results, stored by content. A cache that cannot be used is only slower.
//!
//! There is one rule. A key covers all that its value depends on, and every value that was found is
//! kept, be it a compile error or a crash. Whatever the machine may have had a part in is an error,
//! and so is never kept.

use crate::basics::files;
use crate::basics::parallel::lock;
use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::HashSet;
use std::fs::{self, DirBuilder, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

pub const MAX_CACHE_BYTES: u64 = 512 * crate::basics::limits::MIB;

/// Looking at more would take longer than most of what the cache saves.
const MOST_STAMPED_FILES: usize = 300_000;

pub type Key = blake3::Hash;

/// The hash of any plain data. What cannot be serialised gets a key that nothing else has.
pub fn key(content: &impl Serialize) -> Key {
    postcard::to_stdvec(content).map_or_else(|_| unique_key(), |bytes| blake3::hash(&bytes))
}

fn unique_key() -> Key {
    blake3::hash(&RandomState::new().hash_one(()).to_le_bytes())
}

/// Changes whenever one of `roots`, or anything down to `depth` below them, comes, goes or is changed.
/// If that is too much to look at, it is never the same twice.
pub fn tree_stamp(roots: &[PathBuf], depth: usize) -> Key {
    let walks = roots.iter().map(|root| WalkDir::new(root).max_depth(depth).follow_links(true).sort_by_file_name());
    // Python writes these whenever anyone imports a module, and checks them itself.
    let entries = walks.flat_map(|walk| walk.into_iter().filter_entry(|entry| entry.file_name() != "__pycache__"));
    let mut hasher = blake3::Hasher::new();
    for (seen, entry) in entries.flatten().enumerate() {
        if seen == MOST_STAMPED_FILES {
            return unique_key();
        }
        hasher.update(entry.path().as_os_str().as_encoded_bytes());
        // A folder's own stamp stands for its entries, where those are not looked at.
        let is_leaf = !entry.file_type().is_dir() || entry.depth() == depth;
        if let Some(file) = is_leaf.then(|| entry.metadata().ok()).flatten() {
            // Unlike the time of modification, that of the last change cannot be set back.
            hasher.update(key(&(file.size(), file.ctime(), file.ctime_nsec())).as_bytes());
        }
    }
    hasher.finalize()
}

pub fn default_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("bfsjudge"))
}

pub struct Cache {
    folder: Option<PathBuf>,
    /// Only the entries that this process wrote are read.
    fresh: bool,
    written: Mutex<HashSet<Key>>,
    /// Tells this build of the judge from any other.
    judge: Key,
    written_since_trim: AtomicU64,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>, fresh: bool) -> Self {
        let executable = std::env::current_exe().and_then(fs::metadata).ok();
        let stamp = executable.and_then(|file| Some((file.len(), file.modified().ok()?)));
        let is_usable = |folder: &PathBuf| DirBuilder::new().recursive(true).mode(0o700).create(folder).is_ok();
        Self {
            folder: folder.filter(|folder| stamp.is_some() && is_usable(folder)),
            fresh,
            written: Mutex::default(),
            judge: key(&(env!("CARGO_PKG_VERSION"), stamp)),
            written_since_trim: AtomicU64::new(0),
        }
    }

    fn path(&self, entry: &Key) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(key(&(self.judge.as_bytes(), entry.as_bytes())).to_hex().as_str()))
    }

    fn path_to_read(&self, key: &Key) -> Option<PathBuf> {
        self.path(key).filter(|_| !self.fresh || lock(&self.written).contains(key))
    }

    pub fn has(&self, key: &Key) -> bool {
        self.path_to_read(key).is_some_and(|path| path.exists())
    }

    /// The stored value, or else what `find` gives. An error is never stored.
    pub fn remember<T: Serialize + DeserializeOwned, E>(
        &self,
        key: &Key,
        find: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.get(key).map_or_else(|| find().inspect(|found| self.put(key, found)), Ok)
    }

    /// An entry that is damaged, or that was stored under another key, is not found.
    pub fn get<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        let mut file = File::open(self.path_to_read(key)?).ok()?;
        let (mut checksum, mut content) = ([0; blake3::OUT_LEN], Vec::new());
        file.read_exact(&mut checksum).and_then(|()| file.read_to_end(&mut content)).ok()?;
        _ = file.set_modified(SystemTime::now());
        (blake3::keyed_hash(key.as_bytes(), &content) == checksum).then(|| rmp_serde::from_slice(&content).ok())?
    }

    pub fn put(&self, key: &Key, value: &impl Serialize) {
        let (Some(path), Ok(content)) = (self.path(key), rmp_serde::to_vec_named(value)) else { return };
        let written = files::write(&path, |out| {
            out.write_all(blake3::keyed_hash(key.as_bytes(), &content).as_bytes())?;
            out.write_all(&content)
        });
        if written.is_ok() {
            lock(&self.written).insert(*key);
        } else {
            // What is there is out of date.
            _ = fs::remove_file(path);
        }
        if self.written_since_trim.fetch_add(content.len() as u64, Ordering::Relaxed) > MAX_CACHE_BYTES / 8 {
            self.trim();
        }
    }

    /// Removes the entries that were used longest ago, down to the size bound.
    fn trim(&self) {
        self.written_since_trim.store(0, Ordering::Relaxed);
        let listing = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut entries: Vec<_> = listing
            .filter_map(|entry| {
                let file = entry.metadata().ok()?;
                Some((file.modified().ok()?, file.len().next_multiple_of(4096), entry.path()))
            })
            .collect();
        entries.sort_unstable_by_key(|&(used, ..)| std::cmp::Reverse(used));
        let mut total = 0;
        for (_, size, path) in entries {
            total += size;
            if total > MAX_CACHE_BYTES {
                _ = fs::remove_file(path);
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.written_since_trim.get_mut() > 0 {
            self.trim();
        }
    }
}

/// Enough of a hash to name its content.
pub fn short(key: &Key) -> String {
    key.to_hex()[..24].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_kept_and_errors_are_not() {
        let folder = tempfile::tempdir().unwrap();
        let open = |fresh| Cache::new(Some(folder.path().to_owned()), fresh);
        let ask = |cache: &Cache, found: Result<u8, ()>| cache.remember(&key(&"question"), || found);
        assert_eq!(ask(&open(false), Err(())), Err(()));
        assert_eq!(ask(&open(false), Ok(1)), Ok(1));
        assert_eq!(ask(&open(false), Ok(2)), Ok(1));
        let fresh = open(true);
        assert_eq!([ask(&fresh, Ok(3)), ask(&fresh, Ok(4)), ask(&open(false), Ok(5))], [Ok(3); 3]);
    }

    #[test]
    fn what_cannot_be_serialised_matches_nothing() {
        let path = PathBuf::from(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xff"));
        assert_ne!(key(&path), key(&path));
    }
}
