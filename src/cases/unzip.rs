//! Unpacking a zip of the teacher's under its own names, none of which may lead out of it.

use crate::basics::limits::MIB;
use crate::basics::text::visible;
use bstr::ByteSlice;
use bytesize::ByteSize;
use relative_path::RelativePath;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use zip::ZipArchive;

const MAX_ZIP_ENTRIES: usize = 200_000;
const MAX_UNPACKED_BYTES: u64 = 4096 * MIB;
const MAX_LINK_BYTES: u64 = 4096;

pub fn unzip(zip: &Path, into: &Path) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))
        .map_err(|error| io::Error::other(format!("this is not a zip that can be read ({error})")))?;
    let declared = archive.decompressed_size().unwrap_or(0);
    if archive.len() > MAX_ZIP_ENTRIES || declared > MAX_UNPACKED_BYTES.into() {
        return Err(too_much());
    }
    let (mut bytes_left, mut links) = (MAX_UNPACKED_BYTES, Vec::new());
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        // Windows PowerShell writes backslashes. Bytes of an unknown code page are spelled out, and so stay distinct.
        let name = visible(entry.name_raw().replace("\\", "/"));
        let path = inside(into, RelativePath::new(&name))?;
        if name.ends_with('/') {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(into))?;
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(MAX_LINK_BYTES))?;
            links.push((inside(into, &RelativePath::new(&name).with_file_name(target))?, path));
            continue;
        }
        // A checker may be a script or a compiled program.
        let mut file = File::options()
            .write(true)
            .create_new(true)
            .mode(0o700)
            .open(&path)
            .map_err(|error| about(&name, &error))?;
        let length = io::copy(&mut entry.by_ref().take(bytes_left + 1), &mut file);
        bytes_left = bytes_left.checked_sub(length.map_err(|error| about(&name, &error))?).ok_or_else(too_much)?;
    }
    // Links come last, so that no file is written through one.
    links.into_iter().try_for_each(|(target, link)| std::os::unix::fs::symlink(target, link))
}

fn inside(top: &Path, name: &RelativePath) -> io::Result<PathBuf> {
    let name = name.normalize();
    if name.starts_with("..") {
        return Err(about(name.as_str(), &"this leads out of the zip"));
    }
    Ok(name.to_path(top))
}

fn about(name: &str, cause: &dyn std::fmt::Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", visible(name)))
}

fn too_much() -> io::Error {
    let (entries, bytes) = (MAX_ZIP_ENTRIES, ByteSize(MAX_UNPACKED_BYTES));
    io::Error::other(format!(
        "it holds more than the limit of {entries} files or {bytes}. Unpack it, and name the folder"
    ))
}
