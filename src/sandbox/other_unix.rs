//! Systems without Landlock and seccomp, where programs only run unconfined.

use super::Role;
use super::grants::Grants;
use rustix::process::Pid;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

const REASON: &str = "the sandbox needs Linux on x86-64 or AArch64";

pub enum RunConfinement {}

impl RunConfinement {
    pub fn apply(&mut self) -> io::Result<()> {
        match *self {}
    }
}

pub fn describe() -> Result<String, String> {
    Err(REASON.into())
}

pub fn confine(_: Role, _: &Grants, _: &Path) -> Result<RunConfinement, String> {
    Err(REASON.into())
}

pub fn cpu_time(_: Pid) -> Option<Duration> {
    None
}

pub fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// An unconfined program can open the user's files anyway.
pub fn close_inherited_files() {}

/// Runs `become_program` in a new process, and returns its error if it does not exec.
///
/// # Safety
/// `become_program` must be async-signal-safe.
pub unsafe fn start(become_program: &mut dyn FnMut() -> io::Result<()>) -> io::Result<Pid> {
    let (mut errors, mut error_writer) = io::pipe()?;
    // SAFETY: the child makes only async-signal-safe calls before it execs or exits.
    let child = unsafe { libc::fork() };
    if child == 0 {
        let code = become_program().err().and_then(|error| error.raw_os_error()).unwrap_or(0);
        _ = error_writer.write_all(&code.to_ne_bytes());
        // SAFETY: `_exit` runs none of the parent's exit handlers.
        unsafe { libc::_exit(127) };
    }
    let child = Pid::from_raw(child.max(0)).ok_or_else(io::Error::last_os_error)?;
    drop(error_writer);
    let mut code = [0; 4];
    if errors.read_exact(&mut code).is_err() {
        return Ok(child);
    }
    super::spawn::reap(child, None)?;
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(code)))
}
