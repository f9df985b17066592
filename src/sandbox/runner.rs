//! The judge's end of a helper process.

use super::grants::Grants;
use super::helper::HELPER_ARGUMENT;
use super::message::{self, End, Refusal, Reply, Request, Role, Setup, Stop, Usage};
use super::{Job, Sandbox, SandboxError, Shortage, supplies, system};
use crate::basics::{files, text};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::PoisonError;

/// So much of the start of stderr is kept, and as much of its end.
const STDERR_KEPT: usize = 16 << 10;
const PIPE_CAPACITY: usize = 64 << 10;
const INTERRUPT_CHECK: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

/// Runs one job, any number of times.
pub struct Runner<'a> {
    sandbox: &'a Sandbox,
    program: String,
    role: Role,
    helper: Child,
    socket: UnixStream,
}

/// What a run reads. It may be too large to hold in memory a second time.
pub trait Stdin {
    /// Fills an empty file, and leaves its position at the start.
    fn write_to(&self, file: &File) -> io::Result<()>;
}

impl<T: AsRef<[u8]> + ?Sized> Stdin for T {
    fn write_to(&self, file: &File) -> io::Result<()> {
        file.write_all_at(self.as_ref(), 0)
    }
}

pub struct Run {
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Whether stdout passed its limit.
    pub flooded: bool,
    /// The start and the end of it.
    pub stderr: Vec<u8>,
}

impl Run {
    /// By neither the helper nor the limit on CPU time.
    fn was_killed(&self, request: Request) -> bool {
        self.usage.end == End::Signal(libc::SIGKILL) && self.usage.stop.is_none() && self.usage.cpu < request.time
    }
}

impl<'a> Runner<'a> {
    /// `folder` is the job's working folder, and the only one that it can write.
    pub fn new(sandbox: &'a Sandbox, job: &Job, folder: &Path) -> Result<Self, SandboxError> {
        let (socket, helpers_end) = UnixStream::pair()?;
        // In a group of its own the helper misses Ctrl-C, which would look like a program's crash.
        let helper = Command::new(std::env::current_exe()?)
            .arg(HELPER_ARGUMENT)
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(OwnedFd::from(helpers_end))
            .stderr(Stdio::null())
            .spawn()?;
        let program = job.command.first().map_or_else(String::new, |path| files::label(path.as_ref()));
        let runner = Self { sandbox, program, role: job.role, helper, socket };
        let mut environment = job.environment.clone();
        environment.push("LC_ALL=C.UTF-8".into());
        environment.extend(["HOME=", "TMPDIR="].map(|name| [name.as_ref(), folder.as_os_str()].into_iter().collect()));
        let setup = Setup {
            role: job.role,
            command: job.command.clone(),
            environment,
            folder: folder.into(),
            root: sandbox.root.path().into(),
            grants: sandbox.confined.then(|| Grants::new(job, &sandbox.secrets)),
        };
        message::send(&runner.socket, &setup, &[])?;
        Ok(runner)
    }

    /// Runs the job beside others, and stops it soon after it passes a limit. If the machine starved or
    /// killed it, it runs again alone.
    pub fn run(&mut self, input: &(impl Stdin + ?Sized), request: Request) -> Result<Run, SandboxError> {
        let among_others = self.sandbox.gate.read().unwrap_or_else(PoisonError::into_inner);
        let run = self.run_once(input, request)?;
        drop(among_others);
        if run.usage.stop == Some(Stop::Starved) || run.was_killed(request) {
            return self.run_alone(input, request);
        }
        Ok(run)
    }

    /// Runs the job while the judge runs nothing else.
    pub fn run_alone(&mut self, input: &(impl Stdin + ?Sized), request: Request) -> Result<Run, SandboxError> {
        let _alone = self.sandbox.gate.write().unwrap_or_else(PoisonError::into_inner);
        let kills_before = supplies::memory_kills();
        let run = self.run_once(input, request)?;
        if run.usage.stop == Some(Stop::Starved) {
            return Err(Shortage::Time.into());
        }
        // A program can also kill itself.
        if run.was_killed(request) && supplies::memory_kills() != kills_before {
            return Err(Shortage::Memory.into());
        }
        Ok(run)
    }

    /// Fails if a run that went wrong may have lacked something. A crash is checked without being asked.
    pub fn check_supplies(&self, request: Request, end: End) -> Result<(), SandboxError> {
        Ok(supplies::check(self.role, request, end, self.sandbox.root.path())?)
    }

    fn run_once(&mut self, input: &(impl Stdin + ?Sized), request: Request) -> Result<Run, SandboxError> {
        // Fresh files leave nothing of one run to the next. stderr is a pipe, so that no cap applies to it.
        let (stdin, stdout) = (system::memory_file()?, system::memory_file()?);
        input.write_to(&stdin)?;
        let (stderr, stderr_writer) = io::pipe()?;
        message::send(&self.socket, &request, &[stdin.as_fd(), stdout.as_fd(), stderr_writer.as_fd()])?;
        let stderr = self.drain_until_reply(stderr)?;
        let usage = message::receive::<Reply>(&self.socket)?.0.map_err(|refusal| match refusal {
            Refusal::Confinement(cause) => SandboxError::Unavailable(cause),
            Refusal::Start(cause) => SandboxError::Start { program: self.program.clone(), cause },
        })?;
        if usage.stop.is_none() && usage.end != End::Exit(0) {
            self.check_supplies(request, usage.end)?;
        }
        let length = stdout.metadata()?.len();
        let flooded = length > request.output;
        let mut output = vec![0; if flooded { length.min(PIPE_CAPACITY as u64) } else { length } as usize];
        stdout.read_exact_at(&mut output, 0)?;
        Ok(Run { usage, stdout: text::decode(output), flooded, stderr })
    }

    fn drain_until_reply(&self, mut stderr: PipeReader) -> Result<Vec<u8>, SandboxError> {
        let (mut kept, mut chunk, mut has_gap) = (Vec::new(), Vec::new(), false);
        loop {
            self.sandbox.interrupt.check()?;
            // The socket is polled first: once it has the reply, the pipe has all there will be.
            let mut waiting = [PollFd::new(&self.socket, PollFlags::IN), PollFd::new(&stderr, PollFlags::IN)];
            match poll(&mut waiting, Some(&INTERRUPT_CHECK)) {
                Err(rustix::io::Errno::INTR) => continue,
                polled => polled.map_err(io::Error::from)?,
            };
            let [has_reply, has_stderr] = waiting.map(|entry| !entry.revents().is_empty());
            if has_stderr {
                chunk.resize(PIPE_CAPACITY, 0);
                let length = stderr.read(&mut chunk)?;
                kept.extend_from_slice(&chunk[..length]);
                if kept.len() > 2 * STDERR_KEPT {
                    kept.drain(STDERR_KEPT..kept.len() - STDERR_KEPT);
                    has_gap = true;
                }
            }
            if has_reply {
                if has_gap {
                    kept.splice(STDERR_KEPT..STDERR_KEPT, *b"\n[more is left out here]\n");
                }
                return Ok(kept);
            }
        }
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        // A byte on its stdin tells the helper that the judge is still alive to clean up.
        if let Some(mut lifeline) = self.helper.stdin.take() {
            _ = lifeline.write_all(&[0]);
        }
        _ = self.socket.shutdown(std::net::Shutdown::Write);
        _ = self.helper.wait();
    }
}
