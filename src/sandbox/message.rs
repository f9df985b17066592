//! What the judge and its helper say to each other.

use super::grants::Grants;
use crate::basics::limits::Limits;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
    recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Gets threads but no processes, and a flat folder that is emptied after each run.
    Program,
    /// May start processes and make folders, and what it writes is kept.
    Compiler,
    /// Is watched like a program. It may be a script, so it may do all that a compiler may.
    Checker,
}

/// Sent once.
#[derive(Debug, Serialize, Deserialize)]
pub struct Setup {
    pub role: Role,
    pub command: Vec<OsString>,
    pub environment: Vec<OsString>,
    /// The working folder, and the only one that can be written.
    pub folder: OsString,
    /// Removed by the helper if the judge dies.
    pub root: OsString,
    /// `None` runs unconfined.
    pub grants: Option<Grants>,
}

/// Sent for each run, with stdin, stdout and stderr attached.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Request {
    /// The CPU time at which the run is stopped.
    pub time: Duration,
    /// The same for running and sleeping together.
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Request {
    pub fn new(limits: Limits, output: u64) -> Self {
        Self { time: limits.time, wall: 2 * limits.time, memory: limits.memory, output }
    }
}

pub type Reply = Result<Usage, Refusal>;

#[derive(Debug, Serialize, Deserialize)]
pub enum Refusal {
    Confinement(String),
    Start(String),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub end: End,
    /// Why the helper stopped the run, if it did.
    pub stop: Option<Stop>,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    Signal(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    /// Running and sleeping came to the wall limit. Waiting for a core does not count.
    Asleep,
    /// Out of wall time, perhaps only because the machine is busy.
    Starved,
    Memory,
    Output,
    Scratch,
    Threads,
}

const HEADER: usize = size_of::<u32>();
const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

pub fn send(mut socket: &UnixStream, message: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; HEADER]).map_err(io::Error::other)?;
    let length = (frame.len() - HEADER) as u32;
    frame[..HEADER].copy_from_slice(&length.to_ne_bytes());
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !files.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(files));
    }
    let sent =
        rustix::io::retry_on_intr(|| sendmsg(socket, &[IoSlice::new(&frame)], &mut control, SendFlags::empty()))?;
    socket.write_all(&frame[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut header = [0; HEADER];
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        recvmsg(socket, &mut [IoSliceMut::new(&mut header)], &mut control, RecvFlags::empty())
    })?;
    let mut files = Vec::new();
    for attachment in control.drain() {
        if let RecvAncillaryMessage::ScmRights(attached) = attachment {
            files.extend(attached);
        }
    }
    socket.read_exact(&mut header[received.bytes..])?;
    let mut body = vec![0; u32::from_ne_bytes(header) as usize];
    socket.read_exact(&mut body)?;
    Ok((postcard::from_bytes(&body).map_err(io::Error::other)?, files))
}
