//! Whether the machine can give a run all that its limits promise. If not, its failure says nothing.

use super::message::{End, Request, Role};
use super::scratch::{MAX_SCRATCH_BYTES, MAX_SCRATCH_FILES};
use super::spawn::{COMPILER_STACK, OPEN_FILES};
use super::watch::MAX_THREADS;
use crate::basics::limits::MIB;
use bytesize::ByteSize;
use rustix::process::{Resource, Rlimit, getrlimit, getuid, setrlimit};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Thread stacks, the JVM and large arrays reserve far more addresses than they ever touch.
const ADDRESS_SPACE: u64 = 32 * 1024 * MIB;

#[derive(Debug, thiserror::Error)]
pub enum Shortage {
    #[error("the hard limit on {what} is below the {needed} that a run may need; raise it (ulimit -H{option})")]
    Limit { what: &'static str, option: char, needed: String },
    #[error("the control group's limit on processes (pids.max) leaves less than the {MAX_THREADS} that a run may need")]
    ControlGroup,
    #[error("the disk that holds the temporary folder is full, or nearly; free some space, or set TMPDIR")]
    Disk,
    #[error("the machine is so busy that a run got too little of it, twice; try again, or with fewer --jobs")]
    Time,
    #[error("the system killed a process for lack of memory; try fewer --jobs")]
    Memory,
}

/// Takes all that the hard limits allow, so that the soft limits of the user's shell reach no run.
pub fn lift_soft_limits() {
    for resource in [Resource::As, Resource::Data, Resource::Nproc, Resource::Cpu] {
        let maximum = getrlimit(resource).maximum;
        _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
}

/// For a run in `folder` that failed, and came to `end` by itself.
pub fn check(role: Role, request: Request, end: End, folder: &Path) -> Result<(), Shortage> {
    let need_bytes = |resource, what, option, needed: u64| match hard_limit(resource) < needed {
        true => Err(Shortage::Limit { what, option, needed: ByteSize(needed).to_string() }),
        false => Ok(()),
    };
    let need = |is_short: bool, what, option, needed: u64| match is_short {
        true => Err(Shortage::Limit { what, option, needed: needed.to_string() }),
        false => Ok(()),
    };
    need_bytes(Resource::As, "virtual memory", 'v', ADDRESS_SPACE)?;
    need_bytes(Resource::Data, "data size", 'd', ADDRESS_SPACE)?;
    need_bytes(Resource::Fsize, "file size", 'f', request.output + 1)?;
    // A stack that is too small always ends in a crash.
    if end != End::Exit(0) {
        let stack = match role {
            Role::Compiler => COMPILER_STACK,
            // The rest of the program takes some of the memory.
            Role::Program | Role::Checker => request.memory.saturating_sub(MIB),
        };
        need_bytes(Resource::Stack, "stack size", 's', stack)?;
    }
    let seconds = request.time.as_secs() + 1;
    need(hard_limit(Resource::Cpu) < seconds, "CPU seconds", 't', seconds)?;
    need(hard_limit(Resource::Nofile) < OPEN_FILES, "open files", 'n', OPEN_FILES)?;
    need(lacks_threads(), "processes and threads, less those that exist,", 'u', MAX_THREADS)?;
    if threads_left_in_control_group().is_some_and(|left| left < MAX_THREADS) {
        return Err(Shortage::ControlGroup);
    }
    check_disk(folder, MAX_SCRATCH_BYTES)
}

pub fn check_disk(folder: &Path, needed: u64) -> Result<(), Shortage> {
    let is_short = rustix::fs::statvfs(folder).is_ok_and(|disk| {
        // File systems that make inodes on demand report none.
        let lacks_inodes = disk.f_files > 0 && disk.f_favail < MAX_SCRATCH_FILES as u64;
        lacks_inodes || disk.f_bavail.saturating_mul(disk.f_frsize) < needed
    });
    if is_short { Err(Shortage::Disk) } else { Ok(()) }
}

/// How many processes the kernel has killed for lack of memory, since it started.
pub fn memory_kills() -> Option<u64> {
    fs::read_to_string("/proc/vmstat").ok()?.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

fn hard_limit(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

/// The limit is on all of a user's threads together, and does not bind root.
fn lacks_threads() -> bool {
    let room = hard_limit(Resource::Nproc).saturating_sub(MAX_THREADS);
    // Counting one user's threads is slow, so it is done only if all users' would not fit.
    !getuid().is_root() && all_threads().is_none_or(|all| all >= room) && own_threads() >= room
}

/// The fourth field of proc_loadavg(5) is `running/all`.
fn all_threads() -> Option<u64> {
    fs::read_to_string("/proc/loadavg").ok()?.split([' ', '/']).nth(4)?.parse().ok()
}

fn own_threads() -> u64 {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let lists = entries.filter_map(|process| fs::metadata(process.path().join("task")).ok());
    // A folder has two links, and one more for each folder in it.
    lists.filter(|list| list.uid() == getuid().as_raw()).map(|list| list.nlink().saturating_sub(2)).sum()
}

fn threads_left_in_control_group() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let own = Path::new("/sys/fs/cgroup").join(groups.lines().find_map(|line| line.strip_prefix("0::/"))?);
    let left_in = |group: &Path| {
        let number = |name| fs::read_to_string(group.join(name)).ok()?.trim().parse::<u64>().ok();
        Some(number("pids.max")?.saturating_sub(number("pids.current")?))
    };
    own.ancestors().filter_map(left_in).min()
}
