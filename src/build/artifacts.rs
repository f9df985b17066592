//! The files in a build folder.

use crate::basics::files::{AtPath, FileError};
use crate::basics::limits::MIB;
use std::fs::{self, OpenOptions, Permissions};
use std::io::Write;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use walkdir::WalkDir;

const MAX_CACHED_BYTES: u64 = 16 * MIB;
const EXECUTABLE: u32 = 0o700;

/// A path inside the folder, and the content.
pub type Artifact = (String, Vec<u8>);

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
    let sources = folder.join("src");
    for entry in WalkDir::new(folder).into_iter().filter_entry(|entry| entry.path() != sources) {
        let entry = entry.at(folder)?;
        let path = entry.path();
        if entry.file_type().is_file() {
            fs::set_permissions(path, Permissions::from_mode(EXECUTABLE)).at(path)?;
            total += entry.metadata().at(path)?.len();
            if total <= MAX_CACHED_BYTES {
                let relative = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
                artifacts.push((relative.into_owned(), fs::read(path).at(path)?));
            }
        }
    }
    Ok((total <= MAX_CACHED_BYTES).then_some(artifacts))
}
