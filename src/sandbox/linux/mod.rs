//! What the sandbox needs from Linux: Landlock, seccomp, and a quick way to start a process.

mod file_rules;
mod own_maps;
mod system_calls;

use super::Role;
use super::grants::Grants;
use own_maps::OwnMaps;
use rustix::process::{Pid, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};
use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::path::Path;
use std::time::Duration;
use system_calls::RunFilter;

/// What each run adds to the helper's own confinement.
pub struct RunConfinement {
    own_maps: Option<OwnMaps>,
    filter: RunFilter,
}

impl RunConfinement {
    /// Runs between vfork and exec, so it does not allocate.
    pub fn apply(&mut self) -> io::Result<()> {
        self.own_maps.as_ref().map_or(Ok(()), OwnMaps::apply)?;
        self.filter.apply()
    }
}

pub fn describe() -> Result<String, String> {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the call takes no memory, and only returns a number.
    let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_FOR_VERSION) };
    if version < 1 {
        return Err("the kernel has no Landlock (it needs Linux 5.13 or later, with Landlock enabled)".into());
    }
    if !Path::new("/proc/self/stat").exists() {
        return Err("/proc is not mounted, so memory cannot be watched".into());
    }
    Ok(format!("Landlock ABI {version}, seccomp and rlimits"))
}

/// Confines this thread and all that it starts.
pub fn confine(role: Role, grants: &Grants, folder: &Path) -> Result<RunConfinement, String> {
    let own_maps = grants.own_maps.then(|| OwnMaps::new(grants, folder));
    file_rules::apply(role, grants, folder)?;
    // With no_new_privs, which Landlock has set, root does not get these back at exec.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })
        .map_err(|error| format!("cannot drop capabilities: {error}"))?;
    let filter = system_calls::apply(role).map_err(|error| format!("seccomp: {error}"))?;
    Ok(RunConfinement { own_maps, filter })
}

/// Over all threads, and finer than the hundredths of a second that /proc gives.
pub fn cpu_time(process: Pid) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both calls only write to the live values that they are given.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process.as_raw_pid(), &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

pub fn memory_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("bfsjudge", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

pub fn close_inherited_files() {
    // SAFETY: this runs first in the helper, when nothing owns a descriptor above 2.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
}

struct Launch<'a> {
    become_program: &'a mut dyn FnMut() -> io::Result<()>,
    error: Option<io::Error>,
}

/// Runs `become_program` in a new process, and returns its error if it does not exec.
///
/// # Safety
/// The child shares this process's memory, so `become_program` must not allocate, lock or unwind.
pub unsafe fn start(become_program: &mut dyn FnMut() -> io::Result<()>) -> io::Result<Pid> {
    extern "C" fn in_child(launch: *mut c_void) -> c_int {
        // SAFETY: the pointer is to `launch` below, whose owner is suspended until we exec or exit.
        let launch = unsafe { &mut *launch.cast::<Launch>() };
        let tied = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
        launch.error = tied.map_err(io::Error::from).and_then(|()| (launch.become_program)()).err();
        127
    }
    let mut launch = Launch { become_program, error: None };
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack is aligned and grows down from its end, and this thread sleeps while the
    // child uses it. The helper has no signal handlers that could run in the child.
    let child = unsafe { libc::clone(in_child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut launch).cast()) };
    let child = Pid::from_raw(child.max(0)).ok_or_else(io::Error::last_os_error)?;
    match launch.error {
        Some(error) => super::spawn::reap(child, None).and(Err(error)),
        None => Ok(child),
    }
}
