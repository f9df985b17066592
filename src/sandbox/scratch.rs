//! How much a running program has written to its scratch folder, which is the helper's working folder.

use crate::basics::limits::MIB;
use rustix::process::Pid;
use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

pub const MAX_SCRATCH_BYTES: u64 = 64 * MIB;
pub const MAX_SCRATCH_FILES: usize = 1000;

/// A file that was deleted takes its room for as long as it is open.
pub fn is_full(child: Pid) -> bool {
    let disk = fs::metadata(".").map(|folder| folder.dev()).ok();
    let open = files_in(format!("/proc/{}/fd", child.as_raw_pid()));
    let deleted = open.filter(|file| file.nlink() == 0 && Some(file.dev()) == disk);
    let sizes: HashMap<_, _> = files_in(".").chain(deleted).map(|file| (file.ino(), file.blocks() * 512)).collect();
    sizes.len() > MAX_SCRATCH_FILES || sizes.values().sum::<u64>() > MAX_SCRATCH_BYTES
}

fn files_in(folder: impl AsRef<Path>) -> impl Iterator<Item = Metadata> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_SCRATCH_FILES + 1);
    entries.filter_map(|entry| fs::metadata(entry.path()).ok())
}
