//! The files in a build folder.

use super::source::SOURCE_FOLDER;
use crate::basics::files::{AtPath, FileError};
use crate::basics::limits::MIB;
use serde::{Deserialize, Serialize};
use std::fs::{self, OpenOptions, Permissions};
use std::io::Write;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use walkdir::WalkDir;

const MAX_CACHED_BYTES: u64 = 16 * MIB;
const EXECUTABLE: u32 = 0o700;

#[derive(Serialize, Deserialize)]
pub struct Artifact {
    /// Inside the build folder.
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub content: Vec<u8>,
}

pub fn write_file(folder: &Path, relative: &str, content: &[u8]) -> Result<(), FileError> {
    let path = folder.join(relative);
    fs::create_dir_all(path.parent().unwrap_or(folder)).at(&path)?;
    let file = OpenOptions::new().write(true).create_new(true).mode(EXECUTABLE).open(&path);
    file.and_then(|mut file| file.write_all(content)).at(&path)
}

/// Makes what the compiler wrote executable, which a confined linker cannot. Returns it all,
/// unless that is too much to cache.
pub fn collect_artifacts(folder: &Path) -> Result<Option<Vec<Artifact>>, FileError> {
    let (mut artifacts, mut total) = (Vec::new(), 0);
    let sources = folder.join(SOURCE_FOLDER);
    for entry in WalkDir::new(folder).into_iter().filter_entry(|entry| entry.path() != sources) {
        let entry = entry.at(folder)?;
        let path = entry.path();
        if entry.file_type().is_file() {
            fs::set_permissions(path, Permissions::from_mode(EXECUTABLE)).at(path)?;
            total += entry.metadata().at(path)?.len();
            if total <= MAX_CACHED_BYTES {
                let relative = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
                artifacts.push(Artifact { path: relative.into_owned(), content: fs::read(path).at(path)? });
            }
        }
    }
    Ok((total <= MAX_CACHED_BYTES).then_some(artifacts))
}
