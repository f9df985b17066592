//! Starting a program with its limits, and collecting what it used.

use super::message::{End, Request, Role, Setup, Stop, Usage};
use super::system::{self, RunConfinement};
use crate::basics::limits::MIB;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::ffi::{CString, OsString, c_char};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

pub const OPEN_FILES: u64 = 256;
pub const COMPILER_STACK: u64 = 8 * MIB;
/// The kernel writes no core dump, not even to a crash reporter's pipe, under a limit of 1.
const NO_CORE_DUMP: u64 = 1;
/// The stack limit is far above the memory limit, so that only pages that are touched count.
const SPARE_STACK: u64 = 512 * MIB;

pub struct Spawner {
    role: Role,
    arguments: StringArray,
    environment: StringArray,
    confinement: Option<RunConfinement>,
}

/// C strings behind a null-terminated array of pointers.
struct StringArray {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl StringArray {
    fn new(texts: &[OsString]) -> Self {
        let strings: Vec<_> = texts.iter().map(|text| CString::new(text.as_bytes()).unwrap_or_default()).collect();
        let pointers = strings.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect();
        Self { _strings: strings, pointers }
    }
}

impl Spawner {
    pub fn new(setup: &Setup, confinement: Option<RunConfinement>) -> Self {
        let (arguments, environment) = (StringArray::new(&setup.command), StringArray::new(&setup.environment));
        Self { role: setup.role, arguments, environment, confinement }
    }

    pub fn spawn(&mut self, request: Request, files: &[OwnedFd; 3]) -> io::Result<Pid> {
        for file in files {
            rustix::io::fcntl_setfd(file, rustix::io::FdFlags::CLOEXEC)?;
        }
        let mut attempts_left = 500;
        loop {
            // SAFETY: `become_program` only makes system calls, and neither allocates nor unwinds.
            match unsafe { system::start(&mut || self.become_program(request, files)) } {
                // A helper that was forked while the executable was written holds it open for a moment.
                Err(error) if error.raw_os_error() == Some(libc::ETXTBSY) && attempts_left > 0 => {
                    attempts_left -= 1;
                    std::thread::sleep(Duration::from_millis(2));
                }
                started => return started,
            }
        }
    }

    /// Runs in the child, and returns only on failure.
    fn become_program(&mut self, request: Request, files: &[OwnedFd; 3]) -> io::Result<()> {
        process::setpgid(None, None)?;
        for (number, file) in (0..).zip(files) {
            // SAFETY: both are open descriptors, and the child no longer needs those it replaces.
            if unsafe { libc::dup2(file.as_raw_fd(), number) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        // This opens files, so it comes before their number is limited.
        if let Some(confinement) = &mut self.confinement {
            confinement.apply()?;
        }
        lower(Resource::Core, NO_CORE_DUMP)?;
        lower(Resource::Nofile, OPEN_FILES)?;
        // One byte more than allowed tells a flood from an output that just fits.
        lower(Resource::Fsize, request.output + 1)?;
        lower(Resource::Cpu, request.time.as_secs() + 2)?;
        match self.role {
            Role::Compiler => {
                // macOS refuses a limit below what the process has already mapped.
                lower(Resource::Data, request.memory).or_else(|error| match error {
                    rustix::io::Errno::INVAL => Ok(()),
                    other => Err(other),
                })?;
                offer_stack(COMPILER_STACK)?;
            }
            Role::Program | Role::Checker => offer_stack(request.memory.saturating_add(SPARE_STACK))?,
        }
        let arguments = &self.arguments.pointers;
        // SAFETY: both arrays end in a null pointer, and their strings live as long as `self`.
        unsafe { libc::execve(arguments[0], arguments.as_ptr(), self.environment.pointers.as_ptr()) };
        Err(io::Error::last_os_error())
    }
}

fn lower(resource: Resource, wanted: u64) -> rustix::io::Result<()> {
    let limit = Some(wanted.min(process::getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    process::setrlimit(resource, Rlimit { current: limit, maximum: limit })
}

/// The hard limit stays, since programs raise their own stack limit.
fn offer_stack(wanted: u64) -> rustix::io::Result<()> {
    let maximum = process::getrlimit(Resource::Stack).maximum;
    process::setrlimit(Resource::Stack, Rlimit { current: Some(wanted.min(maximum.unwrap_or(u64::MAX))), maximum })
}

/// Drops the open files and ignored signals that the user's shell passed down.
pub fn forget_inheritance() {
    system::close_inherited_files();
    for signal in (1..32).filter(|&signal| signal != libc::SIGPIPE) {
        // SAFETY: the default action involves no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

pub fn wait_for_end(child: Pid) -> io::Result<()> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(child), options))?;
    Ok(())
}

pub fn kill_group(child: Pid) {
    _ = process::kill_process_group(child, Signal::KILL);
}

/// Collects a child that has ended, and ends whatever it started.
pub fn reap(child: Pid, stop: Option<Stop>) -> io::Result<Usage> {
    kill_group(child);
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    if unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, &mut used) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let end = match libc::WIFSIGNALED(status) {
        true => End::Signal(libc::WTERMSIG(status)),
        false => End::Exit(libc::WEXITSTATUS(status)),
    };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok(Usage { end, stop, cpu: time(used.ru_utime) + time(used.ru_stime), memory: used.ru_maxrss as u64 * unit })
}
