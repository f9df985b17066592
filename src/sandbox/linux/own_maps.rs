//! Letting a run read its own `/proc/self/maps`, and nothing else of /proc.
//!
//! That file is a different one for each process, so the helper's rules cannot name it. They allow
//! reading all files in /proc, and each run adds a second layer that leaves only this one.
//! The `landlock` crate allocates, which a child of vfork must not, so the calls are made directly.

use crate::sandbox::grants::Grants;
use rustix::fs::{Mode, OFlags};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::path::Path;

/// These and `PathBeneath` are from `linux/landlock.h`.
const READ_FILE: u64 = 1 << 2;
const RULE_PATH_BENEATH: libc::c_int = 1;

#[repr(C, packed)]
struct PathBeneath {
    allowed_access: u64,
    parent_fd: RawFd,
}

pub struct OwnMaps {
    /// All else that the run may read.
    readable: Vec<OwnedFd>,
}

impl OwnMaps {
    pub fn new(grants: &Grants, folder: &Path) -> Self {
        let paths = grants.readable.iter().map(Path::new).chain([folder, Path::new("/dev/null")]);
        Self { readable: paths.filter_map(|path| locate(path).ok()).collect() }
    }

    /// Runs between vfork and exec, so it does not allocate.
    pub fn apply(&self) -> io::Result<()> {
        let handled = READ_FILE;
        // SAFETY: the first version of the attribute is this one number, and the kernel copies it.
        let created = checked(unsafe {
            libc::syscall(libc::SYS_landlock_create_ruleset, &raw const handled, size_of_val(&handled), 0)
        })?;
        // SAFETY: the call has just made this descriptor, so nothing else owns it.
        let ruleset = unsafe { OwnedFd::from_raw_fd(created) };
        let maps = locate(c"/proc/self/maps")?;
        for place in self.readable.iter().chain([&maps]) {
            let rule = PathBeneath { allowed_access: READ_FILE, parent_fd: place.as_raw_fd() };
            // SAFETY: the rule has the kernel's layout, and the kernel copies it.
            checked(unsafe {
                libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), RULE_PATH_BENEATH, &raw const rule, 0)
            })?;
        }
        // SAFETY: the call takes no memory.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) }).map(drop)
    }
}

fn locate(path: impl rustix::path::Arg) -> rustix::io::Result<OwnedFd> {
    rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
}

fn checked(result: libc::c_long) -> io::Result<RawFd> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as RawFd) }
}
