//! Builds and results, stored by content. A cache that cannot be used is only slower.

use crate::basics::files;
use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, DirBuilder, File};
use std::io::Read;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

pub const MAX_CACHE_BYTES: u64 = 512 * crate::basics::limits::MIB;

pub type Key = blake3::Hash;

/// The hash of any plain data.
pub fn key(content: &impl Serialize) -> Key {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&postcard::to_stdvec(content).unwrap_or_default());
    hasher.finalize()
}

/// Changes whenever the file is replaced.
pub fn file_stamp(path: &Path) -> String {
    let file = fs::metadata(path).ok();
    format!("{:?}", file.map(|file| (file.len(), file.modified().ok())))
}

pub fn default_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("bfsjudge"))
}

pub struct Cache {
    folder: Option<PathBuf>,
    /// Entries are written but not read.
    fresh: bool,
    /// Tells this build of the judge from any other.
    judge: String,
    written_since_trim: AtomicU64,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>, fresh: bool) -> Self {
        let folder = folder.filter(|folder| DirBuilder::new().recursive(true).mode(0o700).create(folder).is_ok());
        let stamp = std::env::current_exe().map(|path| file_stamp(&path)).unwrap_or_default();
        let judge = format!("{} {stamp}", env!("CARGO_PKG_VERSION"));
        Self { folder, fresh, judge, written_since_trim: AtomicU64::new(0) }
    }

    fn path(&self, entry: &Key) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(key(&(&self.judge, entry.as_bytes())).to_hex().as_str()))
    }

    pub fn has(&self, key: &Key) -> bool {
        !self.fresh && self.path(key).is_some_and(|path| path.exists())
    }

    /// The stored value, or else what `find` gives. An error is never stored.
    pub fn remember<T: Serialize + DeserializeOwned, E>(
        &self,
        key: &Key,
        find: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(known) = self.get(key).and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(known);
        }
        let found = find()?;
        if let Ok(bytes) = serde_json::to_vec(&found) {
            self.put(key, &bytes);
        }
        Ok(found)
    }

    /// An entry that is damaged, or that was stored under another key, is not found.
    pub fn get(&self, key: &Key) -> Option<Vec<u8>> {
        let mut file = File::open(self.path(key).filter(|_| !self.fresh)?).ok()?;
        let (mut checksum, mut content) = ([0; blake3::OUT_LEN], Vec::new());
        file.read_exact(&mut checksum).and_then(|()| file.read_to_end(&mut content)).ok()?;
        _ = file.set_modified(SystemTime::now());
        (blake3::keyed_hash(key.as_bytes(), &content) == checksum).then_some(content)
    }

    pub fn put(&self, key: &Key, content: &[u8]) {
        let Some(path) = self.path(key) else { return };
        _ = files::write(&path, |out| {
            out.write_all(blake3::keyed_hash(key.as_bytes(), content).as_bytes())?;
            out.write_all(content)
        });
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
