//! The helper process. Its main thread is confined and starts programs; a second one watches them.

use super::message::{self, Refusal, Reply, Request, Role, Setup};
use super::spawn::{self, Spawner};
use super::watch::Watch;
use super::{supplies, system};
use rustix::event::{PollFd, PollFlags, poll};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::{fs, thread};

pub const HELPER_ARGUMENT: &str = "--bfsjudge-helper";

/// Turns this process into a judge's helper if it was started as one, and otherwise returns.
///
/// The judge starts programs from a fresh copy of the running executable, so a program that
/// calls [`judge`](crate::judge()) must call this first in `main`.
pub fn serve_if_helper() {
    if is_helper() {
        std::process::exit(i32::from(serve().is_err()));
    }
}

pub fn is_helper() -> bool {
    std::env::args_os().nth(1).is_some_and(|argument| argument == HELPER_ARGUMENT)
}

fn serve() -> io::Result<()> {
    spawn::forget_inheritance();
    supplies::lift_soft_limits();
    let socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let (setup, _) = message::receive::<Setup>(&socket)?;
    std::env::set_current_dir(&setup.folder)?;
    let watch = Watch::new(setup.role);
    thread::scope(|scope| {
        // Confinement is by thread. The watcher starts before it, because it reads /proc.
        thread::Builder::new().spawn_scoped(scope, || {
            let judge_is_alive = watch.until_dismissed();
            if !judge_is_alive {
                _ = fs::remove_dir_all(&setup.root);
            }
        })?;
        let mut spawner = (setup.grants.as_ref())
            .map(|grants| system::confine(setup.role, grants, setup.folder.as_ref()))
            .transpose()
            .map(|confinement| Spawner::new(&setup, confinement));
        while let Ok((request, files)) = next_request(&socket) {
            let reply: Reply = match &mut spawner {
                Ok(spawner) => {
                    run(spawner, &watch, setup.role, request, files).map_err(|error| Refusal::Start(error.to_string()))
                }
                Err(cause) => Err(Refusal::Confinement(cause.clone())),
            };
            if message::send(&socket, &reply, &[]).is_err() {
                break;
            }
        }
        Ok(())
    })
}

/// A thread blocked in `recvmsg` is also woken when its last reply is read. One in `poll` is not.
fn next_request(socket: &UnixStream) -> io::Result<(Request, Vec<OwnedFd>)> {
    rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(socket, PollFlags::IN)], None))?;
    message::receive(socket)
}

fn run(
    spawner: &mut Spawner,
    watch: &Watch,
    role: Role,
    request: Request,
    files: Vec<OwnedFd>,
) -> io::Result<super::Usage> {
    let files: [OwnedFd; 3] = files.try_into().map_err(|_| io::Error::other("too many open files"))?;
    let child = spawner.spawn(request, &files)?;
    let [_, stdout, _] = files;
    watch.begin(child, request, stdout.into());
    // The child stays a zombie until the watcher lets go, so its id cannot go to another process.
    let waited = spawn::wait_for_end(child);
    let stop = watch.end();
    waited?;
    let usage = spawn::reap(child, stop)?;
    if role == Role::Program {
        for entry in fs::read_dir(".")? {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
    }
    Ok(usage)
}
